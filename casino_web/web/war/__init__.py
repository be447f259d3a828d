"""Full War is played at `/war/full`."""
