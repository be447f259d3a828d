"""Every response gets these headers."""

from flask import Response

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


def add_headers(response: Response) -> Response:
    if response.status_code != 303:  # which has no document to protect
        response.headers.extend(_SECURITY)
    if not response.headers.getlist("Cache-Control"):  # static files have their own
        response.headers.add("Cache-Control", "no-store")
    return response
