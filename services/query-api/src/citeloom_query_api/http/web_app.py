"""Serves the web app's committed build. It holds no data, so it needs no key."""

import os
from pathlib import Path

from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.staticfiles import PathLike, StaticFiles
from starlette.types import ASGIApp, Scope

BUILD = Path(__file__).parents[1] / "web_build"
POLICY = {
    "default-src": "'none'",
    # WebAssembly decodes the images of scanned pages.
    "script-src": "'self' 'wasm-unsafe-eval'",
    "style-src": "'self'",
    "img-src": "'self' data: blob:",
    "font-src": "'self'",
    "connect-src": "'self'",
    "worker-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'none'",
    "frame-ancestors": "'none'",
}
HEADERS = {
    "Content-Security-Policy": "; ".join(f"{name} {sources}" for name, sources in POLICY.items()),
    "Referrer-Policy": "no-referrer",
    # Files keep their names from build to build, so a browser must ask whether its copy is current.
    "Cache-Control": "no-cache",
}
# Python takes these from the machine's own tables, and a browser refuses a module or a worker of the wrong type.
MEDIA_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
QUICK_COMPRESSION = 4


class _Files(StaticFiles):
    def file_response(
        self, full_path: PathLike, stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        response = super().file_response(full_path, stat_result, scope, status_code)
        response.headers.update(HEADERS)
        if media_type := MEDIA_TYPES.get(Path(full_path).suffix):
            response.headers["Content-Type"] = media_type
        return response


def web_app() -> ASGIApp:
    return GZipMiddleware(_Files(directory=BUILD, html=True), compresslevel=QUICK_COMPRESSION)
