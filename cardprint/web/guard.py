"""Keeping other sites out. Any page in the organiser's browser can send a request to this computer."""

import secrets

from flask import Flask, Response, abort, request

LOOPBACK = "127.0.0.1"
# The largest file that any command reads from the page is a logo. Each reader has its own, lower, limit.
MOST_BYTES = 21 * 2**20
MOST_TYPED = 5 * 2**20
OUR_PAGES = "default-src 'self'; frame-ancestors 'none'; form-action 'self'; base-uri 'none'"
# A saved HTML edition runs its own script, but apart from us, so that it can't read the token.
SAVED_PAGES = "sandbox allow-scripts"
STALE = (
    "That page is out of date, as happens when cardprint is started again, so nothing was done. "
    "Copy what you typed on it, and then reload it."
)


def guard(app: Flask, port: int) -> None:
    token = secrets.token_urlsafe()
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}
    app.config.update(MAX_CONTENT_LENGTH=MOST_BYTES, MAX_FORM_MEMORY_SIZE=MOST_TYPED)
    app.jinja_env.globals["token"] = token

    @app.before_request
    def refuse_strangers() -> Response | None:
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        if host not in hosts or origin not in (None, f"http://{host}"):
            # Bare, because a page of ours would give its token away.
            return Response("This page answers only to its own address.", 403, mimetype="text/plain")
        given = request.form.get("token", "") if request.method == "POST" else token
        if not secrets.compare_digest(given.encode(), token.encode()):
            abort(403, STALE)
        return None

    @app.after_request
    def confine(response: Response) -> Response:
        if response.mimetype != "application/pdf":
            response.headers.setdefault("Content-Security-Policy", OUR_PAGES)
        if response.mimetype == "text/html":
            response.headers["Cache-Control"] = "no-cache"  # since a page holds the token
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers["Referrer-Policy"] = "same-origin"
        return response
