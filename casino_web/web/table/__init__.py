"""A table is where the player's own bankroll is played."""
