-- What tells this database from another, so that a backup replaces only one of its own.
-- For one that has been played in, it follows from the contents, so that its older backups get the same.
CREATE TABLE identity AS SELECT coalesce(
    (SELECT substr(id, 1, 8) || coalesce((SELECT played_at FROM rounds ORDER BY id LIMIT 1), '')
        FROM players ORDER BY rowid LIMIT 1),
    lower(hex(randomblob(8)))
) AS id;
