"""A day's practice goes by the player's memory, and by what their mistakes would cost."""
