-- Right answers since a miss that were not the cell's own move. They clear it, and master nothing.
ALTER TABLE skills ADD COLUMN other_moves INTEGER NOT NULL DEFAULT 0;
