-- Version 1. Money is in cents, and times are seconds since the epoch.

-- Each player's latest move and a copy of the sealed state, which is what defeats an old cookie.
CREATE TABLE players (
    id TEXT PRIMARY KEY,
    move INTEGER NOT NULL,
    bankroll INTEGER NOT NULL,
    deck BLOB NOT NULL,
    seat BLOB NOT NULL
);

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player TEXT NOT NULL,
    number INTEGER NOT NULL, -- 1, 2, 3... for each player
    start INTEGER NOT NULL,
    played_at INTEGER NOT NULL,
    table_name TEXT NOT NULL,
    net INTEGER NOT NULL,
    bankroll INTEGER NOT NULL, -- after the round
    last_shuffle INTEGER NOT NULL,
    choices_so_far INTEGER NOT NULL, -- running totals, so that any stretch is one subtraction
    mistakes_so_far INTEGER NOT NULL,
    record TEXT NOT NULL -- JSON: the round's inputs, its result and its shuffles
);
CREATE UNIQUE INDEX rounds_in_order ON rounds (player, number);
CREATE INDEX rounds_by_table ON rounds (player, table_name, number);
CREATE INDEX rounds_by_shuffle ON rounds (player, last_shuffle);

-- Only shuffles whose seeds may be shown.
CREATE TABLE shuffles (
    player TEXT NOT NULL,
    number INTEGER NOT NULL,
    commitment TEXT NOT NULL,
    table_name TEXT NOT NULL,
    seed BLOB NOT NULL,
    phrase TEXT NOT NULL,
    packs INTEGER NOT NULL,
    left_out BLOB NOT NULL,
    PRIMARY KEY (player, number)
) WITHOUT ROWID;
CREATE INDEX shuffles_by_commitment ON shuffles (commitment);

-- Kept up with each round, so that statistics never read the whole history.
CREATE TABLE totals (
    player TEXT NOT NULL,
    table_name TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    net INTEGER NOT NULL,
    best_win INTEGER NOT NULL,
    worst_loss INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    peak INTEGER NOT NULL,
    coached INTEGER NOT NULL,
    coached_net INTEGER NOT NULL,
    worth INTEGER NOT NULL,
    cost INTEGER NOT NULL,
    PRIMARY KEY (player, table_name)
) WITHOUT ROWID;

CREATE TABLE habits (
    player TEXT NOT NULL,
    table_name TEXT NOT NULL,
    spot TEXT NOT NULL,
    move TEXT NOT NULL,
    better TEXT NOT NULL,
    times INTEGER NOT NULL,
    cost INTEGER NOT NULL,
    PRIMARY KEY (player, table_name, spot, move)
) WITHOUT ROWID;

CREATE TABLE skills (
    player TEXT NOT NULL,
    topic TEXT NOT NULL,
    spot TEXT NOT NULL,
    streak INTEGER NOT NULL,
    due INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    cost REAL NOT NULL, -- per bet
    PRIMARY KEY (player, topic, spot)
) WITHOUT ROWID;

-- One row for each question, which is why an answer sent twice counts once.
CREATE TABLE answers (
    player TEXT NOT NULL,
    drill TEXT NOT NULL,
    ticket TEXT NOT NULL,
    question TEXT NOT NULL, -- JSON
    answer TEXT NOT NULL,
    seconds REAL,
    PRIMARY KEY (player, drill, ticket)
) WITHOUT ROWID;

CREATE TABLE drills (
    player TEXT NOT NULL,
    drill TEXT NOT NULL,
    asked INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_seconds REAL,
    PRIMARY KEY (player, drill)
) WITHOUT ROWID;
