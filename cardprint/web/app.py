"""The application: its parts, and what is true of every page."""

from flask import Flask, Response, g, render_template
from werkzeug.exceptions import HTTPException

from cardprint.core.errors import CardprintError
from cardprint.web import club, files, jobs, progress, term
from cardprint.web.forms import spelt
from cardprint.web.guard import MOST_BYTES, guard
from cardprint.web.night import planning, ranking, scores
from cardprint.web.speaking import dated, game_title, listed, spoken, titled
from cardprint.web.work import Worker

PLAIN_WORDS = {
    404: "There is no such page or file. If cardprint was restarted, make the pages again.",
    405: "That page is reached by a button.",
    413: f"That is too much to send: no file may be over {MOST_BYTES // 2**20 - 1} MB. Is it the right one?",
    500: "Something went wrong inside cardprint. Nothing of yours was lost.",
}


def create_app(port: int) -> Flask:
    app = Flask(__name__)
    guard(app, port)
    worker = app.extensions["worker"] = Worker()
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(
        spoken=spoken, titled=titled, dated=dated, game_title=game_title, spelt=spelt, listed=listed
    )
    for part in (jobs, progress, files, club, term):
        app.register_blueprint(part.pages)
    for part in (planning, scores, ranking):
        app.register_blueprint(part.pages, url_prefix="/night")

    @app.before_request
    def listen() -> None:
        g.notes = worker.notes.of_this_thread()

    @app.after_request
    def keep_no_stale_page(response: Response) -> Response:
        if response.mimetype == "text/html":
            response.headers["Cache-Control"] = "no-cache"
        return response

    @app.errorhandler(CardprintError)
    def refused(error: CardprintError) -> tuple[str, int]:
        return render_template("trouble.html", message=error), 422

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[str, int]:
        status = error.code or 500
        return render_template("trouble.html", message=PLAIN_WORDS.get(status, error.description)), status

    return app
