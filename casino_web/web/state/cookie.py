"""Flask's signed session, made to last."""

import re
from contextlib import suppress

from flask import Flask, Request, Response, g
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData

_MOST_NOTICES = 2
_SET_ASIDE = "_set_aside"
_SHAPED_LIKE_OURS = re.compile(r"[\w.-]{300,3900}\.[\w-]{27}", re.ASCII)


class LastingSessions(SecureCookieSessionInterface):
    """The signature's age is not checked, so neither a long break nor a wrong clock loses money.

    A cookie that cannot be read may only be under another secret: a mistyped one, or that of a
    casino on another port. So it is set aside in a second cookie, and tried again later.
    """

    def __init__(self, app: Flask) -> None:
        signer = self.get_signing_serializer(app)
        assert signer is not None
        self._signer = signer

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        name = self.get_cookie_name(app)
        if cookie := request.cookies.get(name):
            with suppress(BadData):
                return self.session_class(self._signer.loads(cookie))
            g.unreadable_cookie = cookie
            with suppress(BadData):
                earlier = self._signer.loads(request.cookies.get(name + _SET_ASIDE, ""))
                session = self.session_class(earlier)
                session.modified = True
                return session
        return self.session_class()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if not self.should_set_cookie(app, session):
            return
        fields = dict(session)
        if "_flashes" in fields:
            # Unread notices must not grow the cookie past what a browser will keep.
            fields["_flashes"] = fields["_flashes"][-_MOST_NOTICES:]
        cookies = {"": self._signer.dumps(fields)}
        if _SHAPED_LIKE_OURS.fullmatch(unreadable := g.get("unreadable_cookie", "")):
            cookies[_SET_ASIDE] = unreadable
        for suffix, value in cookies.items():
            response.set_cookie(
                self.get_cookie_name(app) + suffix,
                value,
                expires=self.get_expiration_time(app, session),
                path=self.get_cookie_path(app),
                domain=self.get_cookie_domain(app),
                secure=self.get_cookie_secure(app),
                httponly=self.get_cookie_httponly(app),
                samesite=self.get_cookie_samesite(app),
            )
