"""What to do with a hand, and whether a move was right: the policies and the judge."""
