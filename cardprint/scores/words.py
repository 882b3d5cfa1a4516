"""What a heading or a label says by itself. The arithmetic has to tell the rest."""

import re
from functools import lru_cache

from cardprint.kinds.table.scorecard import read_number

Words = re.Pattern[str]


def any_of(pattern: str) -> Words:
    return re.compile(rf"(?:{pattern})\W*", re.IGNORECASE)


NUMBER = r"[\W_]*(no|nr|num|number|id)?"
ROUND = any_of(rf"(hand|round|deal|game)s?{NUMBER}|(rd|rnd)\W*(no|number)|rnd|#")
HAND = any_of(rf"(hand|deal)s?{NUMBER}")
# These could as well be somebody's initials.
SHORT_ROUND = any_of(r"rd|n[or]")
NUMBERED_ROUND = any_of(r"(hand|round|rnd|rd|deal|game|[hr#])?[\W_]*\d+(st|nd|rd|th)?( hand| round)?")
GAME = any_of(rf"(game|match|table){NUMBER}")
WHOLE_GAME = any_of(rf"(game|match){NUMBER}")
NIGHT = any_of(rf"(date|day|night|evening|week|meeting|session|when)( played|{NUMBER})")
NEW_GAME = re.compile(r"\b(game|match)\W*\d|^\w+ (game|match)\W*$", re.IGNORECASE)
PLAYER = any_of(r"(player|name)s?|player[\W_]*(s? ?name|id)")
WINNER = any_of(r"winner|won by")
POINTS = any_of(r"((round|hand|net)[ _])?(points|pts|scores?)([ _]\w+)?|net|left")
FINAL = any_of(r"((grand|final)[ _])?(totals?|sum)[\W_]*(score|points)?")
TOTAL = any_of(rf"{FINAL.pattern}|(sub|running|cumulative)[\W_]*(totals?|score|points)?")
SUMMARY = any_of(r"averages?|avg|mean|best|worst|wins|(games )?(won|played)|games|place|rank|position")
NOTES = any_of(r"notes?|remarks?|comments?")
ASIDE = any_of(rf"{NOTES.pattern}|dealer|deck design|date|check|winner|pass(ing)?|table|place|rank|average")
OTHER = any_of(r"venue|room|time|minutes|duration|attendance|scorer|year|month|winners|seat|(\w+[ _])?id")
ABSENT = any_of(r"abs(ent)?|away|n/?a|dnp|x")
# What a title may say of the figures below it.
RUNNING = re.compile(r"(?<!not )(running[ _](total|score|point)|cumulative|^running$)", re.IGNORECASE)
WHOLE_GAMES = re.compile(r"(?<!not )\b(final[ _](total|score)|game totals)", re.IGNORECASE)
EACH_ROUND = re.compile(r"\b(per|each|by) (round|hand)\b|\b(net|round) scores\b", re.IGNORECASE)
SUMS_UP = re.compile(r"\b(totals?|summary|overall|standings|so far)\b", re.IGNORECASE)
WHO_WINS = re.compile(r"\b(low|high)(est)?( scores?| totals?)? wins", re.IGNORECASE)
# Only its meaning can tell such a note from the others in a column of notes.
ANNULS = re.compile(
    r"(\bno[nt]?|n['’]?t)\b.*\b(count|league|includ|scored|valid|official)|\bcount\w*\W+no?\b"
    r"|\b(void(?! in)|annul|cancel|abandon|scrap|ignor|disregard|exclud|invalid|re-?play|re-?dealt|misdeal)"
    r"|\b(friendly|practi[cs]e|warm.?up)( (game|hand|round|only)|\W*$)",
    re.IGNORECASE,
)
UNIT = re.compile(r"[£$€%]|\([a-z]{1,4}\)")
VERDICT = any_of(r"(?:the )?(?:winner|won by)(?: is| was)?\W+(.+?)|(.+?) (?:won|wins)(?: the game)?")


@lru_cache(maxsize=4096)
def is_known(heading: str) -> bool:
    """Whether it is a word of the score pad, and so nobody's name."""
    return any(word.fullmatch(heading) for word in (ROUND, GAME, PLAYER, WINNER, POINTS, TOTAL, ASIDE))


@lru_cache(maxsize=4096)
def is_key(heading: str) -> bool:
    return bool(ROUND.fullmatch(heading) or PLAYER.fullmatch(heading))


@lru_cache(maxsize=4096)
def round_number(label: str) -> int | None:
    """The 3 of "3", "Hand 3" or "3rd"."""
    if (number := read_number(label)) is not None:
        return number
    return int(re.findall(r"\d{1,9}", label)[0]) if NUMBERED_ROUND.fullmatch(label) else None


def counts_up(labels: list[str]) -> bool:
    first = round_number(labels[0]) if labels else None
    return first is not None and all(round_number(text) == n for n, text in enumerate(labels, first))
