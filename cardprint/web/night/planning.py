"""The list of nights, a new one, its seating on the screen and on paper, and those who come and go."""

import logging
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from urllib.parse import quote

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardprint.clubfile.club import Club
from cardprint.clubfile.keeping import read_club
from cardprint.core.errors import CardprintError
from cardprint.core.problems import Problem, Setting
from cardprint.core.reading import read_date
from cardprint.core.work import Progress, Stopped
from cardprint.core.writing import Written
from cardprint.jobs import catalogue
from cardprint.jobs.catalogue import GameInfo
from cardprint.night.keeping import redate_night, rename_players, replace_night, reprint_night
from cardprint.night.night import by_alphabet
from cardprint.night.tournament import print_tournament, reseat, tournament
from cardprint.night.workbook import NightBook, read_night
from cardprint.web.files import OUTPUT, lying_sideways, shown
from cardprint.web.forms import (
    Field,
    Form,
    Group,
    game_tabs,
    key,
    page_group,
    rule_fields,
    styled,
    ticked,
    ticks,
)
from cardprint.web.night.shelf import name_of, night_named, nights
from cardprint.web.progress import as_left, begin, notes_left
from cardprint.web.speaking import game_title
from cardprint.web.work import Outcome

PRINTED = {
    "seating": "The chart, for the wall",
    "tables": "A card for each table",
    "pads": "Score sheets, with the names on them",
    "setup": "How to stack the set deals",
}
KEEP = Field("keep", "Players kept at one table", "lines", help="One to a line. Ann=2 keeps Ann at table 2.")

pages = Blueprint("planning", __name__)
log = logging.getLogger("cardprint")


@pages.get("")
def every_night() -> ResponseReturnValue:
    found, unreadable = nights()
    notes_left()
    return render_template("night/list.html", nights=found, unreadable=unreadable)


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
        names = [*ticked(form, "member", list(club.names)), *form.names("names")]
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
    g.notes += (f"This night has another workbook: {twin}." for twin in night.twins(nights()[0]))
    return render_template("night/seating.html", night=night)


@pages.route("/pages/<path:name>", methods=["GET", "POST"])
def to_print(name: str) -> ResponseReturnValue:
    night = night_named(name)
    if request.method == "POST":
        return begin("Making the pages afresh", partial(reprint, night.path, request.path), request.path)
    notes_left()
    paths = printed(night.path)
    # A damaged file is listed without pages.
    files = [replace(shown(Written(at, len(lying_sideways(at)) or None)), what=paths[at]) for at in paths]
    return render_template("night/pages.html", night=night, files=files)


def printed(workbook: Path) -> dict[Path, str]:
    stem = workbook.stem.removesuffix("-scores")
    paths = {workbook.with_name(f"{stem}-{part}.pdf"): words for part, words in PRINTED.items()}
    return {path: words for path, words in paths.items() if path.is_file()}


def reprint(workbook: Path, then: str, progress: Progress) -> Outcome:
    club = read_club(missing_ok=True)
    try:
        reprint_night(workbook, club=club.name, style=club.style, progress=progress)
    except (Stopped, CardprintError) as why:
        reason = "You stopped it there." if isinstance(why, Stopped) else why.problem
        log.warning(Problem("The workbook is saved, but its pages to print are the old ones. ", reason))
    return Outcome(go_to=then)


def _groups(game: GameInfo, club: Club) -> list[Group]:
    members = ticks("member", list(club.names), default=True)
    how_long = "to play to the target" if "scores" in game.offers else "for a hand for each set deal"
    terms = [
        Field(
            "names",
            "Guests" if members else "Names",
            "lines",
            help="One to a line, or all on one with commas.",
        ),
        Field("date", "Date", "date", date.today()),
        Field("rounds", "Rounds", "number", 3, help="A round is one game at each table."),
        Field("hands", "Hands a game", "number", help=f"Leave it empty {how_long}."),
        Field(
            "deals",
            "Set deals a round",
            "number",
            1,
            help="Every table plays the same cards in these hands. With 0, the tables shuffle.",
        ),
    ]
    numbers = Field(
        "players", "Number of players", "number", help="For a chart of numbers, if you have no names yet."
    )
    return [
        *([Group("Who is here?", members)] if members else []),
        Group("", terms),
        Group("Players who stay put, or have no names yet", [KEEP, numbers], folded=True),
        Group("House rules", rule_fields(game, club), folded=True),
        page_group(club),
    ]


@pages.route("/people/<path:name>", methods=["GET", "POST"])
def come_and_go(name: str) -> ResponseReturnValue:
    night = night_named(name)
    club = read_club(missing_ok=True).overridden(**night.book.night.style)
    present = sorted(night.book.seats(max(night.book.rounds)), key=by_alphabet)
    groups = [
        Group(
            "",
            [
                Field(
                    "arrives", "Who has arrived?", "lines", help="One to a line, or all on one with commas."
                ),
                Field("rounds", "Rounds", "number", max(night.book.rounds), help="In the whole night."),
            ],
        ),
        Group("Who is leaving?", ticks("leaves", present, default=False)),
        Group("Players who stay put", [KEEP], folded=True),
        page_group(club),
    ]
    if request.method == "GET":
        return render_template("night/people.html", night=night, form=as_left(groups))
    form, seating = Form(groups, request.form.copy()), night.address("planning.seating")

    def seat_again(progress: Progress) -> Outcome:
        sittings = reseat(
            night.book.game,
            night.path,
            arrives=form.names("arrives"),
            leaves=ticked(form, "leaves", present),
            rounds=form.count("rounds"),
            keep=form.lines("keep"),
            progress=progress,
        )
        style = styled(club, form).style
        *_, copy = replace_night(night.path, sittings, club=club.name, style=style, progress=progress)
        _tell(night.book, read_night(night.path))
        log.info(
            "Print the new pages. Every score is kept, and so is the old workbook, as %s.", copy.path.name
        )
        return Outcome(go_to=seating)

    return begin("Seating the rounds still to play", seat_again, request.path)


@pages.route("/names/<path:name>", methods=["GET", "POST"])
def names(name: str) -> ResponseReturnValue:
    night = night_named(name)
    players = [Field(key("name", old), old) for old in night.book.players]
    groups = [Group("", [Field("date", "Date", "date", night.book.date)]), Group("Names", players)]
    if request.method == "GET":
        return render_template("night/names.html", night=night, form=as_left(groups))
    form, seating = Form(groups, request.form.copy()), night.address(".seating")

    def mend(progress: Progress) -> Outcome:
        day = read_date(typed, Setting("date")) if (typed := form.text("date")) else None
        rename_players(night.path, {old: form.shown(key("name", old)) for old in night.book.players})
        if day:
            redate_night(night.path, day)
        return reprint(night.path, seating, progress)

    return begin("Saving the names and the date", mend, request.path)


def _tell(before: NightBook, after: NightBook) -> None:
    """Seating has named those who change table. This adds those who come and go, and new byes."""
    for round_ in sorted({*before.rounds} & {*after.rounds}):
        was, now = before.seats(round_), after.seats(round_)
        news = [f"{name} plays at table {now[name]}" for name in now if now[name] and not was.get(name)]
        news += (f"{name} has a bye" for name in now if not now[name] and was.get(name) != 0)
        news += (f"{name} has left" for name in was if name not in now)
        if news:
            log.info("Round %d: %s.", round_, "; ".join(news))
