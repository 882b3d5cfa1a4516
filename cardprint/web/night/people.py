"""Late arrivals, early leavers, and names that come after the chart."""

import logging

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from cardprint.clubfile.opening import read_club
from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress
from cardprint.night.keeping import rename_players, replace_night
from cardprint.night.tournament import reseat
from cardprint.web.forms import Field, Form, Group, Kind, page_fields, styled
from cardprint.web.night.planning import KEEP
from cardprint.web.night.shelf import SavedNight, key, night_at, night_named, ticked, ticks
from cardprint.web.progress import as_left, begin
from cardprint.web.work import Outcome

pages = Blueprint("people", __name__)
log = logging.getLogger("cardprint")


@pages.route("/people/<path:name>", methods=["GET", "POST"])
def come_and_go(name: str) -> ResponseReturnValue:
    night, club = night_named(name), read_club(missing_ok=True)
    present = night.present(max(night.rounds))
    groups = [
        Group(
            "",
            [
                Field("arrives", "Who has arrived?", Kind.LINES, help="One to a line."),
                Field("rounds", "Rounds", Kind.NUMBER, max(night.rounds), help="In the whole night."),
            ],
        ),
        Group("Who is leaving?", ticks("leaves", present, default=False)),
        Group("Players who stay put", [KEEP], folded=True),
        Group("Paper, ink and large print", page_fields(club), folded=True),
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
