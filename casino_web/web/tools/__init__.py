"""The strategy chart and the odds calculator."""
