"""A match, at `/match`, is played alone against rivals or with friends."""
