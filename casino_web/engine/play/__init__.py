"""What a round of either game is made of, and how one follows another from a shoe."""
