"""Bringing a term's folders into line with its club file, as after a snow day.

A folder carries its own record, so a run that is stopped at any point leaves the next all that it needs."""

import logging
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from cardprint.clubfile.club import Club
from cardprint.core.problems import Problem
from cardprint.core.reading import patiently
from cardprint.core.writing import Content, Folder, rename, write_over
from cardprint.term.finding import BY_FOLDER, JOURNAL, ONE, Found, find, folder_names
from cardprint.term.week_record import CLOSING, WEEK_RECORD, WeekRecord

log = logging.getLogger("cardprint")


def save(folder: Path, record: WeekRecord) -> None:
    write_over(folder, {WEEK_RECORD: Content(ONE.dump_json(record, indent=1))})


def move_along(club: Club, out: Folder) -> Found:
    """Give each record its week's present number, and each folder its present date."""
    found = find(club, out)
    if out is None:
        return found
    _save_all(found, Path(out))
    targets = {week: Path(out, name) for week, name in folder_names(club).items()}
    for folder, record in found.records.items():
        if record.standing == "taken out" != found.stored.get(folder, record).standing and record.week:
            log.warning("What was week %d is no longer in the programme. Its folder is kept.", record.week)
        if folder in targets.values() and folder not in found.folders.values():
            _set_aside(folder)
    moving = {week: folder for week, folder in sorted(found.folders.items()) if folder != targets[week]}
    _rename_all({folder: targets[week] for week, folder in moving.items()})
    for week in sorted(moving.keys() - {CLOSING}):
        was, now = moving[week].name[:10], targets[week].name
        move = f"Week {week} moves from {was} to {now}" if was != now else f"Week {week} is back on {now}"
        log.warning(Problem(f"{move}, with all that it had.", kind="week-moves"))
    return find(club, out)


def _save_all(found: Found, out: Path) -> None:
    changed = {folder.name: new for folder, new in found.records.items() if new != found.stored.get(folder)}
    if changed:
        write_over(out, {JOURNAL: Content(BY_FOLDER.dump_json(changed))})
    for name, record in changed.items():
        save(out / name, record)
    patiently(lambda: (out / JOURNAL).unlink(missing_ok=True))


def _rename_all(targets: Mapping[Path, Path]) -> None:
    left = dict(targets)
    while left:
        source = next((folder for folder, target in left.items() if target not in left), next(iter(left)))
        if (target := left.pop(source)) in left:
            # Weeks that change places: one waits under another name.
            waiting = source.with_name(f"{source.name}-moving")
            left[waiting], target = target, waiting
        if target.exists():
            _set_aside(target)
        rename(source, target)


def _set_aside(folder: Path) -> None:
    name = folder.name.removesuffix("-moving")
    names = (f"{name}-set-aside{f'-{n}' if n > 1 else ''}" for n in count(1))
    aside = next(path for path in map(folder.with_name, names) if not path.exists())
    rename(folder, aside)
    log.warning("What was in %s is kept in %s.", folder, aside)
