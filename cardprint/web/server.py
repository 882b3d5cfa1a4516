"""Listening, on this computer alone."""

import logging
import socket
import webbrowser
from threading import Thread

from waitress.server import create_server

from cardprint import api
from cardprint.web.app import create_app
from cardprint.web.guard import LOOPBACK, MOST_BYTES

# A page of previews asks for many pictures at once.
THREADS = 8


def serve(port: int, *, open_browser: bool) -> None:
    """Run in the current folder until interrupted. Port 0 is any that is free."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError):
        fault = f"Port {port} is in use, or is not allowed. Leave --port out, and a free one is chosen."
        raise api.CardprintError(fault, parameter="port") from None
    port = listener.getsockname()[1]
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Somewhat larger uploads get the page's own refusal, which says what to do.
    server = create_server(
        create_app(port), sockets=[listener], threads=THREADS, max_request_body_size=10 * MOST_BYTES
    )
    address = f"http://{LOOPBACK}:{port}/"
    print(address, flush=True)
    logging.getLogger("cardprint").info("Keep this window open while you use the page. Close it to stop.")
    if open_browser:
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.run()
