"""The first screen, and the form of each job that has one."""

from dataclasses import replace
from pathlib import Path

from flask import Blueprint, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardprint.clubfile.club import Club
from cardprint.clubfile.keeping import read_club
from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress
from cardprint.core.writing import Written
from cardprint.jobs import JOBS, job_named
from cardprint.jobs.catalogue import GameInfo, games
from cardprint.jobs.job import Job, Order, Screen
from cardprint.web.forms import Form, Group, option_field, page_group, rule_fields
from cardprint.web.progress import as_left, begin, previewed
from cardprint.web.speaking import game_title
from cardprint.web.work import Outcome

SCREENS = {name: screen for name in JOBS if (screen := job_named(name).screen)}

pages = Blueprint("jobs", __name__)


@pages.get("/")
def first_screen() -> str:
    try:
        club = read_club(missing_ok=True)
    except CardprintError as error:
        club = Club()
        g.notes.append(error)
    return render_template("home.html", club=club, jobs=SCREENS, game_title=game_title, folder=Path.cwd())


@pages.route("/print/<name>", methods=["GET", "POST"])
def job(name: str) -> ResponseReturnValue:
    screen, chosen, club = SCREENS.get(name) or abort(404), job_named(name), read_club(missing_ok=True)
    is_for_games = {"game", "games"} & chosen.parameters.keys()
    suited = {game.game: game for game in (*games(), *chosen.also) if is_for_games and chosen.suits(game)}
    game = request.args.get("game", screen.usual)
    if game != screen.usual and game not in suited:
        abort(404)
    groups = _groups(chosen, screen, suited.get(game), club)
    address = url_for("jobs.job", name=name, game=game)
    if request.method == "GET":
        every = {"": "All games"} if suited and not screen.usual else {}
        titles = every | {each: game_title(each) for each in suited}
        tabs = [(url_for("jobs.job", name=name, game=each), title) for each, title in titles.items()]
        form = as_left(groups, screen.main)
        return render_template("job.html", job=screen, address=address, games=tabs, form=form)
    form = Form(groups, request.form.copy())
    title = f"{screen.title} · {game_title(game)}" if game else screen.title
    return begin(title, lambda progress: _preview(chosen, screen, game, form, club, progress), address)


def _groups(job: Job, screen: Screen, game: GameInfo | None, club: Club) -> list[Group]:
    own = [
        option_field(name, option, option.preset or job.default(name), game)
        for name, option in job.options.items()
        if option.label and (game is None or option.suits(game))
    ]
    rules = [Group("House rules", rule_fields(game, club), folded=True)] if game and game.rules else []
    return [Group("", own), *rules, page_group(club, paper_only=screen.paper_only)]


def _preview(job: Job, screen: Screen, game: str, form: Form, club: Club, progress: Progress) -> Outcome:
    options = {**job.options, **job.common}
    typed = {name: options[name].preset if own is None else own for name, own in form.values(options).items()}
    if game:
        typed |= {"game": game} if "game" in job.parameters else {"games": [game]}
    order = Order({**typed, **screen.amend(typed), "progress": progress}, form.rules(), club)
    made = [order.call(job.make)] if job.make else []
    say = map(form.spoken, (*order.call(job.advice, *made), *order.call(screen.say, *made)))

    def printer(out: Path | None, progress: Progress) -> list[Written]:
        printing = replace(order, given={**order.given, "out": out, "progress": progress})
        return printing.call(job.print, *made) if job.print else []

    return previewed(printer, progress, *say, table=order.call(screen.table, *made))
