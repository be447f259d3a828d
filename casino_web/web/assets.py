"""Styles, scripts and art are at addresses that change with their content, so they are cached."""

import hashlib
import re
from datetime import timedelta
from pathlib import Path, PurePath

from flask import Flask, Response, request, send_from_directory

# Flask would ask the system, and Windows can answer that a script is plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_A_YEAR = int(timedelta(days=365).total_seconds())
# A browser needs neither the indentation nor the comments that have a line to themselves.
_ONLY_WEIGHT = re.compile(rb"(?m)^\t*(//.*|/\*+[^*\n]*\*/)$|^\t+")


def serve_assets(app: Flask, folder: Path) -> None:
    """Serve a folder under its version, so that a script's own imports carry the version too."""
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(path.read_bytes())
    current = digest.hexdigest()[:6]

    @app.get("/static/v<string(length=6):version>/<path:filename>", endpoint="static")
    def send(filename: str, version: str) -> Response:
        kind, lasts = _TYPES.get(PurePath(filename).suffix), _A_YEAR if version == current else 0
        sent = send_from_directory(
            folder, filename, mimetype=kind, max_age=lasts, conditional=False
        )
        if filename.endswith((".css", ".js")):
            sent.direct_passthrough = False
            sent.set_data(_ONLY_WEIGHT.sub(b"", sent.get_data()))
        return sent

    @app.template_global()
    def static(name: str) -> str:
        return f"{request.script_root}/static/v{current}/{name}"
