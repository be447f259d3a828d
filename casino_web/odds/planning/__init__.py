"""This package forecasts a trip or a bet ramp. docs/planning.md has the methods."""
