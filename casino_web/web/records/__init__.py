"""The records show what has been played: history, shuffles and statistics."""
