"""How the engine says no."""


class Refused(ValueError):
    """Input or a move that the rules do not allow. The message is written for the player."""


class SavedByNewerRelease(Refused):
    """Something stored is in a format that this release does not know. It is left as it is."""

    def __init__(self, what: str = "Your game") -> None:
        super().__init__(f"{what} was saved by a newer version of the casino. Upgrade to open it.")


def quote(text: str) -> str:
    """Someone's input, short and on one line, for use in a message."""
    return repr(text if len(text) <= 24 else text[:24] + "...")
