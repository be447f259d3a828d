"""What has been played: history, shuffles and statistics."""
