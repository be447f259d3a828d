"""Flask's signed session, made to last."""

import re
from functools import lru_cache

from flask import Flask, Request, Response, g
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData, URLSafeTimedSerializer

_MOST_NOTICES = 2
_SET_ASIDE = "_set_aside"
_SHAPED_LIKE_OURS = re.compile(r"[\w.-]{300,3900}\.[\w-]{27}", re.ASCII)


class LastingSessions(SecureCookieSessionInterface):
    """The signature's age is not checked, so neither a long break nor a wrong clock loses money.

    A cookie that cannot be read may only be under another secret: a mistyped one, or that of a
    casino on another port. So it is set aside in a second cookie, and tried again later.
    """

    def __init__(self, app: Flask) -> None:
        signer = super().get_signing_serializer(app)
        assert signer is not None
        self._signer = signer
        # A page and the form sent from it come with the same cookie.
        self._verify = lru_cache(maxsize=128)(signer.loads)

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer:
        return self._signer

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        name = self.get_cookie_name(app)
        cookie = request.cookies.get(name, "")
        if cookie and (session := self._read(cookie)):
            return session
        if cookie:
            g.unreadable_cookie = cookie
            if session := self._read(request.cookies.get(name + _SET_ASIDE, "")):
                session.modified = True
                return session
        return self.session_class()

    def _read(self, cookie: str) -> SecureCookieSession | None:
        try:
            fields = self._verify(cookie).items()
        except BadData:
            return None
        # Notices are a list that is added to in place, so it must not be the cached one.
        return self.session_class({k: [*v] if type(v) is list else v for k, v in fields})

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        # Unread notices must not grow the cookie past what a browser will keep.
        if session.modified and "_flashes" in session:
            session["_flashes"] = session["_flashes"][-_MOST_NOTICES:]
        super().save_session(app, session, response)
        if session.modified and _SHAPED_LIKE_OURS.fullmatch(old := g.get("unreadable_cookie", "")):
            name, expires = self.get_cookie_name(app), self.get_expiration_time(app, session)
            response.set_cookie(
                name + _SET_ASIDE, old, None, expires, httponly=True, samesite="Lax"
            )
