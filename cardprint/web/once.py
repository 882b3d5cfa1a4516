"""A form that is sent twice, as by a double click, is acted on once.

Each showing of a form has a number of its own, `once`, so one that is sent again on purpose differs."""

from concurrent.futures import Future
from hashlib import sha256

from flask import Flask, Response, after_this_request, redirect, request
from flask.typing import ResponseReturnValue


def act_once(app: Flask) -> None:
    # Where each sending led. One that was refused led nowhere, and may be tried again.
    led_to: dict[bytes, Future[str | None]] = app.extensions.setdefault("sendings", {})

    @app.before_request
    def follow_the_first() -> ResponseReturnValue | None:
        if "once" not in request.form:
            return None
        own = Future[str | None]()
        first = led_to.setdefault(sending := _digest(), own)
        if first is not own and (address := first.result()):
            return redirect(address, 303)
        led_to[sending] = own

        @after_this_request
        def remember(response: Response) -> Response:
            own.set_result(response.location)
            return response

        return None


def _digest() -> bytes:
    digest = sha256(repr((request.full_path, [*request.form.lists()])).encode())
    for _, file in request.files.items(multi=True):
        digest.update(file.read())
        file.seek(0)
    return digest.digest()
