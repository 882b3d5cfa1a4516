"""Hearts on the score pad."""

import re
from collections.abc import Sequence

from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem, house_rule
from cardprint.games.hearts.scoring import ALL_POINTS, QUEEN_POINTS, hand_scores
from cardprint.kinds.table.scorecard import (
    Boxes,
    Entry,
    Objections,
    Scorecard,
    Shape,
    Written,
    is_blank,
    read_number,
    running_totals,
)

SUBTRACTING = house_rule("moon", "subtract")
# With nobody's name in it, so that it can only mean the player in whose cell it stands.
MOON = re.compile(r"\W*(26|0)?\W*(sho+ts? )?(the |a )?moon(ed| ?shot)?\W*(26|0)?\W*", re.IGNORECASE)


def _hand(cells: Written, rules: HouseRules, objections: Objections) -> list[Entry]:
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
    shapes = (
        Shape("points", "the points taken in each hand", _hand, proves_a_round=True),
        running_totals(_hand, proves_a_round=True),
    )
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
