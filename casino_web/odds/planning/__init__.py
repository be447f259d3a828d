"""What a trip or a bet ramp can be expected to come to. docs/planning.md has the methods."""
