"""The exact value of a blackjack hand. docs/odds.md explains the method."""
