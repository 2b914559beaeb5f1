"""DuckDB tables, the answer journal and migrations."""
