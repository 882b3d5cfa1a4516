"""Changing the club file: checked first, written whole, and never over somebody else's change."""

import codecs
import os
import re
import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from cardprint.clubfile.club import CLUB_FILE, MOST_MEGABYTES, Club
from cardprint.core.errors import CardprintError
from cardprint.core.reading import MEGABYTE, decode, read_bytes
from cardprint.core.writing import Content, write_over
from cardprint.handouts.printing import check_printing

MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_saving = Lock()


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
    return ClubFile(Path(path), decode(data, str(path)), _version(data))


def save_club(changes: Mapping[str, Any] | str, path: Path | str = CLUB_FILE, *, version: str) -> None:
    """Change these settings, and keep the file's comments and layout; or, given text, replace all of it.

    None takes a setting out. A `logo` or `font` may be bytes, which are kept in a file beside this one."""
    from cardprint.clubfile.reading import Reader

    path = Path(path)
    with _saving:
        old = read_bytes(path, MOST_MEGABYTES)
        if _version(old) != version:
            raise CardprintError(
                f"{path} has been changed since you opened it, so this was not saved. "
                "Open it again, and then make your change.",
                parameter="version",
            )
        if isinstance(changes, str):
            text, beside = re.sub(r"\r\n?", "\n", changes), dict[str, Content]()
            Reader(path, text).club()
        else:
            text, beside = _changed(path, decode(old, str(path)), changes)
        new = _encoded_like(old, text)
        if len(new) > MOST_MEGABYTES * MEGABYTE:
            raise CardprintError(f"{path} would be over its limit of {MOST_MEGABYTES} MB. Shorten it.")
        write_over(path.parent, beside)
        if new != old:
            _replace(path, new)


def _version(data: bytes) -> str:
    return sha256(data).hexdigest()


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
        _require_printable(draft.club(), changes)
    return draft.text, {names[key]: Content(data) for key, data in sent.items()}


def _free_name(folder: Path, key: str, data: bytes) -> str:
    ending = ".ttf" if key == "font" else ".png" if data.startswith(b"\x89PNG") else ".jpg"
    paths = (folder / f"{key}{f'-{copy}' if copy > 1 else ''}{ending}" for copy in count(1))
    return next(
        path.name
        for path in paths
        if not os.path.lexists(path) or (path.is_file() and path.read_bytes() == data)
    )


def _require_printable(club: Club, changes: Mapping[str, Any]) -> None:
    """Try the changed logo, font and names one at a time, so that a refusal can name its setting."""
    from cardprint.clubfile.settings import reworded
    from cardprint.render.pdf.file import require_printable

    bare = replace(club.style, logo=None, font=None, templates=None)
    with_font = replace(bare, font=club.style.font)
    trials = {"logo": ("", replace(bare, logo=club.style.logo)), "font": ("", with_font)}
    for key, (name, style) in (*trials.items(), ("name", (club.name, with_font))):
        try:
            if key in changes or (key == "name" and "font" in changes):
                check_printing(out=None, club=name, style=style)
        except CardprintError as error:
            # An upload's path is a passing one, which would mean nothing to whoever sent it.
            raise CardprintError(reworded(error, {"own-file": "That file"}).problem, parameter=key) from None
    for key in {"members", "font"} & changes.keys():
        try:
            for name in club.names:
                require_printable(name, with_font)
        except CardprintError as error:
            raise CardprintError(error.problem, parameter=key) from None


def _encoded_like(old: bytes, text: str) -> bytes:
    """The text with the old file's line ends, and its encoding if that is marked, or else UTF-8."""
    mark, encoding = next((pair for pair in MARKS.items() if old.startswith(pair[0])), (b"", "utf-8"))
    ending = "\r\n" if "\r\n" in old.decode(encoding, "replace") else "\n"
    return mark + text.replace("\n", ending).encode(encoding)


def _replace(path: Path, data: bytes) -> None:
    """Replace the file in one step, so that no reader finds the club without it."""
    real = path.resolve()
    refusal = f"{path} is protected, or is open in another program, so it was not changed."
    if not os.access(real, os.W_OK):
        raise CardprintError(refusal)
    (draft,) = write_over(real.parent, {f".{secrets.token_hex(4)}.part": Content(data)})
    with suppress(OSError):
        shutil.copymode(real, draft.path)
    try:
        draft.path.replace(real)
    except OSError:
        draft.path.unlink()
        raise CardprintError(refusal) from None
