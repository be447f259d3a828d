"""Card counting: the count itself, and the plays that it changes."""
