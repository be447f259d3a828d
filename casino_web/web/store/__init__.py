"""The SQLite database. All of the SQL is in this package."""
