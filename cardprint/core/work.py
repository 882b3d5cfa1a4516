"""Sharing work among the cores, with the same results in the same order however many there are."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from multiprocessing.pool import ThreadPool
from typing import TypeVar

from cardprint.core.errors import within
from cardprint.core.forks import forked, may_fork
from cardprint.core.problems import Setting

Task = TypeVar("Task")
Result = TypeVar("Result")

# Told what is being done, how many are finished, and how many there are. It cancels by raising.
Progress = Callable[[str, int, int], None]

MOST_JOBS = 256
# On a first run each may hold a compiler, and together they must stay within 1 GB.
MOST_PROCESSES = 3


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
    *,
    stretch: int = 1,
    or_threads: bool = False,
) -> Iterator[Result]:
    """In copies of this process, which suit work that is mostly Python. It must write no file.

    Each copy takes a `stretch` of tasks at a time. Where the process may not fork, the tasks take turns,
    unless they can safely share it as threads."""
    processes = min(_cores(jobs), -(-len(tasks) // stretch), MOST_PROCESSES)
    if processes > 1 and may_fork.get():
        with forked(lambda place: work(tasks[place]), len(tasks), processes, stretch) as results:
            yield from _reported(results, doing, len(tasks), progress)
    elif or_threads:
        yield from each(work, tasks, doing, jobs, progress)
    else:
        yield from _reported(map(work, tasks), doing, len(tasks), progress)


def _cores(jobs: int | None) -> int:
    return os.cpu_count() or 1 if jobs is None else within(jobs, range(1, MOST_JOBS + 1), Setting("jobs"))


def _reported(
    results: Iterable[Result], doing: str, total: int, progress: Progress | None
) -> Iterator[Result]:
    if progress:
        progress(doing, 0, total)
    for done, result in enumerate(results, 1):
        if progress:
            progress(doing, done, total)
        yield result
