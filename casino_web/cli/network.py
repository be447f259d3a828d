"""`casino --phone` finds this machine's address on the home network, and shows it."""

import io
import sys
from ipaddress import IPv4Address

import click
import ifaddr
import segno

from casino_web.cli.output import say

_ALONE = "For now the casino opens on this machine alone."


def home_addresses() -> dict[str, str]:
    """Return this machine's IPv4 addresses on private networks, each with its adapter's name."""
    found = {
        IPv4Address(each.ip): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    }
    return {
        str(address): name
        for address, name in sorted(found.items(), reverse=True)  # 192.168 is the likeliest home
        if address.is_private and not (address.is_loopback or address.is_link_local)
    }


def choose_address() -> str | None:
    """Return the only address, or the one that the user picks. With neither, say what to do."""
    addresses = home_addresses()
    if len(addresses) == 1:
        return next(iter(addresses))
    if not addresses:
        say("This machine is on no home network. Join your Wi-Fi and start again, or name its")
        say(f"address: casino --phone --host ADDRESS. {_ALONE}")
        return None
    say("This machine is on several networks:")
    for number, (address, name) in enumerate(addresses.items(), 1):
        say(f"  {number}  {address}  ({name})")
    if not sys.stdin.isatty():
        say(f"Choose your phone's with casino --phone --host ADDRESS. {_ALONE}")
        return None
    number = click.prompt("Which is your phone's?", 1, type=click.IntRange(1, len(addresses)))
    return list(addresses)[int(number) - 1]


def show_code(address: str) -> None:
    picture = io.StringIO()
    segno.make_qr(address).terminal(picture, compact=True, border=2)
    for line in picture.getvalue().splitlines():  # it is drawn light on dark, whatever the theme
        say(click.style(line, fg="bright_white", bg="black"))


def show_the_way(address: str) -> None:
    say(f"On a phone, scan this or open {address} for a new game:")
    show_code(address)
    say("To take a game along, tap its picture at the top of a page, and then Play on my phone.")
    say("To find a game that a phone has lost, run casino players in another terminal.")
    say("This is for a network that you trust: anyone on it can play, and nothing is encrypted.")
