"""The questions of the drills, and which to ask next."""
