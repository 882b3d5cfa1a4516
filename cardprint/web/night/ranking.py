"""Standings and their questions, for a night or for the league: the output folder and its league.toml."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from os.path import relpath

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardprint.clubfile.keeping import read_club
from cardprint.core.errors import CardprintError
from cardprint.core.problems import Setting
from cardprint.core.work import Progress
from cardprint.jobs import catalogue
from cardprint.jobs.night import print_standings, standings_board
from cardprint.league.choices import League, read_league, save_league
from cardprint.league.standings import NothingToRankError, Standings, standings
from cardprint.scores.spreadsheets import SCORE_FILES
from cardprint.web.files import OUTPUT
from cardprint.web.forms import Field, Form, Group, game_tabs, page_group, styled
from cardprint.web.night.shelf import UPLOADED, SavedNight, changing, files_in, name_of, night_named, nights
from cardprint.web.progress import as_left, begin, notes_left, previewed
from cardprint.web.speaking import game_title, spoken
from cardprint.web.work import Outcome

WAYS = {
    "places": "Places: opponents beaten",
    "average": "Places, averaged over the games played",
    "wins": "Wins",
    "score": "Total score",
}
SAME = Field("same", "Same person", "lines", help="A pair to a line, like Bob=Robert. The second is kept.")
# The most players that one, two and three columns hold on the wall.
COLUMNS_HOLD = (10, 24, 48)

pages = Blueprint("ranking", __name__)


@pages.route("/standings/<path:name>", methods=["GET", "POST"])
def of_night(name: str) -> ResponseReturnValue:
    night = night_named(name)
    return _standings(night.book.game, night, [night])


@pages.route("/league", methods=["GET", "POST"])
def league(upload_refused: CardprintError | None = None) -> ResponseReturnValue:
    found, _ = nights()
    chosen = request.args.get("game", found[0].book.game if found else "hearts")
    game, tabs = game_tabs("ranking.league", catalogue.games(), chosen)
    own = (one.name for one in reversed(found) if one.book.game == game.game)
    files = {name: name for name in (*own, *map(name_of, files_in(UPLOADED / game.game, SCORE_FILES)))}
    fields = [
        Field("upload", "Score files", "files", help="Workbooks, games or sheets of totals."),
        Field("replaces", "In place of", "choice", "", {"": "Nothing: these are more games", **files}),
    ]
    adding = Form([Group("", fields)], request.form, upload_refused, main="upload")
    return _standings(game.game, None, found, games=tabs, adding=adding, files=files)


def _standings(
    game: str, night: SavedNight | None, found: list[SavedNight], **facts: object
) -> ResponseReturnValue:
    club = read_club(missing_ok=True).overridden(**night.book.night.style if night else {})
    kept = read_league(OUTPUT, game)
    rank = partial(standings, game, night.path, league=OUTPUT) if night else partial(standings, game, OUTPUT)
    rank = partial(rank, members=club.names, rules={} if night else club.rules_for(game))
    address = night.address(".of_night") if night else url_for("ranking.league", game=game)
    form = as_left([_choices(kept, of_night=bool(night)), page_group(club)])
    notes_left()

    def preview(progress: Progress) -> Outcome:
        table, style = rank(progress=progress), styled(club, form).style
        return previewed(partial(print_standings, table, club=club.name, style=style), progress)

    if wanted := request.form.get("then"):
        form = Form(form.groups, request.form.copy())
        try:
            # Ranking by them is what finds a misspelt name.
            for fault in _ranked(partial(rank, same=same), night)[1] if (same := form.lines("same")) else ():
                if fault.parameter == "same":
                    raise fault
            _keep(game, form)
            if wanted == "print":
                return begin(f"Standings · {game_title(game)}", preview, address)
            return redirect(address + f"{'?' if night else '&'}wall" * (wanted == "wall"), 303)
        except CardprintError as error:
            form.refusal = error
    table, faults = _ranked(rank, night) if OUTPUT.is_dir() else (None, ())
    players = len(table.placings) if table else 0
    across = 1 + sum(players > most for most in COLUMNS_HOLD)
    facts |= {"game": game, "club": club, "league": kept, "night": night, "address": address, "form": form}
    return render_template(
        f"night/{'wall' if 'wall' in request.args else 'standings' if night else 'league'}.html",
        board=table and standings_board(table, style=club.style),
        counted=[relpath(one.path, OUTPUT).replace("\\", "/") for one in table.evenings] if table else [],
        faults=faults,
        nights={one.name: one for one in found},
        across=across,
        down=ceil(players / across),
        **facts,
    )


def _choices(kept: League, *, of_night: bool) -> Group:
    fields = [
        Field("by", "Ranked by", "choice", kept.by, WAYS),
        Field("count_unfinished", "Count unfinished games as they stand", "tick", kept.count_unfinished),
    ]
    best = Field("best", "Best games to count", "number", kept.best, help="Leave it empty to count all.")
    title = "How it is ranked, here and in the league" if of_night else "How it is ranked"
    return Group(title, fields if of_night else [*fields, best, SAME], folded=True)


def _keep(game: str, form: Form) -> None:
    """Save an answer that was picked or taken back, or else the form's choices."""
    setting = Setting(form.shown("setting"), form.typed.get("value"))
    with changing:
        before = kept = read_league(OUTPUT, game)
        if form.ticked("undo"):
            kept = kept.without(setting) if setting in kept.settings else kept
        elif setting.name:
            kept = kept.given(setting, form.shown("words"), form.shown("file"))
        else:
            kept = replace(kept, by=form.shown("by"), count_unfinished=form.ticked("count_unfinished"))
            kept = replace(kept, best=form.number("best")) if "best" in form.fields else kept
            for pair in form.lines("same"):
                kept = kept.given(Setting("same", pair))
        if kept != before:
            save_league(OUTPUT, game, kept)


def _ranked(
    rank: Callable[[], Standings], night: SavedNight | None
) -> tuple[Standings | None, Sequence[CardprintError]]:
    """The standings, or else the faults and questions that are in their way."""
    try:
        notices = (table := rank()).notices
    except NothingToRankError as error:
        table, notices = None, (*error.notices,)
    except CardprintError as error:
        return None, error.faults or [error]
    # On a night's own page, a round needs no file's name, and having no games yet is no news.
    remedies, logged = {"round-of-file": "Round"} if night else {}, {spoken(one.problem) for one in notices}
    news = (one for one in notices if one.is_news and not (night and one.kind == "skipped"))
    g.notes[:] = (note for note in g.notes if note not in logged)
    g.notes += (spoken(one.problem, {}, remedies) for one in news)
    return table, ()
