"""The two implementations of `Database`: SQLite and PostgreSQL."""
