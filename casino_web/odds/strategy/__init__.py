"""The policies say what to do with a hand, and the judge says whether a move was right."""
