"""A player's game between requests: the cookie, its seal, and the one way to change it."""
