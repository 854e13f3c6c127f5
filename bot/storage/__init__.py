"""All of the SQL. It is written once, in the dialect that SQLite and PostgreSQL share."""
