"""The application, what is true of every page, and serving it."""

import logging
import mimetypes
import socket
import webbrowser
from threading import Thread

from flask import Flask, g, render_template, request
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from cardprint.core.errors import CardprintError
from cardprint.deals.dealing import week
from cardprint.handouts.printing import print_deals
from cardprint.jobs.catalogue import in_words
from cardprint.web import club, files, jobs, programme, progress, term
from cardprint.web.forms import spelt
from cardprint.web.guard import LOOPBACK, MOST_BYTES, guard
from cardprint.web.night import league_files, planning, ranking, scores
from cardprint.web.once import act_once
from cardprint.web.speaking import dated, game_title, listed, spoken, titled
from cardprint.web.work import Outcome, Task, Worker

PLAIN_WORDS = {
    404: "There is no such page or file. If cardprint was restarted, make the pages again.",
    405: "That page is reached by a button.",
    413: f"That is too much to send: no file may be over {MOST_BYTES // 2**20 - 1} MB. Is it the right one?",
    500: "Something went wrong inside cardprint. Nothing of yours was lost.",
}
# Python would ask the Windows registry, which may call a script plain text. A browser then refuses to run it.
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".pdf": "application/pdf",
}


def create_app(port: int) -> Flask:
    app = Flask(__name__)
    guard(app, port)
    act_once(app)
    for ending, kind in TYPES.items():
        mimetypes.add_type(kind, ending)
    worker = app.extensions["worker"] = Worker()
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(
        spoken=spoken, titled=titled, dated=dated, game_title=game_title, spelt=spelt, listed=listed
    )
    app.jinja_env.globals.update(in_words=in_words, untold=worker.untold)
    for part in (jobs, progress, files, club, programme, term):
        app.register_blueprint(part.pages)
    for part in (planning, scores, ranking, league_files):
        app.register_blueprint(part.pages, url_prefix="/night")

    @app.before_request
    def listen() -> None:
        g.notes = worker.notes.of_this_thread(about_dates=request.endpoint == "programme.dates")

    @app.errorhandler(CardprintError)
    def refused(error: CardprintError) -> tuple[str, int]:
        return render_template("trouble.html", message=error), 422

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[str, int]:
        status = error.code or 500
        return render_template("trouble.html", message=PLAIN_WORDS.get(status, error.description)), status

    return app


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
    worker.begin(Task("Getting ready", lambda _: Outcome(print_deals(records, out=None)), is_told=True))
