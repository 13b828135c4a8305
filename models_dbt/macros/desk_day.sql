{# The desk's calendar day of a UTC timestamp. #}
{% macro desk_day(column) -%}
    cast(timezone('{{ env_var("TELLER_TIMEZONE") }}', timezone('UTC', {{ column }})) as date)
{%- endmacro %}
