"""The jobs that print deals and puzzles."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from cardprint.core.codes import without_label
from cardprint.core.errors import CardprintError, either
from cardprint.core.problems import Problem, Setting
from cardprint.core.records import Record
from cardprint.deals.checking import read_records
from cardprint.deals.dealing import deal, puzzle, reprint, week
from cardprint.handouts.printing import print_deals
from cardprint.jobs.catalogue import LEVELS
from cardprint.jobs.job import ARGUMENTS, HOW_TO_PRINT, LISTED, SHARED, Job, Option, Order, Screen
from cardprint.page.style import Style

SOURCES = Option("Deal codes, or a file of records.", "CODE... | RECORDS.jsonl", list[str], ARGUMENTS)
LEVEL = Option(metavar="LEVEL", label="Level", choices=LEVELS)


def earlier_deals(order: Order, sources: Sequence[str]) -> list[Record]:
    """Those that are named by their codes, or are in files of records."""
    files = [source for source in sources if _is_file(source)]
    words = [source for source in sources if source not in files]
    # The word "Deal" by itself is left in, to be refused.
    codes = _whole_codes([*filter(None, map(without_label, words))] or words)
    codes += order.given.get("codes", ())
    stored = [record for file in files for record in read_records(file)]
    if order.chosen_rules:
        unused = "A deal keeps the house rules that it was made with, so ", Setting("rules"), " is not used."
        logging.getLogger("cardprint").warning(Problem(*unused))
    return stored + (order.call(reprint, codes) if codes else [])


def _is_file(source: str) -> bool:
    return (
        source == "-"
        or any(char in source for char in "./\\")
        or (len(source) < 99 and Path(source).is_file())
    )


def _whole_codes(words: Sequence[str]) -> list[str]:
    """A code typed with spaces for its hyphens arrives in pieces."""
    codes: list[str] = []
    for index, word in enumerate(words):
        starts_code = len(word) >= 12 or [len(piece) for piece in words[index : index + 3]] == [4, 4, 4]
        if codes and (len(codes[-1]) < 12 or not starts_code) and len(word) < 12:
            codes[-1] += f"-{word}"
        else:
            codes.append(word)
    return codes


def _typed_codes(typed: Mapping[str, Any]) -> dict[str, object]:
    codes = [code for line in typed["codes"] for code in re.split(r"\s*[,;]\s*", line) if code]
    if not codes:
        raise CardprintError("Type the code from the foot of the page.")
    return {"codes": codes, "sources": ()}


def _booklet_advice(records: Sequence[Record], style: Style, booklet: bool = False) -> Iterator[str]:
    if booklet:
        yield HOW_TO_PRINT["booklet"]
        if style.large_print:
            yield "In large print it needs paper of twice the usual size: A3, or 11 by 17 inches."


_job = partial(Job, print=print_deals, advice=_booklet_advice)
_screen = partial(Screen, say=lambda records: [HOW_TO_PRINT["deals"]])

WEEK_JOB = _job(
    make=week,
    own={
        "start": Option(
            "The first day, like 2027-01-04; else the coming Monday.",
            "DATE",
            label="First day",
            hint="Leave it empty for the coming Monday.",
            kind="date",
        ),
        "days": Option("How many days, up to 1000.", "N", int, label="Number of days"),
        "level": replace(
            LEVEL,
            help=f"{either(LEVELS)}; else rising through the week.",
            words={"": "Rising through the week"},
        ),
        "seed": replace(SHARED["seed"], label=""),
        "booklet": replace(SHARED["booklet"], preset=True),
    },
    suits=lambda game: game.offers & {"levels", "puzzles"},
    screen=_screen("This week’s deals", "A deal a day from Monday, as a booklet or loose sheets.", "montana"),
)
DEAL_JOB = _job(
    make=deal,
    own={
        "count": Option("How many deals, up to 1000.", "N", int, label="Number of deals"),
        "level": replace(
            LEVEL,
            help=f"{either(LEVELS)}, or any for a plain shuffle; else easy.",
            preset="easy",
            choices=(*LEVELS, "any"),
            words={"any": "A plain shuffle, with no promise"},
            suits=lambda game: "levels" in game.offers,
        ),
    },
    seed=lambda records: records[0].seed,
    screen=_screen(
        "Extra deals", "Any game and level, with no date on them.", "montana", "Teach and practise"
    ),
)
PUZZLE_JOB = _job(
    make=puzzle,
    own={
        "count": Option("How many puzzles, up to 1000.", "N", int, label="Number of puzzles", preset=6),
        "level": replace(
            LEVEL, help=f"{either(LEVELS)}; else easy.", words={"": "Easy, or the nearest to it"}
        ),
        "technique": Option(
            Problem("Practise one idea. ", LISTED),
            "NAME",
            label="To practise",
            choices=lambda game: game.techniques,
            words={"": "A mixture"},
        ),
    },
    suits=lambda game: "puzzles" in game.offers,
    seed=lambda records: records[0].seed,
    screen=_screen("Puzzles", "Pencil puzzles, each with one right answer.", "hearts", "Teach and practise"),
)
REPRINT_JOB = _job(
    make=earlier_deals,
    calls=[reprint],
    own={
        "sources": SOURCES,
        "codes": Option(label="Deal codes", hint="From the foot of each page, one to a line.", kind="lines"),
    },
    screen=_screen(
        "Print a deal again",
        "From the code at the foot of its page.",
        menu="Help a member",
        main="codes",
        amend=_typed_codes,
    ),
)
