"""A player's games last between requests, and there is one way to change each kind."""
