-- Simulated rounds, which are the same for every player, and can always be dealt again.
CREATE TABLE runs (
    strategy TEXT PRIMARY KEY, -- JSON: the rules, the count and the plays
    rounds INTEGER NOT NULL,
    results TEXT NOT NULL -- JSON: rows of count, tenths of a bet won, and rounds
) WITHOUT ROWID;

CREATE TABLE ramps (
    player TEXT NOT NULL,
    table_name TEXT NOT NULL,
    decks INTEGER NOT NULL,
    system TEXT NOT NULL,
    base INTEGER NOT NULL,
    ramp TEXT NOT NULL, -- such as 1:2,2:4
    PRIMARY KEY (player, table_name)
) WITHOUT ROWID;

-- The bets made since that table's ramp was saved, by the bet that it called for.
CREATE TABLE bet_checks (
    player TEXT NOT NULL,
    table_name TEXT NOT NULL,
    wanted INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    on_the_ramp INTEGER NOT NULL,
    bet INTEGER NOT NULL,
    PRIMARY KEY (player, table_name, wanted)
) WITHOUT ROWID;

-- Each player's latest checkout, as its inputs.
CREATE TABLE checkouts (
    player TEXT PRIMARY KEY,
    setting TEXT NOT NULL, -- JSON
    answers TEXT NOT NULL -- JSON
) WITHOUT ROWID;
