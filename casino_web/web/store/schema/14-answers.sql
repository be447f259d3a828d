-- The answers of every quiz are logged here. Those from before this step have no time and no grade.
ALTER TABLE answers RENAME COLUMN drill TO quiz;
ALTER TABLE answers ADD COLUMN in_set TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD COLUMN answered_at REAL;
ALTER TABLE answers ADD COLUMN is_right INTEGER;
-- These two name the skill that an answer is evidence about, if any.
ALTER TABLE answers ADD COLUMN topic TEXT;
ALTER TABLE answers ADD COLUMN spot TEXT;

-- A ticket used to begin with the name of its set.
UPDATE answers SET in_set = substr(ticket, 1, 15) WHERE ticket LIKE '________.______.%';
CREATE INDEX answers_by_set ON answers (player, in_set);

-- The totals lose `peak`, which nothing read. SQLite cannot drop a column before version 3.35.
CREATE TABLE new_totals AS SELECT player, table_name, rounds, wins, losses, net, best_win, worst_loss,
    streak, best_streak, coached, coached_net, cost FROM totals;
DROP TABLE totals;
ALTER TABLE new_totals RENAME TO totals;
CREATE UNIQUE INDEX totals_by_table ON totals (player, table_name);
