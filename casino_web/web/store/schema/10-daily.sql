-- Each player's one attempt at a day's ten. `day` is as 2026-12-25, and `moves` are names with spaces between.
CREATE TABLE dailies (
    player TEXT NOT NULL,
    day TEXT NOT NULL,
    moves TEXT NOT NULL,
    inputs INTEGER NOT NULL, -- each move, and each Next
    score INTEGER, -- once all ten are played
    PRIMARY KEY (player, day)
) WITHOUT ROWID;
