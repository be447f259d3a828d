-- Every game that is played away from the bankroll. `setup` and `inputs` are JSON.
CREATE TABLE games (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    player TEXT NOT NULL,
    seed TEXT NOT NULL,
    revision INTEGER NOT NULL,
    first_turn INTEGER NOT NULL,
    latest_from INTEGER NOT NULL,
    made_at REAL NOT NULL,
    changed_at REAL NOT NULL,
    setup TEXT NOT NULL,
    inputs TEXT NOT NULL,
    PRIMARY KEY (kind, id)
);
CREATE INDEX games_by_player ON games (player, kind, id);

-- A War was a count of flips. Each zero byte of the blob becomes one.
INSERT INTO games
SELECT 'war', player, player, lower(hex(seed)), revision, revision - flips - 1, flips, 0, 0,
    json_object('short', short, 'first_name', first_name, 'second_name', second_name),
    '["start"' || replace(hex(zeroblob(flips)), '00', ',"flip"') || ']'
FROM wars;

INSERT INTO games
SELECT 'match', id, host, lower(hex(seed)), revision, 0, latest_from, made_at, changed_at,
    json_object('rounds', rounds, 'started', started, 'rematch', rematch, 'chips', json(chips),
        'seats', json((SELECT json_group_array(json_array(name, player, rival)) FROM (
            SELECT * FROM match_seats WHERE match_id = matches.id ORDER BY number)))),
    inputs
FROM matches;

-- Next follows each move, but for the last if the count of inputs is odd.
INSERT INTO games
SELECT 'daily', player || ' ' || day, player, day, inputs, 0, inputs - 1, 0, 0,
    json_object('score', score),
    '["' || replace(moves, ' ', '","next","') || CASE inputs % 2 WHEN 0 THEN '","next"]' ELSE '"]' END
FROM dailies;

INSERT INTO games
SELECT 'checkout', player, player, json_extract(setting, '$.key'), json_array_length(answers), 0, 0, 0, 0,
    json_remove(setting, '$.key'), answers
FROM checkouts;

DROP TABLE wars;
DROP TABLE matches;
DROP TABLE match_seats;
DROP TABLE dailies;
DROP TABLE checkouts;
