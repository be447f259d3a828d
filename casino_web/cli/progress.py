"""A command that turns out to take a while shows a progress bar."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

import click

from casino_web.odds.progress import Progress, reported_to

_QUIET_SECONDS, _STEPS = 0.5, 1_000


@contextmanager
def progress_shown() -> Iterator[None]:
    """Show a bar for each stage on standard error, if that is a terminal."""
    quiet_until, stage, bar = monotonic() + _QUIET_SECONDS, "", None

    def show(progress: Progress) -> None:
        nonlocal stage, bar
        if monotonic() < quiet_until or not sys.stderr.isatty():
            return
        if not bar or progress.stage != stage:
            bars.close()
            stage = progress.stage
            bar = bars.enter_context(click.progressbar(length=_STEPS, label=stage, file=sys.stderr))
        bar.update(round(progress.share * _STEPS) - bar.pos)

    with ExitStack() as bars, reported_to(show):
        yield
