"""Users' tables: CSV, JSON and workbooks."""
