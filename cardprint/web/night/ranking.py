"""The standings of a night or a league: on the page, on the wall and on paper."""

from dataclasses import dataclass
from functools import partial
from itertools import count
from math import ceil
from pathlib import Path
from urllib.parse import urlencode

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from cardprint.clubfile.club import Club
from cardprint.clubfile.keeping import read_club
from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress
from cardprint.core.writing import Content, write_over
from cardprint.jobs import catalogue
from cardprint.jobs.night import print_standings, standings_board
from cardprint.league.files import Notice
from cardprint.league.standings import NothingToRankError, Standings, require_rankable, standings
from cardprint.scores.spreadsheets import SCORE_FILES
from cardprint.web.forms import Field, Form, Group, game_tabs, key, page_group, spelt, styled
from cardprint.web.night.shelf import UPLOADED, SavedNight, files_in, name_of, night_named, nights, uploaded
from cardprint.web.progress import as_left, begin, previewed
from cardprint.web.speaking import game_title, spoken
from cardprint.web.work import Outcome

WAYS = {"places": "Places: opponents beaten", "wins": "Wins", "score": "Total score"}
CHOICES = [
    Field("by", "Ranked by", "choice", "places", WAYS),
    Field("best", "Best games to count", "number", help="Leave it empty to count all."),
    Field(
        "same",
        "Same person",
        "lines",
        help="A pair to a line, like Jon=John. The second spelling is kept.",
    ),
    Field("count_unfinished", "Count unfinished games as they stand", "tick", False),
]
UPLOAD = Group("", [Field("upload", "Score files", "files", help="Workbooks, games or sheets of totals.")])
# The most players that one, two and three columns hold on the wall.
COLUMNS_HOLD = (10, 24, 48)

pages = Blueprint("ranking", __name__)


@dataclass(frozen=True)
class Competition:
    """One `night`, or else a league over those `files` that are ticked."""

    game: str
    club: Club
    files: dict[Path, Field]
    night: SavedNight | None = None

    @property
    def groups(self) -> list[Group]:
        return [
            *([Group("What counts", list(self.files.values()))] if self.files else []),
            Group("How it is ranked", CHOICES, folded=True),
            page_group(self.club),
        ]

    def standings(self, form: Form, progress: Progress | None = None) -> Standings:
        chosen = [path for path, tick in self.files.items() if form.ticked(tick.name)]
        if not (chosen or self.night):
            raise CardprintError("Tick the nights and files that count.")
        return standings(
            self.game,
            self.night.path if self.night else chosen,
            by=form.shown("by"),
            best=form.number("best"),
            same=form.lines("same"),
            count_unfinished=form.ticked("count_unfinished"),
            rules={} if self.night else self.club.rules_for(self.game),
            progress=progress,
        )


@pages.route("/standings/<path:name>", methods=["GET", "POST"])
def of_night(name: str) -> ResponseReturnValue:
    night = night_named(name)
    return _answer(Competition(night.book.game, read_club(missing_ok=True), {}, night), "standings")


@pages.route("/league", methods=["GET", "POST"])
def league() -> ResponseReturnValue:
    return _league(Form([UPLOAD]))


@pages.post("/league/upload")
def upload() -> ResponseReturnValue:
    """All the files are kept, or none."""
    game, _ = game_tabs(".league", catalogue.games(), request.args["game"])
    try:
        rules = read_club(missing_ok=True).rules_for(game.game)
        files = [uploaded(file) for file in request.files.getlist("upload") or [FileStorage()]]
        for name, data in files:
            require_rankable(game.game, str(name), data, rules)
        _keep(files, UPLOADED / game.game)
    except CardprintError as error:
        g.notes.clear()
        refusal = CardprintError(error.problem, "\nNo file was added.")
        return _league(Form([UPLOAD], refusal=refusal, main="upload"))
    return redirect(url_for(".league", game=game.game), 303)


def _keep(files: list[tuple[Path, bytes]], folder: Path) -> None:
    """Save each upload under a name that no other file has, unless it is there already."""
    held = {path.name.casefold(): path.is_file() and path.read_bytes() for path in folder.glob("*")}
    new = {}
    for given, data in files:
        names = (f"{given.stem}{f'-{n}' * (n > 1)}{given.suffix}" for n in count(1))
        name = next(name for name in names if held.get(name.casefold(), data) == data)
        if name.casefold() not in held:
            held[name.casefold()], new[name] = data, Content(data)
    write_over(folder, new)


def _league(adding: Form) -> ResponseReturnValue:
    found, unreadable = nights()
    game, tabs = game_tabs(
        ".league", catalogue.games(), request.args.get("game", found[0].book.game if found else "hearts")
    )
    begun = [one for one in found if one.book.game == game.game and any(t.hands for t in one.book.tables)]
    labels = {one.path: (f"{one.title} ({one.name})", not one.later_copy(begun)) for one in reversed(begun)}
    for path in files_in(UPLOADED / game.game, SCORE_FILES):
        labels.setdefault(path, (path.name, True))
    g.notes += (f"{name_of(path)} can’t be read, so it is not offered here." for path in unreadable)
    files = {
        path: Field(key("file", name_of(path)), label, "tick", on) for path, (label, on) in labels.items()
    }
    contest = Competition(game.game, read_club(missing_ok=True), files)
    return _answer(contest, "league", games=tabs, adding=adding, game_title=game_title(game.game))


def _answer(contest: Competition, template: str, **facts: object) -> ResponseReturnValue:
    """What was chosen is kept in the address, so that a reload or the wall shows the same standings."""
    night, club = contest.night, contest.club
    address = night.address(".of_night") if night else url_for(".league", game=contest.game)
    if wanted := request.form.get("then"):
        form = Form(contest.groups, request.form.copy())
        chosen = {
            name: form.shown(name)
            for name, own in form.fields.items()
            if form.shown(name) != spelt(own.default)
        }
        chosen |= {"wall": "yes"} if wanted == "wall" else {}
        address += f"{'&' if '?' in address else '?'}{urlencode(chosen)}" if chosen else ""
        return _print(contest, form, address) if wanted == "print" else redirect(address, 303)
    form = Form(contest.groups, request.args, as_left(contest.groups).refusal)
    board, notices = None, list[Notice]()
    if night or contest.files:
        try:
            table = contest.standings(form)
            board, notices = standings_board(table, style=club.style), [*table.notices]
        except CardprintError as error:
            if night and night.is_early and isinstance(error, NothingToRankError):
                notices += error.notices if any(table.hands for table in night.book.tables) else []
            else:
                form.refusal = error
    if night:
        # On a night's own page, a round needs no file's name.
        logged = {spoken(notice.problem) for notice in notices}
        g.notes[:] = (note for note in g.notes if spoken(note) not in logged)
        g.notes += (spoken(notice.problem, remedies={"round-of-file": "Round"}) for notice in notices)
    if "wall" in request.args:
        players = len(board.columns["player"]) - 1 if board else 0
        across = 1 + sum(players > most for most in COLUMNS_HOLD)
        return render_template(
            "night/wall.html",
            contest=contest,
            board=board,
            form=form,
            across=across,
            down=ceil(players / across),
        )
    return render_template(
        f"night/{template}.html",
        contest=contest,
        night=night,
        form=form,
        board=board,
        address=address,
        **facts,
    )


def _print(contest: Competition, form: Form, address: str) -> ResponseReturnValue:
    def preview(progress: Progress) -> Outcome:
        table, club = contest.standings(form, progress), styled(contest.club, form)
        return previewed(partial(print_standings, table, club=club.name, style=club.style), progress)

    return begin(f"Standings · {game_title(contest.game)}", preview, address)
