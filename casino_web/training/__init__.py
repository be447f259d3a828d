"""Drills: which question to ask next, and how to mark the answer. No Flask and no SQL."""
