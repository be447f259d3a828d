-- Who each player is. One without a row has the defaults, and their id is their private address.
-- `settings` is a JSON object. `key` is the least that a browser must hold to open the game.
CREATE TABLE profiles (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL DEFAULT '',
    picture TEXT NOT NULL DEFAULT '',
    no_betting INTEGER NOT NULL DEFAULT 0,
    settings TEXT NOT NULL DEFAULT '{}',
    key INTEGER NOT NULL DEFAULT 0,
    address TEXT UNIQUE
) WITHOUT ROWID;

-- A finished match or Full War has a row for each player in it and each of their opponents.
CREATE TABLE results (
    player TEXT NOT NULL,
    kind TEXT NOT NULL,
    opponent TEXT NOT NULL,
    name TEXT NOT NULL,
    won INTEGER NOT NULL
);
CREATE INDEX results_by_player ON results (player);

-- The matches that are over count. A player's own seat is the first that they hold.
WITH seats AS (
    SELECT games.id, made_at, seat.key AS number,
        json_extract(seat.value, '$[0]') AS name, json_extract(seat.value, '$[1]') AS holder,
        json_extract(setup, '$.chips[' || seat.key || ']') AS chips
    FROM games, json_each(setup, '$.seats') AS seat
    WHERE kind = 'match' AND json_array_length(setup, '$.chips')
), sides AS (
    SELECT *, chips = max(chips) OVER (PARTITION BY id) AS won,
        holder != '' AND number = min(number) OVER (PARTITION BY id, holder) AS is_own
    FROM seats
)
INSERT INTO results
SELECT own.holder, 'match', other.holder || CASE WHEN other.is_own THEN '' ELSE other.name END,
    other.name, own.won
FROM sides AS own JOIN sides AS other ON other.id = own.id AND other.number != own.number
WHERE own.is_own ORDER BY own.made_at;
