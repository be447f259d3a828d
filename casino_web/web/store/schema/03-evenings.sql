-- One row for each start: kept up with each round, so that its story needs no reading of them.
CREATE TABLE evenings (
    player TEXT NOT NULL,
    start INTEGER NOT NULL,
    first_round INTEGER NOT NULL, -- its number
    rounds INTEGER NOT NULL,
    opening INTEGER NOT NULL, -- the bankroll before the first round
    peak INTEGER NOT NULL,
    best_round INTEGER, -- the number of the one that won the most for its bet, with no mistake
    best_multiple REAL NOT NULL,
    choices INTEGER NOT NULL,
    mistakes INTEGER NOT NULL,
    right_run INTEGER NOT NULL, -- right moves since the last round with a mistake
    best_ended_right_run INTEGER NOT NULL,
    winning_run INTEGER NOT NULL,
    best_winning_run INTEGER NOT NULL,
    latest_best TEXT NOT NULL, -- the record that the latest round broke, if any
    PRIMARY KEY (player, start)
) WITHOUT ROWID;

-- The evenings so far, from their rounds. A run is the rounds that share a count of setbacks.
CREATE TEMP TABLE played AS
SELECT player, start, number, net, bankroll, mistakes_so_far,
    choices_so_far - lag(choices_so_far, 1, 0) OVER in_order AS choices,
    mistakes_so_far - lag(mistakes_so_far, 1, 0) OVER in_order AS mistakes,
    sum(net < 0) OVER in_order AS losses_so_far,
    CASE WHEN net > 0 AND json_valid(record) THEN 1.0 * net / json_extract(record, '$.log.bet') END
        AS multiple
FROM rounds WINDOW in_order AS (PARTITION BY player ORDER BY number);

CREATE INDEX temp.played_by_evening ON played (player, start, number);

UPDATE played SET multiple = NULL WHERE mistakes;

INSERT INTO evenings
SELECT player, start, min(number), count(*), 0, max(bankroll), NULL, coalesce(max(multiple), 0),
    sum(choices), sum(mistakes), 0, 0, 0, 0, ''
FROM played GROUP BY player, start;

UPDATE evenings SET
    opening = (
        SELECT bankroll - net FROM played
        WHERE (player, start, number) = (evenings.player, evenings.start, first_round)
    ),
    best_round = (
        SELECT min(number) FROM played
        WHERE (player, start, multiple) = (evenings.player, evenings.start, best_multiple)
    ),
    (right_run, best_ended_right_run) = (
        SELECT coalesce(max(run * latest), 0), coalesce(max(run * NOT latest), 0) FROM (
            SELECT sum(choices * NOT mistakes) AS run,
                mistakes_so_far = max(mistakes_so_far) OVER () AS latest
            FROM played WHERE (player, start) = (evenings.player, evenings.start)
            GROUP BY mistakes_so_far
        )
    ),
    (winning_run, best_winning_run) = (
        SELECT max(run * latest), max(run) FROM (
            SELECT sum(net > 0) AS run, losses_so_far = max(losses_so_far) OVER () AS latest
            FROM played WHERE (player, start) = (evenings.player, evenings.start)
            GROUP BY losses_so_far
        )
    );

UPDATE evenings SET peak = max(peak, opening);

DROP TABLE played;
