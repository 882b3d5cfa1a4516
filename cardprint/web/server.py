"""Listening, on this computer alone."""

import logging
import socket
import webbrowser
from threading import Thread

from waitress.server import create_server

from cardprint.core.errors import CardprintError
from cardprint.deals.dealing import week
from cardprint.handouts.printing import print_deals
from cardprint.web.app import create_app
from cardprint.web.guard import LOOPBACK, MOST_BYTES
from cardprint.web.work import Outcome, Task, Worker

# A page of previews asks for many pictures at once.
THREADS = 8


def serve(port: int, *, open_browser: bool) -> None:
    """Run in the current folder until interrupted. Port 0 is any that is free."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError):
        fault = f"Port {port} is in use, or is not allowed. Leave --port out, and a free one is chosen."
        raise CardprintError(fault, parameter="port") from None
    port = listener.getsockname()[1]
    app = create_app(port)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Somewhat larger uploads get the page's own refusal, which says what to do.
    server = create_server(app, sockets=[listener], threads=THREADS, max_request_body_size=10 * MOST_BYTES)
    address = f"http://{LOOPBACK}:{port}/"
    print(address, flush=True)
    logging.getLogger("cardprint").info("Keep this window open while you use the page. Close it to stop.")
    if open_browser:
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    Thread(target=_warm_up, args=[app.extensions["worker"]], daemon=True).start()
    server.run()


def _warm_up(worker: Worker) -> None:
    """Prepare the Montana search and the type while the organiser reads the first screen.

    The search may have to be compiled, so it stays out of the queue, where it would hold up other jobs."""
    records = week(days=1)
    worker.begin(Task("Getting ready", lambda _: Outcome(print_deals(records, out=None))))
