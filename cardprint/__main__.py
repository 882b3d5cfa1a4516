"""Starting and ending the process. Little is imported here, so that Ctrl-C is in hand from the outset."""

import codecs
import gc
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

REFUSED, INTERRUPTED, READER_GONE = 2, 130, 141
STAND_INS = str.maketrans("♣♦♥♠‘’“”–—·", "CDHS''\"\"---")


def main() -> NoReturn:
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        # A second press must not break into the putting back of files.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.unraisablehook = lambda _: _leave(INTERRUPTED)
        raise KeyboardInterrupt

    try:
        signal.signal(signal.SIGINT, interrupt)
        status = _run()
    except BaseException:
        # A library that is interrupted while it loads may raise anything at all.
        if not interrupted:
            raise
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _leave(INTERRUPTED if interrupted else status)


def _run() -> int:
    _prepare_streams()
    # Most objects last, and sweeping them again and again slows a short run.
    gc.set_threshold(700_000)
    # We multiply no matrices, so NumPy need start no threads for that.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from cardprint.cli import run
    from cardprint.core.work import may_spawn

    may_spawn.set()
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except (BrokenPipeError, SystemExit):
        # Whoever was reading, such as `head`, has had enough. Typer and Rich exit when they notice.
        return READER_GONE
    except OSError as error:
        # Files' faults have become refusals by now, which leaves the screen, or where it was sent.
        with suppress(OSError):
            print(f"The output can't be written: {error.strerror}. Send it somewhere else.", file=sys.stderr)
        return REFUSED
    return status


def _prepare_streams() -> None:
    codecs.register_error("stand-in", _stand_in)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="stand-in")  # type: ignore[union-attr]


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """An old Windows console can't show every name or suit sign, which is no reason to fail: 9♦ is 9D."""
    assert isinstance(error, UnicodeEncodeError)
    plain = error.object[error.start : error.end].translate(STAND_INS)
    return plain.encode("ascii", "backslashreplace").decode(), error.end


def _leave(status: int) -> NoReturn:
    """Helpers may be starting, or deep in a search, and there is no point in waiting for them."""
    from multiprocessing import active_children

    for helper in active_children():
        helper.terminate()
        helper.join()
    with suppress(OSError):
        sys.stdout.flush()
    with suppress(OSError):
        if status == INTERRUPTED:
            print("Stopped. No file was left half-written.", file=sys.stderr, flush=True)
    os._exit(status)


if __name__ == "__main__":
    main()
