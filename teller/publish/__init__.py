"""dbt marts and the reports made from them."""
