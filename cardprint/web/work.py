"""Long work, done one task at a time behind the pages that show its progress."""

import logging
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import Event, Lock, Thread, local

from werkzeug.datastructures import MultiDict

from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress, Stopped, stop_if_asked, stops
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


@dataclass
class Task:
    """`form` is the address that it was asked from, and `typed` what stood in that form."""

    title: str
    work: Callable[[Progress], Outcome]
    form: str = "/"
    typed: "MultiDict[str, str]" = field(default_factory=MultiDict)
    sums_up: str = ""  # a kind of problem that its outcome tells of, and so is no note
    key: str = field(default_factory=secrets.token_urlsafe)
    step: tuple[str, int, int] = ("Waiting for its turn", 0, 0)
    notes: list[str] = field(default_factory=list)
    aside: str = ""  # why it is slow, which matters only while it runs
    outcome: Outcome | None = None
    refusal: CardprintError | None = None
    is_told: bool = False  # the organiser has seen how it ended, or has no need to
    cancelled: Event = field(default_factory=Event)
    ended: Event = field(default_factory=Event)

    @property
    def was_stopped(self) -> bool:
        """A task that is cancelled too late has its outcome or its refusal all the same."""
        return self.ended.is_set() and self.cancelled.is_set() and not (self.outcome or self.refusal)

    def run(self) -> None:
        stops.set((self.cancelled,))
        try:
            self._progress("Getting ready", 0, 0)
            self.outcome = self.work(self._progress)
        except Stopped:
            pass
        except CardprintError as error:
            self.refusal = error
        except Exception:
            logging.getLogger("waitress").exception("%s failed.", self.title)
        finally:
            self.ended.set()

    def _progress(self, doing: str, done: int, total: int) -> None:
        stop_if_asked()
        self.step = doing, done, total


class Notes(logging.Handler):
    """Gathers warnings. Those from a page's thread are that page's, and the rest are the running task's."""

    def __init__(self) -> None:
        super().__init__(logging.INFO)
        self.task: Task | None = None
        self._own = local()

    def of_this_thread(self, *, about_dates: bool) -> list[str]:
        """Spare dates and weeks do no harm, so only a page that is `about_dates` remarks on them."""
        notes: list[str] = []
        self._own.notes, self._own.about_dates = notes, about_dates
        return notes

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage() if record.args else spoken(record.msg)
        notes = getattr(self._own, "notes", self.task.notes if self.task else [])
        kind = getattr(record.msg, "kind", "")
        is_summed_up = self.task and self.task.sums_up and self.task.sums_up == kind
        is_elsewhere = kind == "spare-dates" and not getattr(self._own, "about_dates", False)
        if hasattr(record, "while_waiting"):
            if self.task:
                self.task.aside = message
        elif message not in notes and not (is_summed_up or is_elsewhere):
            notes.append(message)


class Worker:
    def __init__(self) -> None:
        self.tasks: dict[str, Task] = {}
        self.notes = Notes()
        self._waiting: SimpleQueue[Task] = SimpleQueue()
        self._changing = Lock()
        log.addHandler(self.notes)
        log.setLevel(logging.INFO)
        Thread(target=self._work, daemon=True).start()

    def begin(self, task: Task) -> Task:
        with self._changing:
            for old in [old for old in self.tasks.values() if old.ended.is_set()][:-MOST_KEPT]:
                del self.tasks[old.key]
            self.tasks[task.key] = task
        self._waiting.put(task)
        return task

    def cancel(self, task: Task) -> None:
        """One that is waiting for its turn ends at once."""
        with self._changing:
            task.cancelled.set()
            if task is not self.notes.task:
                task.ended.set()

    def untold(self) -> list[Task]:
        """The tasks that are under way, or that ended while the organiser was on another screen."""
        with self._changing:
            return [task for task in self.tasks.values() if not (task.is_told or task.was_stopped)]

    def _work(self) -> None:
        while True:
            task = self._waiting.get()
            with self._changing:
                self.notes.task = task
            task.run()
