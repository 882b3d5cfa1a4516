"""The first screen."""

from flask import Blueprint, g, render_template

from cardprint.clubfile.club import Club
from cardprint.clubfile.opening import read_club
from cardprint.core.errors import CardprintError
from cardprint.web.jobs import SCREENS
from cardprint.web.labels import game_title

pages = Blueprint("home", __name__)


@pages.get("/")
def first_screen() -> str:
    try:
        club = read_club(missing_ok=True)
    except CardprintError as error:
        club = Club()
        g.notes.append(error)
    return render_template("home.html", club=club, jobs=SCREENS, game_title=game_title)
