"""Sharing work among the cores, with the same results in the same order however many there are."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from multiprocessing import get_context
from multiprocessing.pool import ThreadPool
from typing import Any, TypeVar

from cardprint.core.errors import CardprintError
from cardprint.core.process import may_fork

Task = TypeVar("Task")
Result = TypeVar("Result")

# Told what is being done, how many are finished, and how many there are. It cancels by raising.
Progress = Callable[[str, int, int], None]

MOST_JOBS = 256
# Each holds a document's pages, and all of them together stay within 1 GB.
MOST_PROCESSES = 4
_inherited: ContextVar[Callable[[int], Any]] = ContextVar("inherited")


def within(value: int, allowed: range, what: str) -> int:
    if value not in allowed:
        parameter = what.split()[-1].removeprefix("--")
        raise CardprintError(
            f"{what} must be from {allowed[0]} to {allowed[-1]}, not {value}.", parameter=parameter
        )
    return value


def each(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    doing: str,
    jobs: int | None,
    progress: Progress | None,
) -> list[Result]:
    """In threads, which suit work that is mostly done in kernels."""
    if (threads := min(_cores(jobs), len(tasks))) <= 1:
        return list(_reported(map(work, tasks), doing, len(tasks), progress))
    # Unlike an executor, this pool doesn't wait for its threads after an error or Ctrl-C.
    with ThreadPool(threads) as pool:
        return list(_reported(pool.imap(work, tasks), doing, len(tasks), progress))


def each_apart(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    doing: str,
    jobs: int | None,
    progress: Progress | None,
) -> Iterator[Result]:
    """In copies of this process if it may fork, and otherwise in turn. Threads would not speed typesetting,
    and would share ReportLab's fonts. The work only returns its result: it writes nothing."""
    if (processes := min(_cores(jobs), len(tasks), MOST_PROCESSES)) <= 1 or not may_fork.get():
        yield from _reported(map(work, tasks), doing, len(tasks), progress)
        return
    with get_context("fork").Pool(processes, _inherit, [lambda place: work(tasks[place])]) as pool:
        yield from _reported(pool.imap(_do, range(len(tasks))), doing, len(tasks), progress)


def _cores(jobs: int | None) -> int:
    return os.cpu_count() or 1 if jobs is None else within(jobs, range(1, MOST_JOBS + 1), "--jobs")


def _reported(
    results: Iterable[Result], doing: str, total: int, progress: Progress | None
) -> Iterator[Result]:
    if progress:
        progress(doing, 0, total)
    for done, result in enumerate(results, 1):
        if progress:
            progress(doing, done, total)
        yield result


def _inherit(work: Callable[[int], Any]) -> None:
    # Ctrl-C is the first process's business, and it ends the others.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    may_fork.set(False)
    _inherited.set(work)


def _do(place: int) -> Any:
    return _inherited.get()(place)
