"""A match, at `/match`: alone against rivals, or with friends."""
