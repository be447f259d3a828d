"""What the player is shown and told. No hidden card gets in here."""
