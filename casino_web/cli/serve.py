"""`casino` by itself opens the casino."""

import errno
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import Any

import click

from casino_web.cli import when_stopped
from casino_web.cli.network import choose_address, show_the_way
from casino_web.cli.output import say

DEFAULT_PORT = 8021
_THIS_MACHINE, _EVERY_ADDRESS = "127.0.0.1", ("", "0.0.0.0")
_PORT = click.IntRange(0, 65535)
_THREADS_FOR_MOVES = 4
# A browser keeps six open for two minutes. On Windows, Python can watch no more than 512.
_MOST_CONNECTIONS = 500
# Well above the app's own limit, so that an oversized form still gets a proper page.
_LARGEST_BODY = 32 * 1024 * 1024


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--port", type=_PORT, help=f"{DEFAULT_PORT} by default; 0 takes any free port.")
@click.option("--host", envvar="CASINO_HOST", help=f"IPv4; {_THIS_MACHINE} by default.")
@click.option("--phone", is_flag=True, help="Serve the home network too; --host may name it.")
@click.option("--data-dir", metavar="DIR", help="For the database and the secret.")
@click.option("--no-browser", is_flag=True, help="Only serve.")
@click.version_option(package_name="antonellas-cyber-casino")
@click.pass_context
def casino(
    context: click.Context,
    port: int | None,
    host: str | None,
    phone: bool,
    data_dir: str | None,
    no_browser: bool,
) -> None:
    """Antonella's Cyber Casino. With no command, it opens in your browser."""
    if context.invoked_subcommand:
        return
    if port is None:
        port = usual_port()
    no_browser = no_browser or _variable("CASINO_NO_BROWSER", click.BOOL, False)
    for_phones = None
    if phone:
        for_phones = choose_address() if host in (None, *_EVERY_ADDRESS) else host
    if phone or host is None:
        host = _THIS_MACHINE
    with ExitStack() as stack:
        listeners = [stack.enter_context(_listen(host, port))]
        if for_phones and for_phones.lower() not in (_THIS_MACHINE, "localhost"):
            listeners.append(stack.enter_context(_listen(for_phones, _port_of(listeners))))
        _serve(listeners, host, for_phones, data_dir, no_browser)


def usual_port() -> int:
    return int(_variable("CASINO_PORT", _PORT, DEFAULT_PORT))


def _variable(name: str, kind: Callable[[str], Any], default: Any) -> Any:
    """Return a variable's value. It is read late, so a bad one does not stop other commands."""
    try:
        return kind(os.environ[name]) if os.environ.get(name) else default
    except click.BadParameter as error:
        raise click.ClickException(f"{name}: {error.message}") from None


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except (OSError, TypeError, ValueError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            advice = "Is the casino open already? If not, choose another with --port."
            raise click.ClickException(f"Port {port} is in use. {advice}") from None
        raise click.ClickException(f"Cannot listen on {host!r}, port {port}: {error}") from None


def _names_on_a_network() -> list[str]:
    """Return this machine's name, and the endings of all IPv4 addresses, since its own may change.

    Another site could pass for the casino only by a name of its own, and none ends in a number.
    """
    name = socket.gethostname().lower().removesuffix(".local")
    return [name, f"{name}.local", *(f".{last}" for last in range(256))]


def _port_of(listeners: list[socket.socket]) -> int:
    return int(listeners[0].getsockname()[1])


def _allow_open_files(wanted: int) -> None:
    """macOS starts a program with room for 256, and each connection is one."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < allowed < wanted:
            with suppress(ValueError):  # the system's own limit is lower
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _serve(
    listeners: list[socket.socket],
    host: str,
    for_phones: str | None,
    data_dir: str | None,
    no_browser: bool,
) -> None:
    # Imported here, so that the other commands start without Flask.
    from waitress.server import create_server

    from casino_web import create_app
    from casino_web.web.heavy import MOST_WAITING, wanted_at_the_start
    from casino_web.web.store.backup.own import daily_backups
    from casino_web.web.store.folder import CannotStart

    try:
        app = create_app({"DATA_DIR": data_dir} if data_dir else {})
    except CannotStart as error:
        raise click.ClickException(str(error)) from None
    name = _THIS_MACHINE if host in _EVERY_ADDRESS else host.lower()
    port = _port_of(listeners)
    app.config["TRUSTED_HOSTS"] += [name, "localhost"]
    if host in _EVERY_ADDRESS:
        app.config["TRUSTED_HOSTS"] += _names_on_a_network()
    address = f"http://{name}:{port}/"
    if for_phones:
        app.config["TRUSTED_HOSTS"].append(for_phones.lower())
        app.config["PHONE_ADDRESS"] = f"http://{for_phones.lower()}:{port}/"

    _allow_open_files(2 * _MOST_CONNECTIONS)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=listeners,
        max_request_body_size=_LARGEST_BODY,
        connection_limit=_MOST_CONNECTIONS,
        threads=MOST_WAITING + _THREADS_FOR_MOVES,
        channel_request_lookahead=1,  # which is how waitress notices that a browser has gone
    )
    heavy = app.extensions["casino.heavy"]
    heavy.use_processes()
    threading.Thread(target=heavy.warm_up, args=[wanted_at_the_start()], daemon=True).start()
    for template in app.jinja_env.list_templates():
        app.jinja_env.get_template(template)  # which compiles it, before a player waits for that

    def close(*signal_and_frame: object) -> None:
        when_stopped(signal.SIG_DFL)  # so a second Ctrl+C ends it at once, wherever that lands
        heavy.close()  # or waitress would wait for the requests that are waiting
        raise KeyboardInterrupt

    when_stopped(close)
    folder = app.extensions["casino.database"].folder
    with closing(heavy), folder.serving_at(address, app.config["PHONE_ADDRESS"] or ""):
        say(f"Antonella's Cyber Casino is open at {address} (Ctrl+C closes it)")
        if for_phones:
            show_the_way(app.config["PHONE_ADDRESS"])
        if not no_browser:
            # Some browsers hold the caller until they quit.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with daily_backups(folder, app.config):
            server.run()
