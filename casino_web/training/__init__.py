"""Training decides what to ask next, and how to grade it. It has no Flask and no SQL."""
