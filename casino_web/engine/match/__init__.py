"""A match is a blackjack tournament. This package plays it, and says who needs what at the end."""
