-- Simulations are kept in the cache, which is no part of the database.
DROP TABLE runs;

-- The totals lose a column that nothing read. SQLite cannot drop one before version 3.35.
ALTER TABLE totals RENAME TO old_totals;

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
    cost INTEGER NOT NULL,
    PRIMARY KEY (player, table_name)
) WITHOUT ROWID;

INSERT INTO totals SELECT
    player, table_name, rounds, wins, losses, net, best_win, worst_loss, streak, best_streak,
    peak, coached, coached_net, cost
FROM old_totals;

DROP TABLE old_totals;
