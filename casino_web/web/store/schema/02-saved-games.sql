-- When each game last changed, so that the latest can be listed first.
ALTER TABLE players ADD COLUMN changed_at REAL NOT NULL DEFAULT 0;
UPDATE players SET changed_at = coalesce(
    (SELECT played_at FROM rounds WHERE player = players.id ORDER BY number DESC LIMIT 1), 0
);

-- Fingerprints of the latest forms that worked, newest first, by which their twins are known.
ALTER TABLE players ADD COLUMN forms TEXT NOT NULL DEFAULT '';
