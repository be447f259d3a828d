"""Flask's signed session is made to last.

Past 4,093 bytes a browser silently keeps its old cookie. So a test holds the largest possible one,
with eight players, under 3,800 bytes.
"""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, cast

from flask import Flask, Request, Response, current_app, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData

_MOST_NOTICES = 2


class LastingSessions(SecureCookieSessionInterface):
    """A signature's age is not checked, so neither a long break nor a wrong clock loses money."""

    def __init__(self, app: Flask) -> None:
        signer = self.get_signing_serializer(app)
        assert signer is not None
        self._signer = signer

    def read(self, cookie: str) -> dict[str, Any]:
        """Return a cookie's fields, or none unless it was signed with one of our secrets."""
        with suppress(BadData):
            return dict(self._signer.loads(cookie))
        return {}

    def peek(self, cookie: str) -> Any:
        """Return what a cookie holds, whoever signed it. None of it can be trusted."""
        return self._signer.loads_unsafe(cookie)[1]

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        return self.session_class(self.read(request.cookies.get(self.get_cookie_name(app), "")))

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if not self.should_set_cookie(app, session) or _could_hide_a_game(session):
            return
        fields = dict(session)
        if "_flashes" in fields:
            # Unread notices must not grow the cookie past what a browser will keep.
            fields["_flashes"] = fields["_flashes"][-_MOST_NOTICES:]
        self.set_cookie(app, response, self.get_cookie_name(app), self._signer.dumps(fields))

    def set_cookie(self, app: Flask, response: Response, name: str, value: str) -> None:
        """Set a cookie with the session's settings. An empty value deletes it."""
        response.set_cookie(
            name,
            value,
            expires=datetime.now(UTC) + app.permanent_session_lifetime if value else 0,
            path=self.get_cookie_path(app),
            domain=self.get_cookie_domain(app),
            secure=self.get_cookie_secure(app),
            httponly=self.get_cookie_httponly(app),
            samesite=self.get_cookie_samesite(app),
        )


def sessions() -> LastingSessions:
    return cast(LastingSessions, current_app.session_interface)


def brought_a_cookie() -> bool:
    return sessions().get_cookie_name(current_app) in request.cookies


def _could_hide_a_game(session: SessionMixin) -> bool:
    """Tell whether saving would put an unplayed session over a cookie that was never seen.

    A browser withholds its cookie from a form of another site, but accepts the one sent back.
    """
    if "player" not in session:
        return True
    withheld = request.method not in ("GET", "HEAD") and not brought_a_cookie()
    return withheld and not session.get("move")
