"""Finding a folder's club file, and starting one, with the file to double-click that opens its page."""

import datetime
import logging
import os
import shlex
import sys
from contextlib import suppress
from importlib.resources import files
from pathlib import Path, PurePath
from string import Template

from cardprint.clubfile.club import (
    CLUB_FILE,
    MOST_MEGABYTES,
    TEMPLATE_FOLDER,
    Club,
    misnamed_copy,
    templates_in,
)
from cardprint.core.errors import CardprintError
from cardprint.core.problems import OtherJob, Problem
from cardprint.core.reading import read_text
from cardprint.core.writing import Content, Written, write_over
from cardprint.deals.dealing import coming_monday

NAME = "Open cardprint"
# With -P, nothing in the club's folder is taken for a Python module.
SERVE = "-P -m cardprint serve"

WINDOWS = """\
@echo off
rem Double-click this file to open your club's page.
setlocal DisableDelayedExpansion
chcp 65001 >nul
pushd "%~dp0" && "{python}" {serve}
if errorlevel 1 pause
"""
UNIX = """\
#!/bin/sh
# Double-click this file to open your club's page.
cd -- "$(dirname -- "$0")" || exit
{window}{python} {serve} "$@"
status=$?
# 130 is Ctrl-C.
if [ $status -ne 0 ] && [ $status -ne 130 ]; then
  echo "cardprint has stopped. Press Enter to close this window."
  read -r _
fi
exit $status
"""
WINDOW = f"""\
# A file manager may give it no window, and closing the window is the way to stop.
if [ ! -t 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ $# -eq 0 ]; then
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "konsole -e" "xterm -e"; do
    command -v "${{terminal% *}}" >/dev/null && exec $terminal sh "./{NAME}.sh"
  done
fi
"""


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
        from cardprint.clubfile.reading import Reader

        return Reader(Path(path), read_text(Path(path), MOST_MEGABYTES)).club()
    if not missing_ok:
        remedy = Problem("To make one, run: ", OtherJob("init"), kind="no-club")
        raise CardprintError(f"There is no club file {path}. ", remedy)
    return Club().overridden(templates=templates_in(Path(path).parent))


def launcher_for(platform: str, python: PurePath, folder: PurePath) -> tuple[str, bytes]:
    """The launcher's name and contents. A Python that is installed inside the folder moves with it."""
    if python.is_relative_to(folder):
        python = python.relative_to(folder)
    if platform == "win32":
        script = WINDOWS.format(python=str(python).replace("%", "%%"), serve=SERVE)
        return f"{NAME}.bat", script.replace("\n", "\r\n").encode()
    ending, window = (".command", "") if platform == "darwin" else (".sh", WINDOW)
    program = shlex.quote(str(python) if python.is_absolute() else f"./{python}")
    return f"{NAME}{ending}", os.fsencode(UNIX.format(window=window, python=program, serve=SERVE))
