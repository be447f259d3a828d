"""This package makes what the player is shown and told. No hidden card gets into that."""
