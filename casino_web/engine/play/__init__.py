"""What a round of either game is made of."""
