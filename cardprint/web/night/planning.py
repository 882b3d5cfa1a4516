"""The list of nights, a new one, its seating on the screen and on paper, and those who come and go."""

import logging
from dataclasses import replace
from datetime import date
from urllib.parse import quote

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardprint.clubfile.club import Club
from cardprint.clubfile.keeping import read_club
from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress
from cardprint.core.writing import Written
from cardprint.jobs import catalogue
from cardprint.jobs.catalogue import GameInfo
from cardprint.night.keeping import rename_players, replace_night
from cardprint.night.tournament import print_tournament, reseat, tournament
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
from cardprint.web.night.shelf import SavedNight, name_of, night_at, night_named, nights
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
    copies = {night.name: night.later_copy(found) for night in found}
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
    if copy := night.later_copy(nights()[0]):
        g.notes.append(f"Another workbook of this night was saved more recently: {copy.name}.")
    return render_template("night/seating.html", night=night)


@pages.get("/pages/<path:name>")
def to_print(name: str) -> ResponseReturnValue:
    night = night_named(name)
    stem = night.path.stem.removesuffix("-scores")
    paths = {night.path.with_name(f"{stem}-{part}.pdf"): words for part, words in PRINTED.items()}
    # A damaged file is listed without pages.
    there = [Written(path, len(lying_sideways(path)) or None) for path in paths if path.is_file()]
    files = [replace(shown(file), what=paths[file.path]) for file in there]
    return render_template("night/pages.html", night=night, files=files)


def _groups(game: GameInfo, club: Club) -> list[Group]:
    members = ticks("member", list(club.names), default=True)
    how_long = "to play to the target" if "scores" in game.offers else "for a hand for each set deal"
    terms = [
        Field("names", "Guests" if members else "Names", "lines", help="One to a line."),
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
    night, club = night_named(name), read_club(missing_ok=True)
    present = night.present(max(night.rounds))
    groups = [
        Group(
            "",
            [
                Field("arrives", "Who has arrived?", "lines", help="One to a line."),
                Field("rounds", "Rounds", "number", max(night.rounds), help="In the whole night."),
            ],
        ),
        Group("Who is leaving?", ticks("leaves", present, default=False)),
        Group("Players who stay put", [KEEP], folded=True),
        page_group(club),
    ]
    if request.method == "GET":
        return render_template(
            "night/people.html", night=night, form=as_left(groups), to_play=_to_play(night)
        )
    form, seating = Form(groups, request.form.copy()), night.address("planning.seating")

    def seat_again(progress: Progress) -> Outcome:
        rounds, before = form.count("rounds"), night_at(night.path)
        if not _to_play(before) and rounds == max(before.rounds):
            fault = f"Every round has scores, so nothing is left to seat. To play on, make this {rounds + 1}."
            raise CardprintError(fault, parameter="rounds")
        sittings = reseat(
            night.book.game,
            night.path,
            arrives=form.lines("arrives"),
            leaves=ticked(form, "leaves", present),
            rounds=rounds,
            keep=form.lines("keep"),
            progress=progress,
        )
        style = styled(club, form).style
        *_, copy = replace_night(night.path, sittings, club=club.name, style=style, progress=progress)
        _tell(before, night_at(night.path))
        log.info(
            "Print the new pages. Every score is kept, and so is the old workbook, as %s.", copy.path.name
        )
        return Outcome(go_to=seating)

    return begin("Seating the rounds still to play", seat_again, request.path)


@pages.route("/names/<path:name>", methods=["GET", "POST"])
def names(name: str) -> ResponseReturnValue:
    night = night_named(name)
    form = Form([Group("", [Field(key("name", old), old) for old in night.players])], request.form)
    if request.method == "POST":
        try:
            rename_players(night.path, {old: form.shown(key("name", old)) for old in night.players})
            return redirect(night.address("planning.seating"), 303)
        except CardprintError as error:
            form.refusal = error
    return render_template("night/names.html", night=night, form=form)


def _to_play(night: SavedNight) -> list[int]:
    return [round_ for round_, tables in night.rounds.items() if not any(table.hands for table in tables)]


def _tell(before: SavedNight, after: SavedNight) -> None:
    """Seating has named those who change table. This adds those who come and go, and a round with no move."""
    for round_ in (round_ for round_ in _to_play(after) if round_ in before.rounds):
        was, now = (
            {name: t.table for t in night.rounds[round_] for name in t.players} for night in (before, after)
        )
        there = before.present(round_), after.present(round_)
        news = [f"{name} plays at table {now[name]}" for name in now if name not in was]
        news += (
            f"{name} has a bye"
            for name in there[1]
            if name not in now and (name in was or name not in there[0])
        )
        news += (f"{name} has left" for name in there[0] if name not in there[1])
        news += [] if any(was.get(name, now[name]) != now[name] for name in now) else ["nobody changes table"]
        if news:
            log.info("Round %d: %s.", round_, "; ".join(news))
