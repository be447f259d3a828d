"""Flask's signed session, made to last."""

from functools import lru_cache

from flask import Flask, Request, Response, g
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData, URLSafeTimedSerializer

_MOST_NOTICES = 2


class LastingSessions(SecureCookieSessionInterface):
    """The signature's age is not checked, so neither a long break nor a wrong clock loses money."""

    def __init__(self, app: Flask) -> None:
        signer = super().get_signing_serializer(app)
        assert signer is not None
        self._signer = signer
        # A page and the form sent from it come with the same cookie.
        self._read = lru_cache(maxsize=128)(signer.loads)

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer:
        return self._signer

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        if cookie := request.cookies.get(self.get_cookie_name(app)):
            try:
                # Notices are a list that is added to in place, so it must not be the cached one.
                fields = self._read(cookie).items()
                return self.session_class({k: [*v] if type(v) is list else v for k, v in fields})
            except BadData:
                g.unreadable_cookie = True
        return self.session_class()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        # Unread notices must not grow the cookie past what a browser will keep.
        if session.modified and "_flashes" in session:
            session["_flashes"] = session["_flashes"][-_MOST_NOTICES:]
        super().save_session(app, session, response)
