"""Sharing work among the cores, with the same results in the same order however many there are."""

import os
from collections.abc import Callable, Iterable, Sequence
from multiprocessing.pool import ThreadPool
from typing import TypeVar

from cardprint.core.errors import CardprintError

Task = TypeVar("Task")
Result = TypeVar("Result")

# Told what is being done, how many are finished, and how many there are. It cancels by raising.
Progress = Callable[[str, int, int], None]

MOST_JOBS = 256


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
    wanted = os.cpu_count() or 1 if jobs is None else within(jobs, range(1, MOST_JOBS + 1), "--jobs")
    threads = min(wanted, len(tasks))

    def collect(results: Iterable[Result]) -> list[Result]:
        done: list[Result] = []
        for result in results:
            done.append(result)
            if progress:
                progress(doing, len(done), len(tasks))
        return done

    if progress:
        progress(doing, 0, len(tasks))
    if threads <= 1:
        return collect(map(work, tasks))
    # Unlike an executor, this pool doesn't wait for its threads after an error or Ctrl-C.
    with ThreadPool(threads) as pool:
        return collect(pool.imap(work, tasks))
