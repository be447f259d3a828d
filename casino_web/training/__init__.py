"""The course and the drills: what to ask next, and how to mark it. No Flask and no SQL."""
