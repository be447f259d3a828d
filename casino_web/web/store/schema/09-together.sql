-- Each player's one game of Full War. `flips` of them are replayed from the seed.
CREATE TABLE wars (
    player TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    seed BLOB NOT NULL,
    short INTEGER NOT NULL,
    first_name TEXT NOT NULL,
    second_name TEXT NOT NULL,
    flips INTEGER NOT NULL
) WITHOUT ROWID;

-- `inputs` is a JSON list of [choice, whether a rival made it], and `chips` that of the result.
CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    host TEXT NOT NULL,
    seed BLOB NOT NULL,
    rounds INTEGER NOT NULL,
    made_at REAL NOT NULL,
    changed_at REAL NOT NULL,
    revision INTEGER NOT NULL,
    started INTEGER NOT NULL,
    latest_from INTEGER NOT NULL,
    rematch TEXT NOT NULL,
    inputs TEXT NOT NULL,
    chips TEXT NOT NULL
);
CREATE INDEX matches_by_host ON matches (host, made_at);

CREATE TABLE match_seats (
    match_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    player TEXT NOT NULL,
    rival TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;
CREATE INDEX match_seats_by_player ON match_seats (player);

-- Links that open a game on a phone, once.
CREATE TABLE phone_links (
    key TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    made_at REAL NOT NULL
) WITHOUT ROWID;
