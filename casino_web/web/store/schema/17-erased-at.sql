-- When a player last erased their history, so that a backup from before then may be replaced.
ALTER TABLE profiles ADD COLUMN history_erased_at REAL NOT NULL DEFAULT 0;
