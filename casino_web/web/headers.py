"""The headers of every response."""

from pathlib import PurePath

from flask import Response, request

_SECURITY = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


# Flask would ask the system, and Windows can answer that a script is plain text.
_STATIC_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def add_headers(response: Response) -> Response:
    known = _STATIC_TYPES.get(PurePath(request.path).suffix)
    if known and request.endpoint == "static" and response.status_code < 300:
        response.mimetype = known
    if response.status_code != 303:  # which has no document to protect
        response.headers.extend(_SECURITY)
    if not response.headers.getlist("Cache-Control"):  # static files have their own
        response.headers.add("Cache-Control", "no-store")
    return response
