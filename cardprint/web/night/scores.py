"""Scores: typed into a table's grid, or taken from a workbook that was filled in elsewhere."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from cardprint.core.errors import CardprintError
from cardprint.core.problems import Problem
from cardprint.night.keeping import MOST_HANDS, Refusal, TypedHand, enter_scores
from cardprint.night.table import TableScores
from cardprint.night.workbook import NightBook, open_workbook
from cardprint.web.forms import Field, Form, Group
from cardprint.web.night.shelf import SavedNight, night_at, night_named, uploaded
from cardprint.web.speaking import spoken

# An open-ended game shows a few empty hands, and has more ready for the script to show.
HANDS_AHEAD, HANDS_READY = 4, 30
UPLOAD = [
    Field("upload", "Filled-in workbook", "file"),
    Field("replace", "Where a hand differs, take the uploaded one", "tick", False),
]

pages = Blueprint("scores", __name__)


@dataclass(frozen=True)
class GridHand:
    """A hand in the grid. Its `cells` differ from what the typist `saw` only if they could not be saved."""

    number: int
    cells: tuple[str, ...]
    saw: tuple[str, ...]
    scores: tuple[int, ...] = ()
    fault: str | Problem = ""
    doubt: str = ""
    clash: tuple[str, ...] = ()  # what the workbook has instead
    is_shown: bool = True
    blanks: tuple[int, ...] = ()  # which of the cells for figures are empty


@pages.route("/scores/<path:name>", methods=["GET", "POST"])
def grid(name: str) -> ResponseReturnValue:
    night = night_named(name)
    where = request.args.get("round", 0, int), request.args.get("table", 0, int)
    typed = list(_typed(*where)) if request.method == "POST" else []
    table = night.book.table(*where)
    if table is None or any(hand.players != table.players for hand in typed):
        if typed:
            raise CardprintError(
                "This table has other players now, so these scores were not saved. They are still in the "
                "grid: note them down, and then reload it."
            )
        return redirect(night.address(".grid", night.in_play or night.book.tables[-1]), 303)
    unsaved, trouble = {}, None
    if typed:
        try:
            unsaved = enter_scores(night.path, typed)
        except CardprintError as error:
            unsaved, trouble = {hand: Refusal("") for hand in typed if hand.cells != hand.saw}, error
        night = night_at(night.path)
        table = night.book.table(*where) or table
    following = _following(night, table)
    if request.form.get("then") and not (unsaved or trouble):
        return redirect(
            night.address(".grid", following) if following else night.address("ranking.of_night"), 303
        )
    lines = list(_lines(night.book, table, unsaved))
    return render_template(
        "night/scores.html", night=night, table=table, lines=lines, following=following, trouble=trouble
    )


@pages.route("/workbook/<path:name>", methods=["GET", "POST"])
def workbook(name: str) -> ResponseReturnValue:
    night, form, taken = night_named(name), Form([Group("", UPLOAD)], request.form, main="upload"), None
    left: list[str] = []
    if request.method == "POST":
        try:
            hands = list(_differing(night, _uploaded(night), replacing=form.ticked("replace")))
            refused = enter_scores(night.path, hands)
            taken = len(hands) - len(refused)
            left = [
                f"Round {hand.round}, table {hand.table}, hand {hand.hand}: the upload has "
                f"{', '.join(cell or 'blank' for cell in hand.cells)}. {spoken(why.problem)}"
                for hand, why in refused.items()
            ]
        except CardprintError as error:
            form.refusal = error
    return render_template("night/workbook.html", night=night, form=form, taken=taken, left=left)


def _following(night: SavedNight, table: TableScores) -> TableScores | None:
    """The next table of the round that is still playing, or else the next round's first."""
    waiting = (one for one in night.book.tables if not one.winners and one is not table)
    return min(
        (one for one in waiting if one.round >= table.round),
        key=lambda one: (one.round, one.table < table.table and one.round == table.round, one.table),
        default=None,
    )


def _typed(round_: int, table: int) -> Iterator[TypedHand]:
    form = request.form
    for number in range(1, MOST_HANDS + 1):
        if cells := tuple(cell.strip() for cell in form.getlist(f"hand-{number}")):
            # The buttons that settle a clash carry what the workbook had.
            saw = _texts(form.get(f"mine-{number}") or form[f"saw-{number}"])
            cells = saw if f"theirs-{number}" in form else cells
            yield TypedHand(round_, table, _texts(form["players"]), number, cells, saw)


def _texts(listed: str) -> tuple[str, ...]:
    try:
        return tuple(map(str, json.loads(listed)))
    except (ValueError, TypeError):
        abort(400)


def _lines(book: NightBook, table: TableScores, unsaved: dict[TypedHand, Refusal]) -> Iterator[GridHand]:
    blank = ("",) * len(table.players) * len(book.columns)
    figures = [at for at in range(len(blank)) if at % len(book.columns) < book.night.counts]
    lines = {
        number: GridHand(number, hand.cells, hand.cells, hand.scores, hand.problem or "", hand.doubt)
        for number, hand in enumerate(table.hands, 1)
    }
    for hand, (fault, is_clash) in unsaved.items():
        saved = lines[hand.hand].cells if hand.hand in lines else blank
        lines[hand.hand] = GridHand(
            hand.hand, hand.cells, hand.saw, fault=fault, clash=saved if is_clash else ()
        )
    last = max(lines, default=0)
    shown = max(last, book.hands or (last if table.winners else last + HANDS_AHEAD))
    for number in range(1, min(MOST_HANDS, shown if book.hands else last + HANDS_READY) + 1):
        line = lines.get(number, GridHand(number, blank, blank))
        blanks = (at for at in figures if not line.cells[at])
        yield replace(line, is_shown=number <= shown, blanks=tuple(blanks))


def _uploaded(night: SavedNight) -> NightBook:
    path, data = uploaded(request.files.get("upload") or FileStorage())
    book = open_workbook(path, night.book.game, night.book.rules, data)
    # A CSV copy doesn't say which night it is, and is known by its seating alone.
    if book.game != night.book.game or book.night.identity not in ("", night.book.night.identity):
        raise CardprintError(f"{path.name} is another night’s workbook. To rank it, add it to the league.")
    return book


def _differing(night: SavedNight, upload: NightBook, *, replacing: bool) -> Iterator[TypedHand]:
    for table in upload.tables:
        ours = night.book.table(table.round, table.table)
        saved = {number: hand.cells for number, hand in enumerate(ours.hands if ours else (), 1)}
        for number, hand in enumerate(table.hands, 1):
            if any(hand.cells) and hand.cells != saved.get(number):
                saw = saved.get(number, ()) if replacing else ()
                yield TypedHand(table.round, table.table, table.players, number, hand.cells, saw)
