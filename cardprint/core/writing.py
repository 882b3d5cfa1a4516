"""Writing files: whole or not at all, and never over files that hold something else."""

import os
import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cardprint.core.errors import CardprintError
from cardprint.core.problems import Problem, Setting
from cardprint.core.records import Record

RECORDS = ".jsonl"
# In seconds, before each further try at a file that is held open.
PAUSES = (0.05, 0.15, 0.3, 0.5)
# None asks for the files as bytes, with nothing written.
Folder = Path | str | None


class Content(NamedTuple):
    """`replaces` tells whether a file with other bytes holds nothing that this one lacks."""

    data: bytes
    pages: int | None = None
    replaces: Callable[[bytes], bool] | None = None


@dataclass(frozen=True)
class Written:
    """A file, with its number of pages if it is a PDF, and its bytes if it went to no folder."""

    path: Path
    pages: int | None
    data: bytes | None = field(default=None, repr=False)


def records_file(records: Iterable[Record]) -> dict[str, Content]:
    return {RECORDS: Content("".join(f"{record.to_json()}\n" for record in records).encode())}


def require_writable(out: Folder) -> None:
    """Refuse a hopeless folder before the work is done, without making it."""
    if out is None:
        return
    folder = Path(out)
    try:
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
    except OSError as error:
        raise _unwritable(folder, error.strerror) from None
    if not nearest.is_dir():
        raise _unwritable(folder, f"{nearest} is a file")
    if not os.access(nearest, os.W_OK):
        raise _unwritable(folder, "Permission denied")


def write_set(
    out: Folder,
    name: str,
    ready: Mapping[str, Content],
    known_by: str = RECORDS,
    make: Callable[[str], Mapping[str, Content]] = lambda name: {},
) -> list[Written]:
    """Write files that belong together, each as `name` plus its ending, or as `name-2` if `name` is taken.
    Those that must know their name come from `make`.

    If the file with the ending `known_by` is there and the same, so is the set, and it is printed afresh."""

    def is_free(name: str, files: Mapping[str, Content]) -> bool:
        try:
            return out is None or _may_replace(Path(out), name, files, known_by)
        except OSError as error:
            raise _unwritable(out, error.strerror) from None

    names = (name if copy == 1 else f"{name}-{copy}" for copy in count(1))
    sets = ((name, {**make(name), **ready}) for name in names if is_free(name, ready))
    free, files = next(each for each in sets if is_free(*each))
    return write_over(out, {f"{free}{ending}": content for ending, content in files.items()})


def write_over(out: Folder, files: Mapping[str, Content], subfolder: str = "") -> list[Written]:
    folder = Path(out or "", subfolder)
    if out is None:
        return [Written(folder / name, content.pages, content.data) for name, content in files.items()]
    try:
        _write_all({folder / name: content.data for name, content in files.items()})
    except OSError as error:
        raise _unwritable(folder, error.strerror) from None
    return [Written(folder / name, content.pages) for name, content in files.items()]


def rename(folder: Path, target: Path) -> None:
    try:
        folder.rename(target)
    except OSError as error:
        raise _unwritable(folder, error.strerror) from None


def _write_all(files: Mapping[Path, bytes]) -> None:
    """No file takes its name until all are safely on the disk, and the old ones are kept until all have."""
    token = secrets.token_hex(4)
    drafts, olds = (
        {path: path.with_name(f".{token}-{n}.{kind}") for n, path in enumerate(files)}
        for kind in ("part", "old")
    )
    existing = [path for path in files if path.is_file()]
    # A lone file is replaced in one step, so that it is never missing.
    set_aside = existing if len(files) > 1 else []
    try:
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with drafts[path].open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        for path in set_aside:
            _move(path, olds[path], path)
        for path in files:
            _move(drafts[path], path, path)
    except BaseException:
        _remove([*drafts.values(), *(path for path in files if path not in existing)])
        for path in set_aside:
            with suppress(OSError):
                olds[path].replace(path)
        raise
    _remove(olds.values())


def _move(source: Path, target: Path, named: Path) -> None:
    # On Windows, a virus scanner holds each new file open for a moment.
    for pause in PAUSES:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    try:
        source.replace(target)
    except PermissionError:
        # Windows won't move a file that a viewer has open.
        raise CardprintError(
            f"{named} is open in another program, or is protected, so nothing was changed. "
            "Close it, and try again.",
            parameter="out",
        ) from None


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _may_replace(folder: Path, name: str, files: Mapping[str, Content], known_by: str) -> bool:
    paths = {ending: folder / f"{name}{ending}" for ending in files}
    if any(path.is_dir() for path in paths.values()):
        return False
    same = {
        ending: _is_same(files[ending], path.read_bytes()) for ending, path in paths.items() if path.exists()
    }
    return same.get(known_by, all(same.values()))


def _is_same(content: Content, old: bytes) -> bool:
    return old == content.data or bool(content.replaces and content.replaces(old))


def _unwritable(folder: Folder, reason: str | None) -> CardprintError:
    return CardprintError(
        f"Nothing can be written in {folder}: {reason}. Close its open files",
        Problem(", or use another ", Setting("out"), kind="other-folder"),
        ".",
        parameter="out",
    )
