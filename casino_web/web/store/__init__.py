"""The store is the data folder, with its database and backups. All of the SQL is here."""
