"""Airflow glue: what the DAGs share, and the pages that Teller adds to Airflow's UI."""
