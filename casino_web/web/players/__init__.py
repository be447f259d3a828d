"""These pages lie behind the avatar: who is playing, and the keys to their game."""
