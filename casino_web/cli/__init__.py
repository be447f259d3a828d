"""This package is the `casino` command."""

import os
import signal
import sys
from collections.abc import Callable, Sequence

_INTERRUPTED = 130
_SHOW_THE_CURSOR = b"\x1b[?25h\n"


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command. Whatever is wrong with the input becomes one line and exit status 2."""
    if arguments is None:  # the process is ours, and not that of a program that calls this
        signal.signal(signal.SIGINT, _leave)
        if reconfigure := getattr(sys.stdin, "reconfigure", None):
            reconfigure(errors="replace")  # so a stray byte is a wrong answer, and not a crash
    # Set before NumPy loads: the solver's matrices are too small to gain from threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")  # some consoles have no ¢ or −

    # Imported only now, so that Ctrl+C is quiet while they load too.
    import click

    from casino_web.cli.commands import casino
    from casino_web.cli.output import say
    from casino_web.engine.errors import Refused

    try:
        return casino.main(arguments, "casino", standalone_mode=False) or 0
    except click.Abort:
        return _INTERRUPTED
    except click.ClickException as error:
        message = error.format_message()
    except Refused as refusal:
        message = str(refusal)
    say(f"casino: {' '.join(message.split())}", err=True)
    return 2


def when_stopped(handler: Callable[..., object] | signal.Handlers) -> None:
    """Set what happens at Ctrl+C, and when the system asks the process to end."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, handler)


def _leave(*signal_and_frame: object) -> None:
    """Exit at once, since an exception inside an import or a cleanup would print a traceback."""
    if os.isatty(2):
        os.write(2, _SHOW_THE_CURSOR)
    os._exit(_INTERRUPTED)
