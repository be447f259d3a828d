"""The data folder: the SQLite database and its backups. All of the SQL is in this package."""
