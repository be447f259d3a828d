"""One player's place in the casino, and how it is kept."""
