"""The lobby has the menu and the cashier."""
