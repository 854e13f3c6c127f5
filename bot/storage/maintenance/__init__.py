"""Looking after the database: opening it to run, backups, restores and checks."""
