"""The jobs that answer a question: can it be won, is it true, how is it done, and how hard is the game?"""

import logging
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from json import dumps
from pathlib import Path
from typing import Any

from cardprint.core.errors import CardprintError
from cardprint.core.problems import Part, Problem, Setting
from cardprint.core.records import Record, Verdict
from cardprint.deals.checking import Check, verify
from cardprint.deals.explaining import Explanation, explain
from cardprint.deals.solving import solve
from cardprint.deals.survey import Survey, print_survey, survey
from cardprint.handouts.printing import print_answers
from cardprint.jobs.catalogue import house_rules
from cardprint.jobs.deals import SOURCES, earlier_deals
from cardprint.jobs.job import ARGUMENTS, REPORTING, Job, Option, Order, Screen, counted

READINGS = {
    "dealing-order": "in dealing order",
    "rows": "row by row",
    "rows-from-base": "row by row, from the base up",
    "columns": "column by column",
    "columns-face-up-last": "column by column, with the face-up card last",
    "columns-face-up-first": "column by column, with the face-up card first",
}
SHARES = {"winnable": "can be won", "unwinnable": "can't be won", "unknown": "undecided"}


def verdict(record: Record) -> Problem:
    note = f" {record.note}" if record.note else ""
    if record.verdict is Verdict.WINNABLE:
        return Problem(f"winnable, in {counted(len(record.moves or ()), 'move')}.{note}")
    if record.verdict is Verdict.UNWINNABLE:
        return Problem(f"unwinnable. A search tried every way of playing it.{note}")
    return Problem("unknown. Allow more time with ", Setting("seconds"), f".{note}")


def verdict_of(record: Record) -> str:
    """An answer of `solve`, in words."""
    return str(verdict(record))


def _solved(order: Order, text: str | Path | None = None, code: str | None = None) -> list[Record]:
    if text is None and code is None:
        if sys.stdin.isatty():
            raise CardprintError("Name the file that holds the deal, or give a deal's ", Setting("code"), ".")
        text = Path("-")
    return order.call(solve, text=text)


def _require_a_deal(typed: Mapping[str, Any]) -> dict[str, object]:
    if not (typed["text"] or typed["code"]):
        raise CardprintError("Type the cards, or give the code of a printed deal.")
    return {}


def _verdicts(records: Sequence[Record]) -> Iterator[Part]:
    for number, record in enumerate(records, 1):
        if record.reading and record.table:
            yield f"Your cards were read {READINGS[record.reading]}. Check that this is your table:"
            yield from (f"  {line}" for line in record.table)
        yield Problem(f"Deal {number}: ", verdict(record))


SOLVE_JOB = Job(
    make=_solved,
    print=print_answers,
    calls=[solve],
    own={
        "text": Option(
            "The cards as on the table or in dealing order, or JSON Lines; up to 5 MB.",
            "[FILE | -]",
            Path,
            ARGUMENTS,
            label="The cards",
            hint="A line for each row or column, as they lie, like 7H 10C AS. Type -- for a space.",
            kind="cards",
        ),
        "code": Option(
            "A printed deal, or the one that the position is from.",
            "CODE",
            label="Deal code",
            hint="If it is one of your printed deals.",
        ),
        "reshuffles_used": Option(
            "Reshuffles taken before the position.",
            "N",
            int,
            label="Reshuffles taken so far",
            suits=lambda game: "reshuffles" in game.choices,
        ),
        "seconds": Option("How long to search each deal.", "S", float, label="Seconds to search"),
    },
    suits=lambda game: game.max_players == 1,
    report=_verdicts,
    screen=Screen(
        "Can a member’s deal be won?",
        "Type the cards, and see the way through.",
        "montana",
        "Help a member",
        main="text",
        amend=_require_a_deal,
        say=lambda records: (Problem("The answer: ", verdict(record)) for record in records),
        table=lambda records: records[0].table or (),
    ),
)


def _findings(checks: Sequence[Check]) -> Iterator[str]:
    for check in checks:
        outcome = f"ok, {check.message}." if check.ok else f"FALSE. {check.message}"
        yield f"line {check.line}, {check.code or check.game}: {outcome}"
    false = sum(not check.ok for check in checks)
    yield f"{counted(len(checks), 'record')} checked, {false or 'none'} false."


VERIFY_JOB = Job(
    make=verify,
    own={"path": Option("A file of records, or - for input.", "RECORDS.jsonl", Path, ARGUMENTS)},
    common=REPORTING,
    report=_findings,
    json=lambda checks: (dumps(asdict(check)) for check in checks),
    found_false=lambda checks: not all(check.ok for check in checks),
)


def _explanations_as_json(told: Sequence[Explanation]) -> Iterator[str]:
    for explanation in told:
        yield explanation.to_json()
        if not explanation.plans:
            logging.getLogger("cardprint").warning(explanation.text)


EXPLAIN_JOB = Job(
    make=lambda order, sources: order.call(explain, earlier_deals(order, sources)),
    calls=[explain],
    own={"sources": SOURCES},
    common=REPORTING,
    report=lambda told: ["\n\n\n".join(explanation.text for explanation in told)],
    json=_explanations_as_json,
)


def _surveys(order: Order, json: bool) -> list[Survey]:
    """The club's rules and then, for the chart to compare them with, the usual ones if they differ."""
    ours = order.call(survey)
    is_alone = json or ours.rules == house_rules(ours.game)[ours.game]
    return [ours] if is_alone else [ours, order.call(survey, rules=None)]


def _shares(surveys: Sequence[Survey]) -> Iterator[str]:
    for each in surveys:
        rules = "the usual rules" if each is surveys[-1] else "your house rules"
        yield f"{each.game} under {rules}, with 95% confidence intervals:"
        for name, part in each.shares.items():
            title, bounds = SHARES.get(name, f"model {name} wins"), f"{part.low:.1%} to {part.high:.1%}"
            yield f"  {title:20}{part.count:7} of {part.of:<7}{part.share:7.1%}  ({bounds})"
        yield ""


SURVEY_JOB = Job(
    make=_surveys,
    print=lambda surveys, order: order.call(print_survey, *surveys),
    calls=[survey, print_survey],
    own={
        "count": Option("How many shuffles, up to 100000.", "N", int),
        "seed": Option("Other words give other shuffles.", "TEXT"),
        "seconds": Option("How long to search each; else a fixed, repeatable effort.", "S", float),
    },
    suits=lambda game: game.max_players == 1,
    report=_shares,
)
