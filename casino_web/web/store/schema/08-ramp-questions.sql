-- The planner's fields when the ramp was saved, as JSON, so that it reopens as it was.
ALTER TABLE ramps ADD COLUMN question TEXT NOT NULL DEFAULT '{}';
