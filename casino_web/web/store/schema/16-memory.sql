-- The latest trials of each skill, as JSON. A play of the chart has no topic, since it counts at any table.
CREATE TABLE memory (
    player TEXT NOT NULL,
    topic TEXT NOT NULL,
    spot TEXT NOT NULL,
    latest INTEGER NOT NULL, -- the number of its last trial
    trials TEXT NOT NULL,
    PRIMARY KEY (player, topic, spot)
) WITHOUT ROWID;

-- Skills had no time, so their trials are put on the calendar's first days, which makes them all due.
-- Every miss is numbered after all that was mastered, so that a rule with a weak spot is not known.
-- They keep their table's topic, and a spot with no move, until they are next answered.
INSERT INTO memory
SELECT player, topic, spot, 0, CASE
    WHEN streak >= 3 THEN '[[-4,1,0,"right",""],[-3,2,86400,"right",""]]'
    WHEN misses AND streak + other_moves < 3 THEN
        '[[-2,2,86400,"missed",""]' || CASE WHEN streak THEN ',[-1,2,86400,"right",""]]' ELSE ']' END
    WHEN streak THEN '[[-3,2,86400,"right",""]]'
    ELSE '[[-3,2,86400,"excused",""]]'
END FROM skills;
DROP TABLE skills;

-- This finds the days on which a player practised.
CREATE INDEX answers_by_time ON answers (player, answered_at) WHERE quiz NOT IN ('table', 'table-count');

-- The date of a player's trip to a real table.
CREATE TABLE trips (player TEXT PRIMARY KEY, day TEXT NOT NULL) WITHOUT ROWID;
