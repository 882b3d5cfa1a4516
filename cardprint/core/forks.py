"""Working in copies of this process, which begin with all that it has loaded and worked out."""

import gc
import logging
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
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

    # Otherwise each copy would sweep all that it inherits, and so have to copy it.
    gc.freeze()
    context = get_context("fork")
    warnings = context.SimpleQueue()
    with ExitStack() as ending:
        # The copies never hear Ctrl-C. It is this process's business, once it has them in hand to end.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            pool = ending.enter_context(context.Pool(processes, _begin, (work, warnings.put)))
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        listener = Thread(target=lambda: [*map(log.handle, iter(warnings.get, None))], daemon=True)
        listener.start()
        yield pool.imap(_do, range(count), stretch)
        warnings.put(None)
        listener.join()


def _begin(work: Callable[[int], Any], send: Callable[[logging.LogRecord], None]) -> None:
    def pass_on(warning: logging.LogRecord) -> bool:
        send(warning)
        return False

    log.addFilter(pass_on)
    may_fork.set(False)
    _work.set(work)


def _do(place: int) -> Any:
    return _work.get()(place)
