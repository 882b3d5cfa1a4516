"""Sharing work among the cores, with the same results in the same order however many there are.

The caller does the tasks from the first onwards, and its helpers do them from the last backwards until they
meet. So a helper that is slow to start holds nothing up, and each gets a run of tasks that are neighbours.
"""

import gc
import logging
import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from logging.handlers import BufferingHandler
from threading import Event, Thread
from typing import Any, TypeVar

from cardprint.core.errors import within
from cardprint.core.problems import Setting

Task = TypeVar("Task")
Result = TypeVar("Result")

# Told what is being done, how many are finished, and how many there are. It cancels by raising.
Progress = Callable[[str, int, int], None]

MOST_JOBS = 256
# On a first run each process may hold a compiler, and together they must stay within 1 GB.
MOST_HELPERS = 2 if (os.cpu_count() or 1) > 2 else 1
# Fewer tasks don't repay the starting of a process. One that has started stays, and helps with any number.
LONG_JOB = 6

# Only the `cardprint` command sets this: a new process would run someone else's script again from the top.
may_spawn = Event()
# Setting any of these ends the work of this thread, at its next `stop_if_asked`.
stops: ContextVar[tuple[Event, ...]] = ContextVar("stops", default=())
log = logging.getLogger("cardprint")


class Stopped(BaseException):
    """Nobody wants the work any more. Like Ctrl-C, it passes whatever catches errors."""


def stop_if_asked() -> None:
    """Long work calls this between its slices."""
    for stop in stops.get():
        if stop.is_set():
            raise Stopped


def each(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    doing: str,
    jobs: int | None,
    progress: Progress | None,
) -> list[Result]:
    """Do each task with the help of threads, which suit work that is mostly done in kernels."""
    return list(_shared(work, tasks, doing, progress, _cores(jobs) - 1, work))


def each_apart(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    doing: str,
    jobs: int | None,
    progress: Progress | None,
    *,
    or_threads: bool = False,
) -> Iterator[Result]:
    """Do each task with the help of other processes, which suit work that is mostly Python.

    The work must write no file, and it, its tasks and its results must be fit to pickle. Without processes,
    the tasks take turns, unless they can safely share this one as threads."""
    helpers = _cores(jobs) - 1
    repays = len(tasks) >= LONG_JOB or multiprocessing.active_children()
    if not (helpers and repays and may_spawn.is_set()):
        return _shared(work, tasks, doing, progress, helpers if or_threads else 0, work)
    # The random bytes tell this job from an earlier one, whose files may have changed since.
    processes, job = _processes(), pickle.dumps((work, os.urandom(8)))

    def get_ready() -> None:
        if sys.platform != "win32":
            # A process that this thread starts is then deaf to Ctrl-C from its first moment.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        with suppress(futures.BrokenExecutor):
            processes.submit(_load, job).result()

    def send(task: Task) -> Result:
        result: Result
        result, warnings = processes.submit(_do, job, task).result()
        for warning in warnings:
            log.handle(warning)
        return result

    return _shared(work, tasks, doing, progress, min(helpers, MOST_HELPERS), send, get_ready)


def dismiss_helpers() -> None:
    """End the other processes, for the sake of their memory. A later job starts new ones."""
    if may_spawn.is_set():
        _processes().shutdown()
        _processes.cache_clear()


def _cores(jobs: int | None) -> int:
    return os.cpu_count() or 1 if jobs is None else within(jobs, range(1, MOST_JOBS + 1), Setting("jobs"))


def _shared(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    doing: str,
    progress: Progress | None,
    helpers: int,
    help_with: Callable[[Task], Result],
    get_ready: Callable[[], None] | None = None,
) -> Iterator[Result]:
    report = progress or (lambda *_: None)
    report(doing, reported := 0, len(tasks))
    ended, callers_stops = Event(), stops.get()

    def begin_thread() -> None:
        stops.set((*callers_stops, ended))
        if get_ready:
            get_ready()

    threads = futures.ThreadPoolExecutor(helpers or 1, initializer=begin_thread)
    offers: dict[int, futures.Future[Result]] = {}
    settled: list[object] = []
    try:
        for place in reversed(range(1, len(tasks)) if helpers else ()):
            offers[place] = threads.submit(help_with, tasks[place])
            offers[place].add_done_callback(settled.append)
        for place, task in enumerate(tasks):
            offer = offers.pop(place, None)
            result = offer.result() if offer and _is_helped(offer) else work(task)
            while reported <= max(place, len(settled)):
                report(doing, reported := reported + 1, len(tasks))
            yield result
    finally:
        # After an error or Ctrl-C, a helper may be deep in a search that nobody wants.
        ended.set()
        threads.shutdown(wait=False, cancel_futures=True)


def _is_helped(offer: futures.Future[Any]) -> bool:
    """Wait for a task that a helper has begun. Take back one that none has, or whose process has died."""
    if offer.cancel():
        return False
    while not offer.done():
        # Windows notices Ctrl-C only between waits.
        futures.wait([offer], timeout=0.2)
        stop_if_asked()
    return not isinstance(offer.exception(), futures.BrokenExecutor)


@cache
def _processes() -> futures.Executor:
    # They end with this process, and the tracker that then tidies up after them would remark on it.
    os.environ["PYTHONWARNINGS"] = "ignore:resource_tracker"
    return futures.ProcessPoolExecutor(
        MOST_HELPERS, multiprocessing.get_context("spawn"), _begin_helping, gc.get_threshold()
    )


def _begin_helping(*gc_threshold: int) -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*gc_threshold)
    Thread(target=end_with_parent, daemon=True).start()


@lru_cache(maxsize=1)
def _work_of(job: bytes) -> Any:
    return pickle.loads(job)[0]


def _load(job: bytes) -> None:
    _work_of(job)


def _do(job: bytes, task: object) -> tuple[Any, list[logging.LogRecord]]:
    log.handlers = [warnings := BufferingHandler(sys.maxsize)]
    return _work_of(job)(task), warnings.buffer
