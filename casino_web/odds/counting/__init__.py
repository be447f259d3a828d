"""This package counts cards, and finds the plays that the count changes."""
