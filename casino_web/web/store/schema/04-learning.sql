-- How far each lesson has been played.
CREATE TABLE lessons (
    player TEXT NOT NULL,
    lesson TEXT NOT NULL,
    steps INTEGER NOT NULL, -- done
    PRIMARY KEY (player, lesson)
) WITHOUT ROWID;

-- A mistake belongs to a placard, and to the move that was recommended instead.
CREATE TABLE mistakes (
    player TEXT NOT NULL,
    topic TEXT NOT NULL, -- as in skills
    spot TEXT NOT NULL,
    move TEXT NOT NULL,
    better TEXT NOT NULL,
    times INTEGER NOT NULL,
    cost INTEGER NOT NULL,
    PRIMARY KEY (player, topic, spot, move, better)
) WITHOUT ROWID;

-- Habits did not name their placard, but each left a weak spot that does.
INSERT INTO mistakes
SELECT player, coalesce((
    SELECT replace(topic, ' count plays', '') FROM skills
    WHERE (player, spot) = (habits.player, habits.spot) AND misses
        AND topic || ' ' LIKE table_name || ' %'
    ORDER BY skills.cost DESC
), table_name), spot, move, better, times, cost FROM habits;

DROP TABLE habits;

-- What was bet in coached rounds under each set of rules, so that the edge can be put on it.
CREATE TABLE stakes (
    player TEXT NOT NULL,
    table_name TEXT NOT NULL,
    rules TEXT NOT NULL, -- JSON
    bet INTEGER NOT NULL,
    squares REAL NOT NULL, -- of each round's net, by which luck is judged
    PRIMARY KEY (player, table_name, rules)
) WITHOUT ROWID;

-- A stored round was coached if its choices were counted, and not if its moves went uncounted.
-- Those with no move share out the rest of the table's count of coached rounds.
CREATE TEMP TABLE played AS
SELECT player, table_name, rules, judged, NOT judged AND moves = '' AS unknown,
    count(*) AS rounds, sum(bet) AS bet, total(1.0 * net * net) AS squares
FROM (
    SELECT player, table_name, net, json_extract(log, '$.rules') AS rules,
        json_extract(log, '$.bet') AS bet, json_extract(log, '$.moves') AS moves, judged
    FROM (
        SELECT player, table_name, net,
            CASE WHEN json_valid(record) THEN json_extract(record, '$.log') END AS log,
            choices_so_far > lag(choices_so_far, 1, 0) OVER (PARTITION BY player ORDER BY number)
                AS judged
        FROM rounds
    )
)
WHERE rules IS NOT NULL AND bet IS NOT NULL GROUP BY 1, 2, 3, 4, 5;

INSERT INTO stakes
SELECT player, table_name, rules, round(total(bet * share)), total(squares * share) FROM (
    SELECT player, table_name, rules, bet, squares, CASE WHEN judged THEN 1 WHEN unknown THEN
        max(0, min(1, (coached - total(played.rounds * judged) OVER at_table)
            / total(played.rounds * unknown) OVER at_table)) ELSE 0 END AS share
    FROM played JOIN totals USING (player, table_name) WHERE coached
    WINDOW at_table AS (PARTITION BY player, table_name)
)
GROUP BY player, table_name, rules;

DROP TABLE played;
