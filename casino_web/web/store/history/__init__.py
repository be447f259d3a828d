"""These tables hold what a player has played: rounds, shuffles, and their totals."""
