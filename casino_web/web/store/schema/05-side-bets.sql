-- Each side bet's running totals, kept apart from those of the hands.
CREATE TABLE side_bets (
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    stake INTEGER NOT NULL,
    net INTEGER NOT NULL,
    expected REAL NOT NULL, -- the net that the cards left promised, on average
    PRIMARY KEY (player, name)
) WITHOUT ROWID;
