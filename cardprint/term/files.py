"""Changing a term's folders. Only what cardprint wrote and nobody has changed is replaced or deleted.

A folder carries its own record, so a run that is stopped at any point leaves the next all that it needs."""

import logging
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardprint.clubfile.club import Club
from cardprint.core.problems import Problem
from cardprint.core.reading import patiently
from cardprint.core.writing import Content, Folder, numbered, rename, write_over
from cardprint.term.finding import BY_FOLDER, JOURNAL, ONE, Found, find, folder_names
from cardprint.term.week_record import CLOSING, NIGHT_WORKBOOK, WEEK_RECORD, WeekRecord, digest

SET_ASIDE = "set-aside"
log = logging.getLogger("cardprint")


def is_ours(path: Path, record: WeekRecord) -> bool:
    """Whether the file is just as cardprint wrote it. One that can't be read may not be."""
    try:
        return digest(patiently(path.read_bytes)) in record.files.get(path.name, ())
    except OSError:
        return False


def save(folder: Path, record: WeekRecord) -> None:
    write_over(folder, {WEEK_RECORD: Content(ONE.dump_json(record, indent=1))})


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
    old = [path for path in others if record.files.get(path.name) == [] and path.name != NIGHT_WORKBOOK]
    for path in others:
        if path in old:
            _set_aside(path)
        elif path.name in files:
            log.warning("%s is not as cardprint wrote it, so it is kept as %s.", path, _set_aside(path))
        else:
            log.warning("%s is no longer part of its week. It has been changed, so it is kept.", path)
    if old:
        log.warning("The files that an earlier cardprint made are kept in %s.", folder / SET_ASIDE)
    save(folder, writing)
    write_over(folder, files)
    for path in (path for path in there if path.name in dropped and path not in others):
        # One that a viewer has open stays on the record, and goes next time.
        with suppress(OSError):
            path.unlink()
    kept = {n: own for n, own in record.files.items() if n not in dropped or is_ours(folder / n, record)}
    return replace(record, files=kept | new)


def _set_aside(path: Path) -> Path:
    asides = (path.parent / SET_ASIDE / f"{stem}{path.suffix}" for stem in numbered(path.stem))
    aside = next(free for free in asides if not free.exists())
    with suppress(OSError):  # which renaming will report
        aside.parent.mkdir(exist_ok=True)
    rename(path, aside)
    return aside


def move_along(club: Club, out: Folder) -> Found:
    """Give each record its week's present number, and each folder its present date, as after a snow day."""
    found = find(club, out)
    if out is None:
        return found
    changed = {folder.name: new for folder, new in found.records.items() if new != found.stored.get(folder)}
    if changed:
        write_over(out, {JOURNAL: Content(BY_FOLDER.dump_json(changed))})
    for name, record in changed.items():
        save(Path(out, name), record)
    patiently(lambda: Path(out, JOURNAL).unlink(missing_ok=True))
    targets = {week: Path(out, name) for week, name in folder_names(club).items()}
    for folder, record in found.records.items():
        if record.standing == "taken out" != found.stored.get(folder, record).standing and record.week:
            log.warning("What was week %d is no longer in the programme. Its folder is kept.", record.week)
        if folder in targets.values() and folder not in found.folders.values():
            _set_folder_aside(folder)
    moving = {week: folder for week, folder in sorted(found.folders.items()) if folder != targets[week]}
    _rename_all({folder: targets[week] for week, folder in moving.items()})
    for week in sorted(moving.keys() - {CLOSING}):
        was, now = moving[week].name[:10], targets[week].name
        move = f"Week {week} moves from {was} to {now}" if was != now else f"Week {week} is back on {now}"
        log.warning(Problem(f"{move}, with all that it had.", kind="week-moves"))
    return find(club, out)


def _rename_all(left: dict[Path, Path]) -> None:
    while left:
        source = next((folder for folder, target in left.items() if target not in left), next(iter(left)))
        if (target := left.pop(source)) in left:
            # Weeks that change places: one waits under another name.
            waiting = source.with_name(f"{source.name}-moving")
            left[waiting], target = target, waiting
        if target.exists():
            _set_folder_aside(target)
        rename(source, target)


def _set_folder_aside(folder: Path) -> None:
    names = numbered(f"{folder.name.removesuffix('-moving')}-{SET_ASIDE}")
    aside = next(path for path in map(folder.with_name, names) if not path.exists())
    rename(folder, aside)
    log.warning("What was in %s is kept in %s.", folder, aside)
