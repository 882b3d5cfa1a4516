"""Working in copies of this process, which begin with all that it has loaded and worked out."""

import logging
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Thread
from typing import Any, TypeVar

Result = TypeVar("Result")

# Only the `cardprint` command says yes. Someone else's program may have threads that a fork would break.
may_fork = ContextVar("may_fork", default=False)
_work: ContextVar[Callable[[int], Any]] = ContextVar("work")
log = logging.getLogger("cardprint")


@contextmanager
def forked(
    work: Callable[[int], Result], count: int, processes: int, stretch: int
) -> Iterator[Iterator[Result]]:
    """The results for 0 up to `count`, in order. Only they are copied back, along with any warnings."""
    from multiprocessing import get_context

    context = get_context("fork")
    warnings = context.SimpleQueue()
    with context.Pool(processes, _begin, (work, warnings.put)) as pool:
        listener = Thread(target=lambda: [*map(log.handle, iter(warnings.get, None))], daemon=True)
        listener.start()
        yield pool.imap(_do, range(count), stretch)
        warnings.put(None)
        listener.join()


def _begin(work: Callable[[int], Any], send: Callable[[logging.LogRecord], None]) -> None:
    # Ctrl-C is the first process's business, and it ends the others.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A filter that returns nothing keeps the record from this copy's own handlers.
    log.addFilter(lambda record: bool(send(record)))  # type: ignore[func-returns-value]
    may_fork.set(False)
    _work.set(work)


def _do(place: int) -> Any:
    return _work.get()(place)
