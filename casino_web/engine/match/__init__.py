"""A blackjack tournament: the match itself, and who needs what in its last round."""
