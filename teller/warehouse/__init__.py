"""DuckDB: the append-only record of everything, and the analysts' snapshot of it."""
