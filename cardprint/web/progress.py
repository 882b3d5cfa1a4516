"""A task's page: its progress while it runs, and then what it made."""

from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from flask import Blueprint, abort, current_app, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from cardprint.core.work import Progress
from cardprint.web.files import OUTPUT, offered, picture, sent, shown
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
    return Form(groups, task.typed, task.refusal, main) if task else Form(groups, MultiDict(), main=main)


def notes_left() -> None:
    """Put on this page the warnings of the task that led to it."""
    if task := worker().tasks.get(request.args.get("after", "")):
        g.notes += (note for note in task.notes if note not in g.notes)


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
    files = [
        shown(file, url_for("progress.file", key=key, index=index, name=file.path.name))
        for index, file in enumerate(task.outcome.files)
    ]
    return render_template(
        "outcome.html", task=task, files=offered(files), back=back, folder=OUTPUT.absolute()
    )


@pages.get("/<key>/step")
def step(key: str) -> ResponseReturnValue:
    task = _task(key)
    ended = task.ended.wait(PATIENCE)
    doing, done, total = task.step
    words = (
        "Stopping…" if task.cancelled.is_set() else f"{doing}: {done} of {total}" if total else f"{doing}…"
    )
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
    say, table = task.outcome.say, task.outcome.table
    saving = Task(
        task.title,
        lambda step: Outcome(printer(out=OUTPUT, progress=step), say, table),
        task.form,
        task.typed,
    )
    worker().begin(saving)
    return redirect(url_for("progress.show", key=saving.key), 303)


@pages.get("/<key>/<int:index>/<name>")
def file(key: str, index: int, name: str) -> ResponseReturnValue:
    outcome = _task(key).outcome
    if not (outcome and index < len(outcome.files) and (data := outcome.files[index].data) is not None):
        abort(404)
    page = request.args.get("page", type=int)
    return sent(data, outcome.files[index].path.name) if page is None else picture(data, page)


def _task(key: str) -> Task:
    return worker().tasks.get(key) or abort(404)


def _after(address: str, task: Task) -> str:
    return f"{address}{'&' if '?' in address else '?'}{urlencode({'after': task.key})}"
