"""These are the questions of the drills, and the choice of which to ask next."""
