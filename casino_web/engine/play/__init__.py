"""This package holds what a round of either game is made of."""
