"""Scoring a hand of Hearts, and writing it on the pad."""

import re
from collections.abc import Iterable, Sequence

from cardprint.core.cards import QUEEN, Card, Suit
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem, house_rule
from cardprint.kinds.table.scorecard import Boxes, Entry, Objections, Scorecard, Shape, is_blank, read_number

QUEEN_OF_SPADES = Card(QUEEN, Suit.SPADES)
QUEEN_POINTS, ALL_POINTS = 13, 26
SUBTRACTING = house_rule("moon", "subtract")
# With nobody's name in it, so that it can only mean the player in whose cell it stands.
MOON = re.compile(r"\W*(26|0)?\W*(sho+ts? )?(the |a )?moon(ed| ?shot)?\W*(26|0)?\W*", re.IGNORECASE)


def points(cards: Iterable[Card]) -> int:
    return sum(QUEEN_POINTS if card == QUEEN_OF_SPADES else card.suit is Suit.HEARTS for card in cards)


def hand_scores(taken: Sequence[int], *, moon_subtracts: bool) -> tuple[int, ...]:
    """What goes on the pad, given the points that each player took."""
    if ALL_POINTS not in taken:
        return tuple(taken)
    return tuple(-took if moon_subtracts else ALL_POINTS - took for took in taken)


def _hand(cells: Sequence[Sequence[str]], rules: HouseRules, objections: Objections) -> list[Entry]:
    subtracts, texts = rules["moon"] == "subtract", _in_figures([cell for (cell,) in cells])
    written = [_points(seat, text, subtracts, objections) for seat, text in enumerate(texts)]
    taken = [abs(points) for points in written]
    if sorted(written) == [0, *[ALL_POINTS] * (len(cells) - 1)]:
        taken = [ALL_POINTS - points for points in written]
        if subtracts:
            objections.doubts.append(
                "this moon is written as 26 added to the others, but under moon=subtract it was scored as "
                "26 off the shooter's total."
            )
    if not objections.faults and sum(taken) != ALL_POINTS:
        objections.fault(None, f"the hand adds up to {sum(written)}, which is not 26 or a moon.")
    elif max(taken) < QUEEN_POINTS:
        objections.doubts.append("counted, but nobody has the 13 points for the Queen of spades.")
    scores = hand_scores(taken, moon_subtracts=subtracts)
    return [Entry((points,), (score,), score) for points, score in zip(written, scores, strict=True)]


def _in_figures(texts: list[str]) -> list[str]:
    """Beside a moon in words, the others have nothing, or 26 each."""
    others = [text for text in texts if not MOON.fullmatch(text)]
    if len(others) == len(texts):
        return texts
    shooter = 0 if others and all(read_number(text) == ALL_POINTS for text in others) else ALL_POINTS
    return [str(shooter) if MOON.fullmatch(text) else text or "0" for text in texts]


def _points(seat: int, text: str, subtracts: bool, objections: Objections) -> int:
    if text and is_blank(text):
        return 0
    if read_number(text) != -ALL_POINTS:
        return objections.number(seat, text, range(ALL_POINTS + 1), "points")
    if not subtracts:
        objections.fault(seat, Problem("a moon of -26 needs ", SUBTRACTING, "."))
    return -ALL_POINTS


class HeartsCard(Scorecard):
    _taken = Shape("points", "the points taken in each hand", _hand, proves_a_round=True)
    shapes = (_taken, _taken.running())
    steps = ("points",)
    ending_rule = "target"
    low_wins = True

    def boxes(self, rules: HouseRules) -> Boxes:
        points, no_moon = range(ALL_POINTS + 1), "OR(COUNTIF({0},26)<{players}-1,SUM({0})<>26*({players}-1))"
        if rules["moon"] == "subtract":
            return Boxes(((*points, -ALL_POINTS),), f"AND(SUM({{0}})+52*COUNTIF({{0}},-26)<>26,{no_moon})")
        return Boxes((points,), f"AND(SUM({{0}})<>26,{no_moon})")

    def understands(self, cell: str) -> bool:
        return bool(MOON.fullmatch(cell))

    def tells_of_a_round(self, note: str) -> bool:
        return bool(re.search(r"\bmoon", note, re.IGNORECASE))

    def check_totals(self, totals: Sequence[int], rules: HouseRules, objections: Objections) -> None:
        if sum(totals) % ALL_POINTS:
            fault = f"the totals add up to {sum(totals)}, but whole hands always make a multiple of 26."
            objections.fault(None, f"{fault} Check them against the score pad.")
        for seat, total in enumerate(totals):
            if total < 0 and rules["moon"] != "subtract":
                objections.fault(seat, Problem(f"a total of {total} needs ", SUBTRACTING, "."))

    def margins(self, rules: HouseRules) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return ("dealer", "passing") if rules["passing"] else ("dealer",), ("check",)
