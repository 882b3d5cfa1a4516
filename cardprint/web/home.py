"""The first screen."""

from flask import Blueprint, Response, g, make_response, render_template

from cardprint.clubfile.club import Club
from cardprint.clubfile.opening import read_club
from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress
from cardprint.deals.dealing import week
from cardprint.handouts.printing import print_deals
from cardprint.web.jobs import SCREENS
from cardprint.web.labels import game_title
from cardprint.web.progress import worker
from cardprint.web.work import Outcome, Task

pages = Blueprint("home", __name__)


@pages.get("/")
def first_screen() -> Response:
    try:
        club = read_club(missing_ok=True)
    except CardprintError as error:
        club = Club()
        g.notes.append(error)
    response = make_response(render_template("home.html", club=club, jobs=SCREENS, game_title=game_title))
    if not (idle := worker()).tasks:
        response.call_on_close(lambda: idle.begin(Task("Getting ready", _warm_up)))
    return response


def _warm_up(progress: Progress) -> Outcome:
    """Load the search and the type while the organiser reads the first screen."""
    print_deals(week(days=1), out=None)
    return Outcome()
