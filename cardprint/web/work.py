"""Long work, done one task at a time behind the pages that show its progress."""

import logging
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import Event, Lock, Thread, local

from werkzeug.datastructures import MultiDict

from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress
from cardprint.core.writing import Written
from cardprint.web.speaking import spoken

# Finished tasks hold their PDFs in memory.
MOST_KEPT = 12
log = logging.getLogger("cardprint")

# Given `progress`, it makes files in the folder `out` or, if that is None, in memory.
Printer = Callable[..., list[Written]]


@dataclass(frozen=True)
class Outcome:
    """Files to show, with what to `say` above them and a way to `save` them; or a page to go on to."""

    files: Sequence[Written] = ()
    say: Sequence[str] = ()
    table: Sequence[str] = ()  # lines of cards, to be shown as they are spaced
    save: Printer | None = None
    go_to: str | None = None


class CancelledError(Exception):
    pass


@dataclass
class Task:
    """`form` is the address that it was asked from, and `typed` what stood in that form."""

    title: str
    work: Callable[[Progress], Outcome]
    form: str = "/"
    typed: "MultiDict[str, str]" = field(default_factory=MultiDict)
    sums_up: str = ""  # a kind of problem that its outcome tells of, and so is no note
    key: str = field(default_factory=secrets.token_urlsafe)
    step: tuple[str, int, int] = ("Getting ready", 0, 0)
    notes: list[str] = field(default_factory=list)
    aside: str = ""  # why it is slow, which matters only while it runs
    outcome: Outcome | None = None
    refusal: CardprintError | None = None
    cancelled: bool = False
    ended: Event = field(default_factory=Event)

    def repeats(self, earlier: "Task") -> bool:
        """A form that must not be acted on twice has a number, `once`, which is new each time it is shown."""
        is_same = "once" in self.typed and (self.form, self.typed) == (earlier.form, earlier.typed)
        return is_same and not (earlier.refusal or earlier.cancelled)

    def run(self) -> None:
        try:
            self._progress(*self.step)
            self.outcome = self.work(self._progress)
        except CancelledError:
            pass
        except CardprintError as error:
            self.refusal = error
        except Exception:
            logging.getLogger("waitress").exception("%s failed.", self.title)
        finally:
            self.ended.set()

    def _progress(self, doing: str, done: int, total: int) -> None:
        if self.cancelled:
            raise CancelledError
        self.step = doing, done, total


class Notes(logging.Handler):
    """Gathers warnings. Those from a page's thread are that page's, and the rest are the running task's."""

    def __init__(self) -> None:
        super().__init__(logging.INFO)
        self.task: Task | None = None
        self._own = local()

    def of_this_thread(self) -> list[str]:
        notes: list[str] = []
        self._own.notes = notes
        return notes

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage() if record.args else spoken(record.msg)
        notes = getattr(self._own, "notes", self.task.notes if self.task else [])
        is_summed_up = (
            self.task and self.task.sums_up and self.task.sums_up == getattr(record.msg, "kind", "")
        )
        if hasattr(record, "while_waiting"):
            if self.task:
                self.task.aside = message
        elif message not in notes and not is_summed_up:
            notes.append(message)


class Worker:
    def __init__(self) -> None:
        self.tasks: dict[str, Task] = {}
        self.notes = Notes()
        self._waiting: SimpleQueue[Task] = SimpleQueue()
        self._beginning = Lock()
        log.addHandler(self.notes)
        log.setLevel(logging.INFO)
        Thread(target=self._work, daemon=True).start()

    def begin(self, task: Task) -> Task:
        """The task that does this work: after a double click, it is the first click's."""
        with self._beginning:
            if first := next(filter(task.repeats, self.tasks.values()), None):
                return first
            for old in [old for old in self.tasks.values() if old.ended.is_set()][:-MOST_KEPT]:
                del self.tasks[old.key]
            self.tasks[task.key] = task
        self._waiting.put(task)
        return task

    def _work(self) -> None:
        while True:
            task = self._waiting.get()
            self.notes.task = task
            task.run()
