"""What a heading or a label says by itself. The arithmetic has to tell the rest."""

import re

from cardprint.kinds.table.scorecard import read_number

Words = re.Pattern[str]


def any_of(pattern: str) -> Words:
    return re.compile(rf"(?:{pattern})\W*", re.IGNORECASE)


ROUND = any_of(r"(hand|round|deal|game)s?\W*(no|nr|number)?|(rd|rnd)\W*(no|number)|rnd|#")
HAND = any_of(r"(hand|deal)s?\W*(no|nr|number)?")
# These could as well be somebody's initials.
SHORT_ROUND = any_of(r"rd|n[or]")
NUMBERED_ROUND = any_of(r"(hand|round|rnd|rd|deal|game|[hr#])?\W*\d+(st|nd|rd|th)?( hand| round)?")
GAME = any_of(r"(game|match|table)\W*(no|nr|number)?")
WHOLE_GAME = any_of(r"(game|match)\W*(no|nr|number)?")
NIGHT = any_of(r"(date|day|night|evening|week|meeting|session|when)( played| no| number)?")
NEW_GAME = re.compile(r"\b(game|match)\W*\d|^\w+ (game|match)\W*$", re.IGNORECASE)
PLAYER = any_of(r"(player|name)s?|player\W*s? name")
WINNER = any_of(r"winner|won by")
POINTS = any_of(r"(round |hand |net )?(points|pts|scores?)( \w+)?|net|left")
FINAL = any_of(r"(grand |final )?(totals?|sum)\W*(score|points)?")
TOTAL = any_of(rf"{FINAL.pattern}|(sub|running)\W*(totals?|score)?")
SUMMARY = any_of(r"averages?|avg|mean|best|worst|wins|(games )?(won|played)|games|place|rank|position")
SOMEBODYS_TOTAL = re.compile(r"^(running )?(total|running)\W+|('s|’s)?\W+(running )?total\W*$", re.IGNORECASE)
ASIDE = any_of(
    r"notes?|remarks?|comments?|dealer|deck design|date|check|winner|pass(ing)?|table|place|rank|average"
)
DATE = re.compile(r"\d+([-/.])\d+\1\d+|\d:\d\d")


def is_known(heading: str) -> bool:
    """Whether it is a word of the score pad, and so nobody's name."""
    return any(word.fullmatch(heading) for word in (ROUND, GAME, PLAYER, WINNER, POINTS, TOTAL, ASIDE))


def round_number(label: str) -> int | None:
    """The 3 of "3", "Hand 3" or "3rd"."""
    if (number := read_number(label)) is not None:
        return number
    return int(re.findall(r"\d{1,9}", label)[0]) if NUMBERED_ROUND.fullmatch(label) else None


def counts_up(labels: list[str]) -> bool:
    first = round_number(labels[0]) if labels else None
    return first is not None and all(round_number(text) == n for n, text in enumerate(labels, first))
