"""The club file on disk: starting one, with the file to double-click, and opening and changing it.

A change is checked first, written whole, and never saved over somebody else's."""

import codecs
import datetime
import logging
import os
import re
import shlex
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from itertools import chain
from pathlib import Path, PurePath
from string import Template
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from cardprint.clubfile.club import CLUB_FILE, TEMPLATE_FOLDER, Club, templates_in
from cardprint.core.errors import CardprintError
from cardprint.core.problems import OtherJob, Problem
from cardprint.core.reading import MEGABYTE, decode, read_bytes, read_text
from cardprint.core.writing import Content, Written, has_room, numbered, write_over
from cardprint.deals.dealing import coming_monday
from cardprint.handouts.printing import check_printing
from cardprint.page.style import Style

NAME = "Open cardprint"
MOST_MEGABYTES = 1
MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
BOARDS = {"adults": {"top": 13, "rows": 6}, "children": {"top": 7, "rows": 4}}
_saving = Lock()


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
    monday = coming_monday(datetime.date.today())
    settings, programme = _starter_file("club.toml"), _starter_file(f"{audience}.toml")
    skip = monday + datetime.timedelta(weeks=7)
    return Template(settings).substitute(starts=monday, skip=skip, programme=programme, **BOARDS[audience])


def _starter_file(name: str) -> str:
    return (files("cardprint.clubfile") / "starters" / name).read_text("utf-8")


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


def misnamed_copy(path: Path) -> str | None:
    """What to say if an editor saved the club file with an ending of its own, which folders may hide."""
    for ending in (".txt", ".rtf", ".docx"):
        if (copy := Path(f"{path}{ending}")).is_file():
            return (
                f"{copy} is not used, because of the {ending} on its name, which your computer may hide. "
                f'To use it, save it as plain text named "{path.name}". In Notepad, type the quotes too.'
            )
    return None


def launcher_for(platform: str, python: PurePath, folder: PurePath) -> tuple[str, bytes]:
    """The launcher's name and contents. A Python that is installed inside the folder moves with it.

    It runs Python with -P, so that nothing in the club's folder is taken for a module."""
    if python.is_relative_to(folder):
        python = python.relative_to(folder)
    if platform == "win32":
        script = _starter_file("launcher.bat").format(python=str(python).replace("%", "%%"))
        return f"{NAME}.bat", script.replace("\n", "\r\n").encode()
    ending, window = (".command", "") if platform == "darwin" else (".sh", _starter_file("window.sh"))
    program = shlex.quote(str(python) if python.is_absolute() else f"./{python}")
    return f"{NAME}{ending}", os.fsencode(_starter_file("launcher.sh").format(window=window, python=program))


@dataclass(frozen=True)
class ClubFile:
    """The file as it was when it was opened, mistakes and all. Any change gives it another `version`."""

    path: Path
    text: str
    version: str

    @property
    def settings(self) -> dict[str, Any]:
        from cardprint.clubfile.editing import settings_of
        from cardprint.clubfile.reading import Reader

        return settings_of(Reader(self.path, self.text))


def open_club(path: Path | str = CLUB_FILE) -> ClubFile:
    """A club file, for `save_club` to change."""
    data = read_bytes(Path(path), MOST_MEGABYTES)
    return ClubFile(Path(path), decode(data, str(path)), sha256(data).hexdigest())


def save_club(changes: Mapping[str, Any] | str, path: Path | str = CLUB_FILE, *, version: str) -> None:
    """Change these settings, and keep the file's comments and layout; or, given text, replace all of it.

    None takes a setting out. A `logo` or `font` may be bytes, which are kept in a file beside this one."""
    from cardprint.clubfile.reading import Reader

    path = Path(path)
    with _saving:
        old = read_bytes(path, MOST_MEGABYTES)
        if sha256(old).hexdigest() != version:
            raise CardprintError(
                f"{path} has been changed since you opened it, so this was not saved. "
                "Open it again, and then make your change.",
                parameter="version",
            )
        if isinstance(changes, str):
            text, beside = re.sub(r"\r\n?", "\n", changes), dict[str, Content]()
            Reader(path, text, being_saved=True).club()
        else:
            text, beside = _changed(path, decode(old, str(path)), changes)
        new = _encoded_like(old, text)
        if len(new) > MOST_MEGABYTES * MEGABYTE:
            raise CardprintError(f"{path} would be over its limit of {MOST_MEGABYTES} MB. Shorten it.")
        write_over(path.parent, beside)
        if new != old:
            _replace(path, new)


def _changed(path: Path, text: str, changes: Mapping[str, Any]) -> tuple[str, dict[str, Content]]:
    """The new text, and the files that go beside it."""
    from cardprint.clubfile.editing import Draft
    from cardprint.clubfile.reading import Reader

    sent = {key: changes[key] for key in ("logo", "font") if isinstance(changes.get(key), bytes)}
    names = {key: _free_name(path.parent, key, data) for key, data in sent.items()}
    with TemporaryDirectory() as meanwhile:
        uploads = {key: Path(meanwhile, name) for key, name in names.items()}
        for key, upload in uploads.items():
            upload.write_bytes(sent[key])
        draft = Draft(Reader(path, text), {**changes, **names}, uploads)
        club = draft.club()
        for key in sorted(changes.keys() & {"font", "logo", "members", "name", "notes"}):
            _require_printable(club, key)
    return draft.text, {names[key]: Content(data) for key, data in sent.items()}


def _free_name(folder: Path, key: str, data: bytes) -> str:
    ending = ".ttf" if key == "font" else ".png" if data.startswith(b"\x89PNG") else ".jpg"
    return next(name + ending for name in numbered(key) if has_room(folder / (name + ending), data))


def _require_printable(club: Club, changed: str) -> None:
    """Each setting is tried by itself, so that a refusal can name it."""
    from cardprint.render.pdf.file import require_printable

    style = Style(logo=club.style.logo) if changed == "logo" else Style(font=club.style.font)
    words = {"name": [club.name], "members": club.names, "notes": club.style.notes.values()}
    try:
        check_printing(out=None, club=club.name if changed == "name" else "", style=style)
        for each in chain(*words.values()) if changed == "font" else words.get(changed, ()):
            require_printable(each, style)
    except CardprintError as error:
        # An upload's path is a passing one, which would mean nothing to whoever sent it.
        first, *rest = error.cause.parts
        is_upload = changed in ("logo", "font") and getattr(first, "kind", "") == "own-file"
        raise CardprintError("That file" if is_upload else first, *rest, parameter=changed) from None


def _encoded_like(old: bytes, text: str) -> bytes:
    """The text with the old file's line ends, and its encoding if that is marked, or else UTF-8."""
    mark, encoding = next((pair for pair in MARKS.items() if old.startswith(pair[0])), (b"", "utf-8"))
    ending = "\r\n" if "\r\n" in old.decode(encoding, "replace") else "\n"
    return mark + text.replace("\n", ending).encode(encoding)


def _replace(path: Path, data: bytes) -> None:
    """A link stays a link, and a protected file stays as it is."""
    real = path.resolve()
    if not os.access(real, os.W_OK):
        raise CardprintError(f"{path} is protected, or is open in another program, so it was not changed.")
    write_over(real.parent, {real.name: Content(data)})
