"""An account is one player's saved game. This package keeps it, and stores it as bytes."""
