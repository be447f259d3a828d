"""Coming and going: the menu, the cashier and the saved game."""
