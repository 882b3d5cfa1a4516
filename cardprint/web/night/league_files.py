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
from cardprint.league.files import natural
from cardprint.league.standings import require_rankable
from cardprint.night.keeping import copy_of, require_closed
from cardprint.scores.spreadsheets import SCORE_FILES
from cardprint.web.files import OUTPUT
from cardprint.web.forms import game_tabs
from cardprint.web.night import planning, ranking
from cardprint.web.night.shelf import UPLOADED, changing, files_in, name_of, uploaded
from cardprint.web.progress import begin

# The endings of a copy that was kept, and of an upload that has the name of another file.
KEPT, WAITING = ".bak", ".new"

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
    game, copy = request.args.get("game"), request.form.get("copy", "")
    back = partial(url_for, "ranking.league" if game else "planning.every_night", game=game)
    with changing:
        if path := _asked_for("remove"):
            return redirect(back(removed=name_of(_set_aside(path))), 303)
        if path := (copies(KEPT) | copies(WAITING)).get(copy):
            path = _free(path, f"{path.stem}-", path.suffix) if "beside" in request.form else path
            if path.exists():
                _set_aside(path)
            rename(OUTPUT / copy, path)
    if path and planning.printed(path):
        return begin("Bringing a night back", partial(planning.reprint, path, back()), back())
    return redirect(back(), 303)


@pages.app_template_global()
def copies(ending: str) -> dict[str, Path]:
    """The names that are like NAME.xlsx.2.bak, each with the NAME.xlsx that it would become."""
    found = sorted(OUTPUT.rglob(f"*.*.*{ending}"), key=natural)
    files = {name_of(copy): copy.with_name(Path(copy.stem).stem) for copy in found}
    return {name: path for name, path in files.items() if path.suffix.lower() in SCORE_FILES}


@pages.app_template_global()
def last_saved(name: str) -> datetime:
    return datetime.fromtimestamp((OUTPUT / name).stat().st_mtime)


def _asked_for(field: str) -> Path | None:
    return {name_of(path): path for path in files_in(OUTPUT, SCORE_FILES)}.get(request.form.get(field, ""))


def _keep(path: Path, data: bytes) -> None:
    there = {one.name.casefold(): one for one in path.parent.glob("*") if one.is_file()}
    if namesake := there.get(path.name.casefold()):
        waiting = (OUTPUT / copy for copy, original in copies(WAITING).items() if original == namesake)
        if any(one.read_bytes() == data for one in (namesake, *waiting)):
            return
        path = _free(namesake, f"{namesake.name}.", WAITING)
    write_over(path.parent, {path.name: Content(data)})


def _free(beside: Path, start: str, ending: str) -> Path:
    return next(path for n in count(2) if not (path := beside.with_name(f"{start}{n}{ending}")).exists())


def _set_aside(path: Path) -> Path:
    """What was said of the file goes with it: row 7 of a corrected sheet may be another game."""
    if path.suffix.lower() == ".xlsx":
        require_closed(path)
    leagues = {game.game: read_league(OUTPUT, game.game) for game in catalogue.games()}
    rename(path, copy := copy_of(path))
    about = re.compile(rf"(^|=)({OUTPUT}/)?{re.escape(name_of(path))}(:|$)")
    for game, league in leagues.items():
        for setting in (one for one in league.settings if about.search(str(one.value).replace("\\", "/"))):
            save_league(OUTPUT, game, read_league(OUTPUT, game).without(setting))
    return copy
