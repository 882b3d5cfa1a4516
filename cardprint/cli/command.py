"""A job as a command: its options, its help, and what it shows. Only results go to standard output."""

import glob
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import Parameter, Signature
from pathlib import Path
from textwrap import fill
from typing import Annotated, Any, get_origin

import typer

from cardprint.cli.problems import flag, spoken
from cardprint.core.errors import CardprintError, either
from cardprint.core.options import read_rules
from cardprint.core.work import Progress
from cardprint.handouts.printing import check_printing
from cardprint.jobs import JOBS, job_named
from cardprint.jobs.catalogue import games
from cardprint.jobs.job import ARGUMENTS, Job, Option, Order, counted
from cardprint.page.style import read_note

FALSE_RECORD = 1
HELP_WIDTH, WIDEST_TERM = 78, 24


def command(name: str) -> Callable[..., None]:
    """A function whose signature shows Typer the job's options."""
    job = job_named(name)
    options = {key: option for key, option in {**job.options, **job.common}.items() if option.help}
    if not (job.make or job.json):
        options.pop("json", None)
    if "game" in job.parameters:
        suited = either(game.game for game in (*games(), *job.also) if job.suits(game))
        options = {"game": Option(f"{suited}.", "GAME", heading=ARGUMENTS), **options}

    def show_help(asked: bool) -> None:
        if asked:
            print(*_help(name, job, options), sep="\n")
            raise typer.Exit

    def run(**given: Any) -> None:
        for key, option in options.items():
            if option.heading == ARGUMENTS and get_origin(option.type) is list:
                given[key] = [match for typed in given[key] or () for match in _matches(str(typed))]
        _carry_out(job, given)

    asks_help = Annotated[bool, typer.Option("--help", "-h", callback=show_help, is_eager=True)]
    parameters = [_parameter(key, option, job.default(key)) for key, option in options.items()]
    parameters.append(Parameter("help", Parameter.KEYWORD_ONLY, default=False, annotation=asks_help))
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _parameter(name: str, option: Option, default: object) -> Parameter:
    if option.heading == ARGUMENTS:
        asked = typer.Argument(metavar=option.metavar)
    else:
        asked, default = typer.Option(flag(name)), None if default is Parameter.empty else default
    default = bool(default) if option.type is bool else None if default == () else default
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[option.type, asked])


def _help(name: str, job: Job, options: dict[str, Option]) -> Iterator[str]:
    """Typer's own would show programmers' notation, such as `<str>` and `{FILE...}`."""
    sections: dict[str, dict[str, str]] = defaultdict(dict)
    for key in sorted(options, key=lambda key: options[key].heading != ARGUMENTS):
        option, default = options[key], job.default(key)
        is_argument = option.heading == ARGUMENTS
        if default is Parameter.empty:
            note = "  [required]" if is_argument else ""
        else:
            note = f"  [default: {default}]" if default not in (None, ()) and option.type is not bool else ""
        term = option.metavar if is_argument else f"{flag(key)} {option.metavar}"
        sections[option.heading][term.strip()] = spoken(option.help) + note
    sections["Options"]["-h, --help"] = "Show this message and exit."
    yield " ".join(["Usage: cardprint", name, "[OPTIONS]", *sections.get(ARGUMENTS, ())])
    yield "\n" + fill(JOBS[name][1], HELP_WIDTH, initial_indent="  ", subsequent_indent="  ")
    for heading, rows in sections.items():
        yield f"\n{heading}:"
        margin = " " * (min(max(map(len, rows)), WIDEST_TERM) + 4)
        for term, words in rows.items():
            text = fill(words, HELP_WIDTH, initial_indent=margin, subsequent_indent=margin)
            yield f"  {term}\n{text}" if len(term) > WIDEST_TERM else f"  {term}{text[len(term) + 2 :]}"


def _matches(typed: str) -> Iterator[str]:
    """Windows leaves it to us to find the files that `*` and `?` stand for."""
    if not {"*", "?"} & set(typed) or not Path(typed).suffix or glob.glob(glob.escape(typed)):  # noqa: PTH207
        yield typed
        return
    # Excel keeps a file that begins with ~$ beside each open workbook.
    found = [name for name in glob.glob(typed.replace("[", "[[]")) if not Path(name).name.startswith("~$")]  # noqa: PTH207
    if not found:
        raise CardprintError(
            f"No file matches {typed}. Check the folder, and the ending of the files' names."
        )
    yield from sorted(found)


def _carry_out(job: Job, given: dict[str, Any]) -> None:
    order, as_json = Order(given, read_rules(given.get("rules") or ())), given.get("json")
    if "club" in given:
        _ = order.club  # A mistake in its file or in the page options is refused even if nothing is printed.
        read_note(given.get("note") or "")
    printer = None if as_json else job.print
    # A bar would get in the way of somebody who is typing a deal.
    is_typing = Path("-") in given.values() and sys.stdin.isatty()
    with _progress_bar(hidden=is_typing or "jobs" not in given) as bar:

        def making(doing: str, done: int, total: int) -> None:
            # The other threads have just set to work, so the printer is loaded and checked meanwhile.
            if printer and not done:
                order.call(check_printing)
            if bar:
                bar(doing, done, total)

        given["progress"] = making
        made = [order.call(job.make)] if job.make else []
        given["progress"] = bar
        files = order.call(printer, *made) if printer else []
        results = (job.json or (lambda made: (each.to_json() for each in made))) if as_json else job.report
        lines = list(order.call(results, *made))
    for line in lines:
        print(spoken(line))
    for file in files:
        print(f"{file.path}  ({counted(file.pages, 'page')})" if file.pages else file.path)
    for sentence in order.call(job.advice, *made) if files else ():
        print(spoken(sentence), file=sys.stderr)
    if given.get("seed") is None and (seed := order.call(job.seed, *made)):
        print(f"To get the same again, add --seed {seed}", file=sys.stderr)
    if order.call(job.found_false, *made):
        raise typer.Exit(FALSE_RECORD)


@contextmanager
def _progress_bar(*, hidden: bool) -> Iterator[Progress | None]:
    if hidden or not sys.stderr.isatty():
        yield None
        return
    from rich import console, progress

    counts = ("{task.description:9}", progress.BarColumn(), progress.MofNCompleteColumn())
    # These two keep moving while a search is being prepared.
    columns = (progress.SpinnerColumn("line"), *counts, progress.TimeElapsedColumn())
    screen = console.Console(stderr=True)
    with progress.Progress(*columns, console=screen, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda doing, done, total: bar.update(task, description=doing, completed=done, total=total)
