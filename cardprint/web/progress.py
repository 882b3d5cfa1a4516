"""A task's page: its progress while it runs, and then what it made."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from urllib.parse import urlencode

from flask import Blueprint, abort, current_app, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardprint.core.work import Progress
from cardprint.web.files import OUTPUT, offered, sent, shown
from cardprint.web.forms import Form, Group
from cardprint.web.speaking import spoken
from cardprint.web.work import Outcome, Printer, Task, Worker

# Work that ends as soon as this needs no page of progress.
PATIENCE = 0.4

pages = Blueprint("progress", __name__, url_prefix="/work")


def worker() -> Worker:
    found: Worker = current_app.extensions["worker"]
    return found


def begin(
    title: str, work: Callable[[Progress], Outcome], form: str, sums_up: str = ""
) -> ResponseReturnValue:
    """Answer a form by starting its work. A refusal leads back to the address `form`."""
    task = worker().begin(Task(title, work, form, request.form.copy(), sums_up))
    task.ended.wait(PATIENCE)
    return redirect(url_for("progress.show", key=task.key), 303)


def previewed(printer: Printer, progress: Progress, *say: str, table: Sequence[str] = ()) -> Outcome:
    return Outcome(printer(out=None, progress=progress), say, table, save=printer)


def as_left(groups: Sequence[Group], main: str = "") -> Form:
    """The form, with what was typed in it and any refusal, if the organiser comes back from a task."""
    task = worker().tasks.get(request.args.get("after", ""))
    if task and task.was_stopped:
        g.notes.append(f"Cancelled: {task.title}.")
    return Form(groups, task.typed, task.refusal, main) if task else Form(groups, main=main)


def notes_left() -> Outcome:
    """Put on this page the warnings of the task that led to it, and give that task's outcome."""
    if task := worker().tasks.get(request.args.get("after", "")):
        g.notes += (note for note in task.notes if note not in g.notes)
    return (task and task.outcome) or Outcome()


@pages.get("/<key>")
def show(key: str) -> ResponseReturnValue:
    task = _task(key)
    back = _after(task.form, task)
    if not task.ended.is_set():
        return render_template("progress.html", task=task)
    task.is_told = True
    if task.refusal or task.was_stopped:
        return redirect(back, 303)
    if task.outcome is None:
        abort(500)
    if task.outcome.go_to:
        return redirect(_after(task.outcome.go_to, task), 303)
    g.notes += task.notes
    files = offered(
        [shown(file, url_for(".file", key=key, name=file.path.name)) for file in task.outcome.files]
    )
    return render_template("outcome.html", task=task, files=files, back=back, folder=OUTPUT.absolute())


@pages.get("/<key>/step")
def step(key: str) -> ResponseReturnValue:
    task = _task(key)
    ended = task.ended.wait(PATIENCE)
    doing, done, total = task.step
    words = f"{doing}: {done} of {total}" if total else f"{doing}…"
    words = "Stopping…" if task.cancelled.is_set() else words
    notes = " ".join(map(spoken, (task.aside, *task.notes))).strip()
    return jsonify(ended=ended, stopped=task.was_stopped, words=words, done=done, total=total, notes=notes)


@pages.post("/<key>/cancel")
def cancel(key: str) -> ResponseReturnValue:
    worker().cancel(_task(key))
    return redirect(url_for("progress.show", key=key), 303)


@pages.post("/<key>/save")
def save(key: str) -> ResponseReturnValue:
    task = _task(key)
    if not (task.outcome and (printer := task.outcome.save)):
        abort(404)
    saved = replace(task.outcome, save=None)

    def work(progress: Progress) -> Outcome:
        return replace(saved, files=printer(out=OUTPUT, progress=progress))

    saving = worker().begin(Task(task.title, work, task.form, task.typed))
    return redirect(url_for("progress.show", key=saving.key), 303)


@pages.get("/<key>/files/<name>")
def file(key: str, name: str) -> ResponseReturnValue:
    files = {file.path.name: file.data for file in (_task(key).outcome or Outcome()).files}
    return sent(files.get(name) or abort(404), name)


def _task(key: str) -> Task:
    return worker().tasks.get(key) or abort(404)


def _after(address: str, task: Task) -> str:
    return f"{address}{'&' if '?' in address else '?'}{urlencode({'after': task.key})}"
