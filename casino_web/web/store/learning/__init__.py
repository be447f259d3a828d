"""These tables hold what a player has answered and learnt."""
