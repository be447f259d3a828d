"""Full War, at `/war/full`."""
