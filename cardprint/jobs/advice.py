"""What the command line and the organiser's page both say of a finished job."""

from cardprint.core.problems import Problem, Setting
from cardprint.core.records import Record, Verdict

HOW_TO_PRINT = {
    "deals": "Print the deals on both sides, since a sheet may have a back, and any hints on one side.",
    "course": "Print on both sides, flipping on the long edge. Staple the booklet down its left side.",
    "cards": "Print on both sides, flipping on the long edge, and cut from cross to cross.",
    "test-page": "Print on both sides at actual size, flipping on the long edge, and follow its steps.",
    "booklet": "Print the booklet on both sides, flipping on the short edge. Then fold and staple it.",
}


def verdict(record: Record) -> Problem:
    moves = len(record.moves or ())
    verdicts: dict[Verdict | None, str] = {
        Verdict.WINNABLE: f"winnable, in {counted(moves, 'move')}.",
        Verdict.UNWINNABLE: "unwinnable. A search tried every way of playing it.",
    }
    unknown = Problem("unknown. Allow more time with ", Setting("seconds"), ".")
    return Problem(verdicts.get(record.verdict, unknown), f" {record.note}" if record.note else "")


def verdict_of(record: Record) -> str:
    """An answer of `solve`, in words."""
    return str(verdict(record))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
