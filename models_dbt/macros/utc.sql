{# A time with a zone as a plain UTC timestamp. timezone() gives the same, many times more slowly. #}
{% macro utc(column) -%}
    make_timestamp(epoch_us({{ column }}))
{%- endmacro %}
