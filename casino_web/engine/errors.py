"""How the engine says no."""


class Refused(ValueError):
    """Input or a move that the rules do not allow. The message is written for the player."""


def quote(text: str) -> str:
    """Someone's input, short and on one line, for use in a message."""
    return repr(text if len(text) <= 24 else text[:24] + "...")
