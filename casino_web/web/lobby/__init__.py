"""The lobby has the menu, the cashier, the saved game and the way to a phone."""
