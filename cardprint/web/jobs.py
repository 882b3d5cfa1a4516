"""The form of each printing job."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardprint import api
from cardprint.web.forms import Form, Group, page_fields, rule_fields, styled
from cardprint.web.labels import game_title
from cardprint.web.printing import JOBS, Job, Order
from cardprint.web.progress import as_left, begin

pages = Blueprint("jobs", __name__, url_prefix="/print")


@pages.route("/<name>", methods=["GET", "POST"])
def job(name: str) -> ResponseReturnValue:
    chosen, club = JOBS.get(name) or abort(404), api.read_club(missing_ok=True)
    games = {game.game: game for game in api.games() if chosen.suits(game)}
    game = request.args.get("game", chosen.usual)
    if game != chosen.usual and game not in games:
        abort(404)
    groups = _groups(chosen, games.get(game), club)
    address = url_for("jobs.job", name=name, game=game)
    if request.method == "GET":
        every = {"": "All games"} if games and not chosen.usual else {}
        titles = every | {each: game_title(each) for each in games}
        tabs = [(url_for("jobs.job", name=name, game=each), title) for each, title in titles.items()]
        form = as_left(groups, chosen.main)
        return render_template("job.html", job=chosen, address=address, games=tabs, form=form)
    form = Form(groups, request.form.copy())
    title = f"{chosen.title} · {game_title(game)}" if game else chosen.title
    return begin(title, lambda progress: chosen.run(Order(game, form, styled(club, form), progress)), address)


def _groups(job: Job, game: api.GameInfo | None, club: api.Club) -> list[Group]:
    rules = [Group("House rules", rule_fields(game, club), folded=True)] if game else []
    return [
        Group("", job.fields(game)),
        *rules,
        Group("Paper, ink and large print", page_fields(club, paper_only=job.paper_only), folded=True),
    ]
