"""A cookie that cannot be opened now is kept in the browser until its secret is back.

An unreadable cookie may only be under another secret: a mistyped one, or that of a casino on
another port. The new player who stands in for it is one generation later.
"""

import re
from typing import NamedTuple

from flask import Response, after_this_request, current_app, request

from casino_web.web.state.cookie import sessions

_SUFFIXES = ("_set_aside", "_set_aside_2", "_set_aside_3")
_SHAPED_LIKE_OURS = re.compile(r"[\w.-]{200,3900}\.[\w-]{27}", re.ASCII)


class HeldCookie(NamedTuple):
    generation: int
    revision: int
    value: str

    def order(self) -> tuple[bool, int, int]:
        """Of the games that were played, the earliest generation sorts first."""
        return not self.revision, self.generation, -self.revision


def any_set_aside() -> bool:
    return any(name in request.cookies for name in _names())


def held_cookies() -> list[HeldCookie]:
    """Return the session's cookie and those set aside, the earliest played game first."""
    names = (sessions().get_cookie_name(current_app), *_names())
    found = {_describe(request.cookies.get(name, "")) for name in names}
    return sorted(filter(None, found), key=HeldCookie.order)


def set_aside(cookies: list[HeldCookie]) -> None:
    """Keep these cookies. Short of room, keep the first and then the most played."""
    by_worth = cookies[:1] + sorted(cookies[1:], key=lambda cookie: -cookie.revision)
    values = [cookie.value for cookie in by_worth] + [""] * len(_SUFFIXES)

    @after_this_request
    def store(response: Response) -> Response:
        for name, value in zip(_names(), values, strict=False):
            if value != request.cookies.get(name, ""):
                sessions().set_cookie(current_app, response, name, value)
        return response


def _names() -> list[str]:
    return [sessions().get_cookie_name(current_app) + suffix for suffix in _SUFFIXES]


def _describe(value: str) -> HeldCookie | None:
    match _SHAPED_LIKE_OURS.fullmatch(value) and sessions().peek(value):
        case {"generation": int(generation), "move": int(revision)}:
            return HeldCookie(generation, revision, value)
        case {"move": int(revision)}:
            return HeldCookie(0, revision, value)
    return None
