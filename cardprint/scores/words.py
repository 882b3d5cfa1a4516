"""What a heading or a label says by itself. The arithmetic has to tell the rest."""

import re
from functools import lru_cache

from cardprint.kinds.table.scorecard import LOST, WON, read_number
from cardprint.scores.dates import WEEKDAY, is_date

Words = re.Pattern[str]


def any_of(pattern: str) -> Words:
    return re.compile(rf"(?:{pattern})\W*", re.IGNORECASE)


NUMBER = r"[\W_]*(no|nr|num|number|id)?"
# Our Spanish pads may be copied too.
ROUND = any_of(rf"(hand|round|deal|game|ronda|mano)s?{NUMBER}|(rd|rnd)\W*(no|number)|rnd|#")
HAND = any_of(rf"(hand|deal|mano)s?{NUMBER}")
# These could as well be somebody's initials.
SHORT_ROUND = any_of(r"rd|n[or]")
NUMBERED_ROUND = any_of(r"(hand|round|rnd|rd|deal|game|[hr#])?[\W_]*\d+(st|nd|rd|th)?( hand| round)?")
TITLED_ROUND = any_of(r"(hand|round)\W*(?!1\b)\d+")
GAME = any_of(rf"(game|match|table){NUMBER}")
WHOLE_GAME = any_of(rf"(game|match){NUMBER}")
NIGHT = any_of(rf"(date|day|night|evening|week|meeting|session|when|fecha)( played|{NUMBER})")
NEW_GAME = re.compile(r"\b(game|match)\W*\d|^\w+ (game|match)\W*$", re.IGNORECASE)
NUMBERED_NIGHT = any_of(rf"{NIGHT.pattern}\d+")
NAME = any_of(r"(player|name)s?|(your|full) name|jugador|nombre|player[\W_]*(s? ?name|id)")
PLAYER = any_of(rf"{NAME.pattern}|(member|team|pair)s?|who|side|partners(hip)?")
WINNER = any_of(r"winners?|won by|who won|ganador")
POINTS = any_of(r"((round|hand|net|final)[ _])?(points|pts|scores?|puntos)([ _]\w+)?|net|left")
FINAL = any_of(r"((grand|final)[ _])?(totals?|sum)[\W_]*(score|points)?")
TOTAL = any_of(rf"{FINAL.pattern}|(sub|running|cumulative)[\W_]*(totals?|score|points)?")
SUMS = any_of(rf"{TOTAL.pattern}|\w+ totals?|totals? \w.*|so far|(brought|carried) (forward|over)")
SUMMARY = any_of(r"averages?|avg|mean|best|worst|wins|(games )?(won|played)|games|place|rank|position")
NOTES = any_of(r"notes?|remarks?|comments?")
ASIDE = any_of(rf"{NOTES.pattern}|dealer|deck design|date|check|winner|pass(ing)?|table|place|rank|average")
OTHER = any_of(r"venue|room|time|minutes|duration|attendance|scorer|year|month|seat|(\w+[ _])?id")
ABSENT = any_of(r"abs(ent)?|away|n/?a|dnp|x")
DITTO = ('"', "''", "”", "“", "〃", "ditto", "same")
# The headings of a tally, a list of winners and a patience log.
WINS = any_of(r"(total |rounds |deals |games )?(wins|won|solved)|ganadas")
NO_TALLY = any_of(r"games|(games )?played|(deal|code)\b.*")  # but a league's table, or a log
LOSERS = r"others?|other players|losers?|opponents?|also played|beat|runners?.up|second|third|2nd|3rd"
OTHERS = any_of(rf"(players?|(who )?played|{LOSERS})\W*\d*")
DEAL = any_of(r"(deal|code|game)s?( ?\W*(date|code|no|number)\b.*)?")
RESULT = any_of(r"(won|win|solved|result|out)( ?\W*(y|yes|lost|loss)\b.*)?")
MOST_WINS = 12  # on one night: more are points
# What each mark stands for. A cross is a win to some people, and a loss to others.
WIN, LOSS, CROSS, AWAY = "1", "0", "x", "abs"
TICKS = ("✓", "✔", "✅", "☑")
MARKS = dict.fromkeys((WIN, *WON, *TICKS, "true", "solved", "yep", "yeah"), WIN)
MARKS |= dict.fromkeys((LOSS, *LOST, "false", "lose", "loss", "nope", "not", "stuck", "gave up"), LOSS)
MARKS |= dict.fromkeys("x×✗✘❌", CROSS) | dict.fromkeys((AWAY, "absent", "away", "n/a", "dnp"), AWAY)
STRAY = {"marks": "It says who won and lost", "other": "It is something else, and is set aside"}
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


def is_night(text: str) -> bool:
    return is_date(text) or bool(NUMBERED_NIGHT.fullmatch(text) or WEEKDAY.fullmatch(text.lower()))


def is_label(text: str) -> bool:
    return round_number(text) is not None or is_date(text) or bool(NUMBERED_NIGHT.fullmatch(text))


def heads_a_night(texts: list[str]) -> bool:
    """Whether a row is only a date, or words such as "Week 2"."""
    return len(texts) == 1 and (is_date(texts[0]) or bool(NUMBERED_NIGHT.fullmatch(texts[0])))


def is_brief(text: str) -> bool:
    """Whether it is written as a name would be, and not as a sentence."""
    return text.istitle() or " " not in text


def names_a_deal(text: str) -> bool:
    """A deal goes by a date, a weekday, a number or its code."""
    return (any(map(str.isdigit, text)) and not PLAYER.match(text)) or is_night(text)


def lists_winners(headings: list[str]) -> bool:
    if not any(map(WINNER.fullmatch, headings)):
        return False
    is_bare = all(NIGHT.fullmatch(text) or (is_known(text) and not PLAYER.match(text)) for text in headings)
    return len(headings) > 1 and (is_bare or any(map(OTHERS.fullmatch, headings)))


@lru_cache(maxsize=4096)
def mark(text: str) -> str:
    """One of the values of MARKS, nothing for a blank or a dash, or else the text itself."""
    word = text.lower().strip(".!\ufe0f -–—") if (number := read_number(text)) is None else str(number)
    return MARKS.get(word, word and text)


def counts_up(labels: list[str]) -> bool:
    first = round_number(labels[0]) if labels else None
    return first is not None and all(round_number(text) == n for n, text in enumerate(labels, first))
