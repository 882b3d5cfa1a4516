"""The first screen."""

from flask import Blueprint, Response, g, make_response, render_template

from cardprint import api
from cardprint.web.labels import game_title
from cardprint.web.printing import JOBS
from cardprint.web.progress import worker
from cardprint.web.work import Outcome, Task

pages = Blueprint("home", __name__)


@pages.get("/")
def first_screen() -> Response:
    try:
        club = api.read_club(missing_ok=True)
    except api.CardprintError as error:
        club = api.Club()
        g.notes.append(error)
    response = make_response(render_template("home.html", club=club, jobs=JOBS, game_title=game_title))
    if not (idle := worker()).tasks:
        response.call_on_close(lambda: idle.begin(Task("Getting ready", _warm_up)))
    return response


def _warm_up(progress: api.Progress) -> Outcome:
    """Load the search and the type while the organiser reads the first screen."""
    api.print_deals(api.week(days=1), out=None)
    return Outcome()
