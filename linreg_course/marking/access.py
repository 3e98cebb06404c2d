"""Keeps the page to whoever has the printed address: not other users, and not other sites."""

import secrets

from flask import Flask, redirect, request
from werkzeug import Response

HOST = "127.0.0.1"
COOKIE = "linreg-mark"
HEADERS = {
    # Formulas carry style attributes.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Access:
    def __init__(self, port: int) -> None:
        self._secret, self._pass = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}
        self.address = f"http://{HOST}:{port}/?key={self._secret}"
        # A browser sends a cookie to every port of a host, but only under the cookie's path.
        self.path = f"/{secrets.token_hex(8)}"

    def guard(self, app: Flask) -> None:
        app.before_request(self._check)
        app.after_request(_with_headers)

    def _check(self) -> Response | None:
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        needs_origin = origin is not None or request.method not in ("GET", "HEAD")
        if host not in self._hosts or (needs_origin and origin != f"http://{host}"):
            return _refusal()
        if request.path == "/" and _same(request.args.get("key", ""), self._secret):
            response = redirect(f"{self.path}/")
            response.set_cookie(COOKIE, self._pass, path=self.path, httponly=True, samesite="Lax")
            return response
        passes = request.cookies.getlist(COOKIE)
        return None if any(_same(each, self._pass) for each in passes) else _refusal()


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def _refusal() -> Response:
    text = "Open the whole address that `linreg mark` printed. It changes at each start."
    return Response(text, 403, mimetype="text/plain")


def _with_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response
