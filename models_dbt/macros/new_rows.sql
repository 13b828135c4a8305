{#
    With TELLER_TESTED_SINCE, a time in UTC, tests read only these marts' rows from then on.
    It is read only as a test runs, so that a new time does not make dbt parse the project again.
#}
{% macro new_rows(relation) -%}
    {%- set since = env_var('TELLER_TESTED_SINCE', '') if execute else '' -%}
    {%- set stored_at = {
        'articles': 'coalesce(changed_at, first_seen_at)',
        'atoms': 'recorded_at',
        'findings': 'found_at',
        'verdict_changes': 'changed_at',
        'verdict_history': 'decided_at',
        'verdicts': 'decided_at',
    }.get(relation.identifier) -%}
    {%- if since and stored_at -%}
        (select * from {{ relation }} where {{ stored_at }} >= timestamp '{{ since }}')
    {%- else -%}
        {{ relation }}
    {%- endif -%}
{%- endmacro %}

{# dbt calls this for the model of every generic test. #}
{% macro get_where_subquery(relation) -%}
    {{ return(dbt.get_where_subquery(new_rows(relation))) }}
{%- endmacro %}
