"""Writing files: whole or not at all, and never over files that hold something else."""

import logging
import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cardprint.core.errors import CardprintError
from cardprint.core.problems import Problem, Setting
from cardprint.core.reading import patiently
from cardprint.core.records import Record

RECORDS = ".jsonl"
# A draft from before this moment was left by a run that was killed.
STARTED = time.time()
DRAFTS = f".{'[0-9a-f]' * 8}*.part"
# None asks for the files as bytes, with nothing written.
Folder = Path | str | None


class Content(NamedTuple):
    data: bytes
    pages: int | None = None


@dataclass(frozen=True)
class Written:
    """A file, with its number of pages if it is a PDF, and its bytes if it went to no folder."""

    path: Path
    pages: int | None
    data: bytes | None = field(default=None, repr=False)


def records_file(records: Iterable[Record]) -> dict[str, Content]:
    return {RECORDS: Content("".join(f"{record.to_json()}\n" for record in records).encode())}


def numbered(name: str) -> Iterator[str]:
    """The name, and then those to try if it is taken."""
    return (name if copy == 1 else f"{name}-{copy}" for copy in count(1))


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
    make: Callable[[str], Mapping[str, Content]] = lambda name: {},
) -> list[Written]:
    """Write files that belong together, each as `name` plus its ending. Those that must know their name come
    from `make`. Nothing is replaced: if any would be, the set is called `name-2`, and so on."""
    in_the_way: list[Path] = []
    for free in numbered(name):
        # What is ready may show that a name is taken, before anything is made for it.
        files = {f"{free}{ending}": content for ending, content in ready.items()}
        if not _taken(out, files):
            files = {f"{free}{ending}": content for ending, content in make(free).items()} | files
        if not (taken := _taken(out, files)):
            break
        in_the_way += taken
    written = write_over(out, files)
    if in_the_way:
        kept = "%s differs from what was made now, so it is kept. The new files' names begin with %s."
        logging.getLogger("cardprint").warning(kept, in_the_way[0], free)
    return written


def _taken(out: Folder, files: Mapping[str, Content]) -> list[Path]:
    if out is None:
        return []
    return [Path(out, name) for name, file in files.items() if not has_room(Path(out, name), file.data)]


def has_room(path: Path, data: bytes) -> bool:
    """Whether writing this there would replace nothing else."""
    return not os.path.lexists(path) or _holds(path, data)


def write_over(out: Folder, files: Mapping[str, Content]) -> list[Written]:
    folder = Path(out or "")
    if out is None:
        return [Written(folder / name, content.pages, content.data) for name, content in files.items()]
    try:
        _write_all({folder / name: content.data for name, content in files.items()})
    except OSError as error:
        raise _unwritable(folder, error.strerror) from None
    return [Written(folder / name, content.pages) for name, content in files.items()]


def rename(source: Path, target: Path) -> None:
    try:
        patiently(lambda: source.rename(target))
    except PermissionError:
        raise _held(f"A file in {source}" if source.is_dir() else source, "it can't be moved") from None
    except OSError as error:
        raise _unwritable(source, error.strerror) from None


def _held(what: Path | str, so: str) -> CardprintError:
    """Windows won't move a file that a viewer has open."""
    fault = f"{what} is open in another program, or is protected, so {so}. Close it, and try again."
    return CardprintError(fault, parameter="out")


def _holds(path: Path, data: bytes) -> bool:
    try:
        return patiently(path.read_bytes) == data
    except OSError:
        return False


def _write_all(files: Mapping[Path, bytes]) -> None:
    """No file takes its name until all are safely on the disk. If one then can't, the others are put back.

    A file is never missing, and new ones come first, so a run that is killed loses no spare copy."""
    for folder in {path.parent for path in files}:
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):
            _remove(draft for draft in folder.glob(DRAFTS) if draft.stat().st_mtime < STARTED)
    changed = sorted((path for path, data in files.items() if not _holds(path, data)), key=Path.is_file)
    drafts = {path: _draft_of(path) for path in changed}
    olds = {path: _draft_of(path) for path in changed if path.is_file()}
    done = []
    try:
        for path, draft in drafts.items():
            with draft.open("wb") as file:
                file.write(files[path])
                file.flush()
                os.fsync(file.fileno())
        for path, old in olds.items():
            shutil.copyfile(path, old)
            # A memory stick may have no permissions to set.
            with suppress(OSError):
                shutil.copymode(path, drafts[path])
        for path, draft in drafts.items():
            try:
                patiently(partial(draft.replace, path))
            except PermissionError:
                raise _held(path, "nothing was changed") from None
            done.append(path)
    except BaseException:
        with suppress(OSError):
            for path in reversed(done):
                patiently(partial(olds[path].replace, path) if path in olds else path.unlink)
        raise
    finally:
        _remove([*drafts.values(), *olds.values()])


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(4)}.part")


def _remove(drafts: Iterable[Path]) -> None:
    for path in drafts:
        # Windows won't delete one that took its mode from a read-only file.
        with suppress(OSError):
            path.chmod(0o600)
        with suppress(OSError):
            path.unlink()


def _unwritable(folder: Folder, reason: str | None) -> CardprintError:
    fault = f"Nothing can be written in {folder}: {reason}. Close its open files"
    remedy = Problem(", or use another ", Setting("out"), kind="other-folder")
    return CardprintError(fault, remedy, ".", parameter="out")
