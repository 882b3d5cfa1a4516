"""Adding, replacing and removing nights and score files. Whatever is taken out is kept as a copy."""

import re
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path

from flask import Blueprint, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from cardprint.clubfile.keeping import read_club
from cardprint.core.errors import CardprintError
from cardprint.core.writing import Content, rename, write_over
from cardprint.jobs import catalogue
from cardprint.league.choices import read_league, save_league
from cardprint.league.standings import require_rankable
from cardprint.night.keeping import copy_of, require_closed
from cardprint.scores.spreadsheets import SCORE_FILES
from cardprint.web.files import OUTPUT
from cardprint.web.forms import game_tabs
from cardprint.web.night import planning, ranking
from cardprint.web.night.shelf import KEPT, UPLOADED, WAITING, changing, copies, files_in, name_of, uploaded
from cardprint.web.progress import begin

pages = Blueprint("league_files", __name__)


@pages.post("/league/upload")
def upload() -> ResponseReturnValue:
    """All the files are kept, or none. One that has another's name waits to be told what it is."""
    game = game_tabs("ranking.league", catalogue.games(), request.args["game"])[0].game
    try:
        rules = read_club(missing_ok=True).rules_for(game)
        files = [uploaded(file) for file in request.files.getlist("upload") or [FileStorage()]]
        for name, data in files:
            require_rankable(game, str(name), data, rules)
        with changing:
            if (old := _asked_for("replaces")) and old.read_bytes() not in dict(files).values():
                _set_aside(old)
            for name, data in files:
                _keep(UPLOADED / game / name, data)
    except CardprintError as error:
        g.notes.clear()
        return ranking.league(CardprintError(error.problem, "\nNo file was added."))
    return redirect(url_for("ranking.league", game=game), 303)


@pages.post("/files")
def move() -> ResponseReturnValue:
    """A file that is no longer there was moved by the first of two clicks."""
    game, listed = request.args.get("game"), copies(KEPT) | copies(WAITING)
    back = url_for("ranking.league", game=game) if game else url_for("planning.every_night")
    with changing:
        if path := _asked_for("remove"):
            _set_aside(path)
        if (copy := OUTPUT / request.form.get("beside", "")) in listed and copy.exists():
            rename(copy, _free(listed[copy], f"{listed[copy].stem}-", listed[copy].suffix))
        if (copy := OUTPUT / request.form.get("restore", "")) in listed and copy.exists():
            if (path := listed[copy]).exists():
                _set_aside(path)
            rename(copy, path)
            if planning.printed(path):
                return begin("Bringing a night back", partial(planning.reprint, path, back), back)
    return redirect(back, 303)


@pages.app_template_global()
def kept(ending: str) -> list[tuple[str, str, datetime]]:
    """Each copy's name, that of its file, and when it was saved, to know it by."""
    return [
        (name_of(copy), name_of(path), datetime.fromtimestamp(copy.stat().st_mtime))
        for copy, path in copies(ending).items()
    ]


def _asked_for(field: str) -> Path | None:
    return {name_of(path): path for path in files_in(OUTPUT, SCORE_FILES)}.get(request.form.get(field, ""))


def _keep(path: Path, data: bytes) -> None:
    there = {one.name.casefold(): one for one in path.parent.glob("*") if one.is_file()}
    if namesake := there.get(path.name.casefold()):
        waiting = (copy for copy, original in copies(WAITING).items() if original == namesake)
        if any(one.read_bytes() == data for one in (namesake, *waiting)):
            return
        path = _free(namesake, f"{namesake.name}.", WAITING)
    write_over(path.parent, {path.name: Content(data)})


def _free(beside: Path, start: str, ending: str) -> Path:
    return next(path for n in count(2) if not (path := beside.with_name(f"{start}{n}{ending}")).exists())


def _set_aside(path: Path) -> None:
    """What was said of the file goes with it: row 7 of a corrected sheet may be another game."""
    if path.suffix.lower() == ".xlsx":
        require_closed(path)
    leagues = {game.game: read_league(OUTPUT, game.game) for game in catalogue.games()}
    rename(path, copy_of(path))
    about = re.compile(rf"(^|=)({OUTPUT}/)?{re.escape(name_of(path))}(:|$)")
    for game, league in leagues.items():
        for setting in (one for one in league.settings if about.search(str(one.value).replace("\\", "/"))):
            save_league(OUTPUT, game, read_league(OUTPUT, game).without(setting))
