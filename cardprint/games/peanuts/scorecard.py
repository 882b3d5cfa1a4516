"""The score of a round, the end of a match, and Peanuts on the pad."""

from collections.abc import Sequence

from cardprint.core.cards import PACK
from cardprint.core.options import HouseRules
from cardprint.kinds.table.scorecard import Boxes, Entry, Objections, Scorecard, Shape

PEANUTS, PEANUT_COST = 11, 2
FORGOT = ("forgot", "forgotten")


def penalty(peanuts_left: int | None) -> int:
    """None stands for a player who forgot to count, and so takes the whole pile."""
    return PEANUT_COST * (PEANUTS if peanuts_left is None else peanuts_left)


def round_score(in_middle: int, peanuts_left: int | None) -> int:
    return in_middle - penalty(peanuts_left)


def contenders(totals: Sequence[int], rules: HouseRules) -> tuple[int, ...]:
    """The seats with the best claim to the match. Reaching the target beats landing in the hole."""
    if max(totals) >= (target := int(rules["target"])):
        return tuple(seat for seat, total in enumerate(totals) if total == max(totals))
    return tuple(seat for seat, total in enumerate(totals) if rules["in-the-hole"] and total == -target)


def _counts(cells: Sequence[Sequence[str]], rules: HouseRules, objections: Objections) -> list[Entry]:
    return [_entry(seat, middle, peanuts, objections) for seat, (middle, peanuts) in enumerate(cells)]


def _net(cells: Sequence[Sequence[str]], rules: HouseRules, objections: Objections) -> list[Entry]:
    possible = range(-penalty(None), len(PACK) + 1)
    scores = (objections.number(seat, cell, possible, "points") for seat, (cell,) in enumerate(cells))
    return [Entry((score,), (score,), score) for score in scores]


def _entry(seat: int, middle_cell: str, peanuts_cell: str, objections: Objections) -> Entry:
    middle = objections.number(seat, middle_cell, range(len(PACK) + 1), "cards in the middle")
    forgot = peanuts_cell.lower().rstrip(".!") in FORGOT
    left = None if forgot else objections.number(seat, peanuts_cell, range(PEANUTS + 1), "peanuts")
    if left and middle + left > len(PACK):
        objections.fault(seat, f"{middle} in the middle and {left} peanuts are more than a deck holds.")
    counted, score = PEANUTS if left is None else left, round_score(middle, left)
    return Entry((middle, counted), (counted, penalty(left), middle, score), score)


class PeanutsCard(Scorecard):
    _scores = Shape("scores", "each round's score", _net)
    _counted = Shape("points", "the cards in the middle and the peanuts left", _counts, cells=2)
    shapes = (_counted, _scores, _scores.running())
    columns = ("Middle", "Peanuts")
    steps = ("left", "doubled", "middle", "round_score")
    ending_rule = "target"

    def boxes(self, rules: HouseRules) -> Boxes:
        # More than a deck. Counting by pairs, unlike adding, isn't upset by the word for forgetting.
        too_many = f'SUMPRODUCT(COUNTIFS({{0}},{{0}},{{1}},">"&({len(PACK)}-{{0}})))>0'
        return Boxes((range(len(PACK) + 1), (*range(PEANUTS + 1), FORGOT[0])), too_many)

    def understands(self, cell: str) -> bool:
        return cell.lower().rstrip(".!") in FORGOT
