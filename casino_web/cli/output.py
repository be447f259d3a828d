"""Commands print through `say`, so that a closed pipe cannot change their exit status."""

import errno
import os
import sys
from contextlib import suppress

import click


def say(text: str, *, err: bool = False) -> None:
    """Print a line. A reader who has gone, as `head` does, is no fault of the command's."""
    try:
        click.echo(text, err=err)
    except OSError as error:
        # Python flushes again as it exits, so the stream is pointed where that cannot fail.
        with suppress(OSError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())
        if not err and error.errno not in (errno.EPIPE, errno.EINVAL):  # the second on Windows
            raise click.ClickException(f"Cannot write the output: {error.strerror}.") from None
