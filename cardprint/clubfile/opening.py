"""The club file."""

import datetime
import logging
import os
import sys
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from string import Template

from cardprint.clubfile.club import CLUB_FILE, TEMPLATE_FOLDER, Club, misnamed_copy, templates_in
from cardprint.clubfile.launcher import launcher_for
from cardprint.core.errors import CardprintError
from cardprint.core.problems import OtherJob, Problem
from cardprint.core.writing import Content, Written, write_over
from cardprint.deals.dealing import coming_monday


def init(
    folder: Path | str = ".", *, templates: bool = False, children: bool = False, launcher: bool = False
) -> list[Written]:
    """Write a club file to edit and, if asked, a copy of the templates and a file to double-click.

    No file is ever overwritten."""
    from cardprint.handouts.templates import BUILT_IN, template_files

    wanted = {CLUB_FILE: starter("children" if children else "adults").encode()}
    for name in template_files(BUILT_IN) if templates else ():
        wanted[f"{TEMPLATE_FOLDER}/{name}"] = (BUILT_IN / name).read_bytes()
    opener, script = launcher_for(sys.platform, Path(sys.executable), Path(folder).absolute())
    if launcher:
        wanted[opener] = script
    new = {name: Content(data) for name, data in wanted.items() if not os.path.lexists(Path(folder) / name)}
    if not new:
        there = Path(folder) / (TEMPLATE_FOLDER if templates else opener if launcher else CLUB_FILE)
        raise CardprintError(
            f"{there} is already there, and was left as it is. Rename it if you want a fresh one."
        )
    written = write_over(Path(folder), new)
    if opener in new:
        # A memory stick may have no permissions to set.
        with suppress(OSError):
            Path(folder, opener).chmod(0o755)
    return written


def starter(audience: str) -> str:
    starters, monday = files("cardprint.clubfile") / "starters", coming_monday(datetime.date.today())
    settings, programme = ((starters / f"{name}.toml").read_text("utf-8") for name in ("club", audience))
    skip = monday + datetime.timedelta(weeks=7)
    return Template(settings).substitute(starts=monday, skip=skip, programme=programme)


def read_club(path: Path | str = CLUB_FILE, *, missing_ok: bool = False) -> Club:
    """A club file's choices. With `missing_ok`, a folder without one gives the defaults and its templates."""
    if misnamed := misnamed_copy(Path(path)):
        if not (missing_ok or Path(path).exists()):
            raise CardprintError(f"There is no club file {path}. {misnamed}")
        logging.getLogger("cardprint").warning("%s", misnamed)
    if Path(path).exists():
        from cardprint.clubfile.reading import read_club_file

        return read_club_file(Path(path))
    if not missing_ok:
        remedy = Problem("To make one, run: ", OtherJob("init"), kind="no-club")
        raise CardprintError(f"There is no club file {path}. ", remedy)
    return Club().overridden(templates=templates_in(Path(path).parent))
