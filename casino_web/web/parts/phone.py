"""An invitation is an address of the casino that a phone can reach, with its QR code."""

from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import current_app, request
from markupsafe import Markup


class Invitation(NamedTuple):
    address: str
    #: An SVG picture. It is empty if only this machine can open the address.
    code: str


def address_for_phones() -> str | None:
    """Return the address that is set, such as `http://192.168.1.5:8021`, or else this request's."""
    if chosen := current_app.config["PHONE_ADDRESS"]:
        return str(chosen).rstrip("/")
    return None if _is_this_machine(urlsplit(request.host_url).hostname) else request.host_url[:-1]


def invitation(path: str) -> Invitation:
    if not (origin := address_for_phones()):
        return Invitation(request.host_url[:-1] + path, "")
    code = segno.make_qr(origin + path).svg_inline(omitsize=True, light="#fff")
    return Invitation(origin + path, Markup(code))


def _is_this_machine(host: str | None) -> bool:
    try:
        return ip_address(host or "").is_loopback
    except ValueError:
        return host == "localhost"
