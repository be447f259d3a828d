"""The tools are the strategy chart, a player's own card and the odds calculator."""
