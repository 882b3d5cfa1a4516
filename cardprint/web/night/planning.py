"""The list of nights, a new one, and its seating on the screen and on paper."""

from dataclasses import replace
from datetime import date
from urllib.parse import quote

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardprint.clubfile.club import Club
from cardprint.clubfile.opening import read_club
from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress
from cardprint.jobs import catalogue
from cardprint.jobs.catalogue import GameInfo
from cardprint.night.tournament import print_tournament, tournament
from cardprint.web.files import OUTPUT, shown_pdf
from cardprint.web.forms import Field, Form, Group, Kind, page_fields, rule_fields, styled
from cardprint.web.labels import game_title
from cardprint.web.night.shelf import game_tabs, later_copy, name_of, night_named, nights, ticked, ticks
from cardprint.web.progress import as_left, begin, notes_left
from cardprint.web.work import Outcome

PRINTED = {
    "seating": "The chart, for the wall",
    "tables": "A card for each table",
    "pads": "Score sheets, with the names on them",
    "setup": "How to stack the set deals",
}
KEEP = Field(
    "keep", "Players kept at one table", Kind.LINES, help="One to a line. Ann=2 keeps Ann at table 2."
)

pages = Blueprint("planning", __name__)


@pages.get("")
def every_night() -> ResponseReturnValue:
    found, unreadable = nights()
    copies = {night.name: later_copy(night, found) for night in found}
    return render_template("night/list.html", nights=found, copies=copies, unreadable=unreadable)


@pages.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    club, at_tables = read_club(missing_ok=True), [game for game in catalogue.games() if game.max_players > 1]
    game, tabs = game_tabs(".new", at_tables, request.args.get("game", "hearts"))
    groups, address = _groups(game, club), url_for(".new", game=game.game)
    if request.method == "GET":
        return render_template("night/new.html", form=as_left(groups), games=tabs, address=address)
    # The work is done outside any request, where url_for can't be used.
    form, seating = Form(groups, request.form.copy()), url_for(".seating", name="")

    def seat(progress: Progress) -> Outcome:
        names = [*ticked(form, "member", list(club.names)), *form.lines("names")]
        if not (players := form.number("players")) and len(names) < game.min_players:
            fault = f"{game_title(game.game)} needs at least {game.min_players} players, not {len(names)}."
            raise CardprintError(fault, parameter="names")
        sittings = tournament(
            game.game,
            names,
            players=players,
            rounds=form.count("rounds"),
            hands=form.number("hands"),
            deals=form.count("deals"),
            keep=form.lines("keep"),
            date=form.text("date"),
            rules=club.rules_for(game.game, form.rules()),
            progress=progress,
        )
        style = styled(club, form).style
        files = print_tournament(sittings, out=OUTPUT, club=club.name, style=style, progress=progress)
        workbook = next(file.path for file in files if file.path.suffix == ".xlsx")
        return Outcome(go_to=seating + quote(name_of(workbook)))

    return begin(f"A new night · {game_title(game.game)}", seat, address)


@pages.get("/seating/<path:name>")
def seating(name: str) -> ResponseReturnValue:
    night = night_named(name)
    notes_left()
    if copy := later_copy(night, nights()[0]):
        g.notes.append(f"Another workbook of this night was saved more recently: {copy.name}.")
    return render_template("night/seating.html", night=night)


@pages.get("/pages/<path:name>")
def to_print(name: str) -> ResponseReturnValue:
    night = night_named(name)
    stem = night.path.stem.removesuffix("-scores")
    paths = {night.path.with_name(f"{stem}-{part}.pdf"): words for part, words in PRINTED.items()}
    files = [replace(shown_pdf(path), what=words) for path, words in paths.items() if path.is_file()]
    return render_template("night/pages.html", night=night, files=files)


def _groups(game: GameInfo, club: Club) -> list[Group]:
    members = ticks("member", list(club.names), default=True)
    how_long = "to play to the target" if "scores" in game.offers else "for a hand for each set deal"
    terms = [
        Field("names", "Guests" if members else "Names", Kind.LINES, help="One to a line."),
        Field("date", "Date", Kind.DATE, date.today()),
        Field("rounds", "Rounds", Kind.NUMBER, 3, help="A round is one game at each table."),
        Field("hands", "Hands a game", Kind.NUMBER, help=f"Leave it empty {how_long}."),
        Field(
            "deals",
            "Set deals a round",
            Kind.NUMBER,
            1,
            help="Every table plays the same cards in these hands. With 0, the tables shuffle.",
        ),
    ]
    numbers = Field(
        "players", "Number of players", Kind.NUMBER, help="For a chart of numbers, if you have no names yet."
    )
    return [
        *([Group("Who is here?", members)] if members else []),
        Group("", terms),
        Group("Players who stay put, or have no names yet", [KEEP, numbers], folded=True),
        Group("House rules", rule_fields(game, club), folded=True),
        Group("Paper, ink and large print", page_fields(club), folded=True),
    ]
