"""Writing in a week's folder. Only what cardprint wrote and nobody has changed is replaced or deleted."""

import logging
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from cardprint.core.reading import patiently
from cardprint.core.writing import Content, rename, write_over
from cardprint.night.workbook import WORKBOOK
from cardprint.term.moves import save
from cardprint.term.week_record import WeekRecord, digest

SET_ASIDE = "set-aside"
log = logging.getLogger("cardprint")


def is_ours(path: Path, record: WeekRecord) -> bool:
    """Whether the file is just as cardprint wrote it. One that can't be read may not be."""
    try:
        return digest(patiently(path.read_bytes)) in record.files.get(path.name, ())
    except OSError:
        return False


def write_in(
    folder: Path, record: WeekRecord, files: Mapping[str, Content], dropped: Collection[str] = ()
) -> WeekRecord:
    """Write `files`, clear away those that are `dropped`, and return the record, which is yet to be saved."""
    new = {name: [digest(content.data)] for name, content in files.items()}
    # Until the files have been written, either version of each is known for cardprint's own.
    either = {name: [*dict.fromkeys((*record.files.get(name, ()), *own))] for name, own in new.items()}
    writing = replace(record, files=record.files | either)
    there = [folder / name for name in (*files, *dropped) if (folder / name).exists()]
    others = [path for path in there if not is_ours(path, writing)]
    # An earlier release kept no digests, so any of its files may have been changed.
    old = [path for path in others if record.files.get(path.name) == [] and not path.name.endswith(WORKBOOK)]
    for path in old:
        _set_aside(path)
    if old:
        log.warning("The files that an earlier cardprint made are kept in %s.", folder / SET_ASIDE)
    for path in (path for path in others if path not in old):
        if path.name in files:
            log.warning("%s is not as cardprint wrote it, so it is kept as %s.", path, _set_aside(path))
        else:
            log.warning("%s is no longer part of its week. It has been changed, so it is kept.", path)
    save(folder, writing)
    write_over(folder, files)
    for path in (path for path in there if path.name in dropped and path not in others):
        # One that a viewer has open stays on the record, and goes next time.
        with suppress(OSError):
            path.unlink()
    kept = {n: own for n, own in record.files.items() if n not in dropped or is_ours(folder / n, record)}
    return replace(record, files=kept | new)


def _set_aside(path: Path) -> Path:
    names = (f"{path.stem}{f'-{n}' if n > 1 else ''}{path.suffix}" for n in count(1))
    aside = next(free for name in names if not (free := path.parent / SET_ASIDE / name).exists())
    with suppress(OSError):  # which renaming will report
        aside.parent.mkdir(exist_ok=True)
    rename(path, aside)
    return aside
