"""The engine says no by raising `Refused`, with a message that is fit to show a player."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refused(ValueError):
    """The rules do not allow some input or move. The message is written for the player."""


class BadField(Refused):
    """What was typed in one field of a form, or one option of a command, is refused."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def reading(field: str) -> Iterator[None]:
    """Turn any refusal that is raised in the block into a `BadField` for the named field."""
    try:
        yield
    except BadField:
        raise
    except Refused as refusal:
        raise BadField(field, str(refusal)) from None


class SavedByNewerRelease(Refused):
    """Something stored is in a format that this release does not know. It is left as it is."""

    def __init__(self, what: str = "Your game") -> None:
        super().__init__(f"{what} was saved by a newer version of the casino. Upgrade to open it.")


def quote(text: str) -> str:
    """Return someone's input, cut short and on one line, for use in a message."""
    return repr(text if len(text) <= 24 else text[:24] + "...")
