"""What a command shows: progress on standard error, results on standard output."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from cardprint.api import Lesson, Progress, Record, Written


@contextmanager
def progress_bar(*, hidden: bool = False) -> Iterator[Progress | None]:
    if hidden or not sys.stderr.isatty():
        yield None
        return
    from rich import console, progress

    counts = ("{task.description:9}", progress.BarColumn(), progress.MofNCompleteColumn())
    # These two keep moving while a search is being prepared.
    columns = (progress.SpinnerColumn("line"), *counts, progress.TimeElapsedColumn())
    screen = console.Console(stderr=True)
    with progress.Progress(*columns, console=screen, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda doing, done, total: bar.update(task, description=doing, completed=done, total=total)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def list_files(files: Iterable[Written]) -> None:
    for file in files:
        print(f"{file.path}  ({counted(file.pages, 'page')})" if file.pages else file.path)


def show_fresh_seed(given: str | None, records: Sequence[Record | Lesson]) -> None:
    if given is None:
        print(f"To get the same again, add --seed {records[0].seed}", file=sys.stderr)
