"""`casino` by itself: open the casino."""

import errno
import logging
import signal
import socket
import sqlite3
import threading
import webbrowser
from contextlib import suppress

import click

DEFAULT_PORT = 8021
# Well above the app's own limit, so that an oversized form still gets a proper page.
_LARGEST_BODY = 32 * 1024 * 1024


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    envvar="CASINO_PORT",
    show_default=True,
    help="0 takes any free port.",
)
@click.option("--host", default="127.0.0.1", envvar="CASINO_HOST", show_default=True, help="IPv4.")
@click.option("--data-dir", metavar="DIR", help="For the database and the secret.")
@click.option("--no-browser", is_flag=True, envvar="CASINO_NO_BROWSER", help="Only serve.")
@click.version_option(package_name="antonellas-cyber-casino")
@click.pass_context
def casino(
    context: click.Context, port: int, host: str, data_dir: str | None, no_browser: bool
) -> None:
    """Antonella's Cyber Casino. With no command, it opens in your browser."""
    if not context.invoked_subcommand:
        with _listen(host, port) as listener:
            _serve(listener, host, data_dir, no_browser)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except (OSError, TypeError, ValueError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            advice = "Is the casino open already? If not, choose another with --port."
            raise click.ClickException(f"Port {port} is in use. {advice}") from None
        raise click.ClickException(f"Cannot listen on {host!r}, port {port}: {error}") from None


def _serve(listener: socket.socket, host: str, data_dir: str | None, no_browser: bool) -> None:
    # Imported here, so that the other commands start without Flask.
    from waitress.server import create_server

    from casino_web import create_app
    from casino_web.web.edges import work_out_all
    from casino_web.web.settings import CannotStart

    try:
        app = create_app({"DATA_DIR": data_dir} if data_dir else {})
    except CannotStart as error:
        raise click.ClickException(str(error)) from None
    name = "127.0.0.1" if host in ("", "0.0.0.0") else host
    app.config["TRUSTED_HOSTS"].append(name)
    address = f"http://{name}:{listener.getsockname()[1]}/"

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(app, sockets=[listener], max_request_body_size=_LARGEST_BODY)
    jobs = work_out_all()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        click.echo(f"Antonella's Cyber Casino is open at {address} (Ctrl+C closes it)")
        if not no_browser:
            # Some browsers hold the caller until they quit.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run()
    finally:
        for job in jobs:
            job.cancel()
        with suppress(sqlite3.Error):  # the log is still there, and is read at the next start
            app.extensions["casino.database"].checkpoint()
