"""This package forecasts a trip or a bet ramp. docs/odds.md has the methods."""
