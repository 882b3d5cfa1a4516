"""Peanuts on the score pad."""

from collections.abc import Sequence

from cardprint.core.cards import PACK
from cardprint.core.options import HouseRules
from cardprint.games.peanuts.position import PEANUTS
from cardprint.games.peanuts.scoring import penalty, round_score
from cardprint.kinds.table.scorecard import Entry, Objections, Scorecard

FORGOT = ("forgot", "forgotten")


class PeanutsCard(Scorecard):
    columns = ("Middle", "Peanuts")
    steps = ("left", "doubled", "middle", "round_score")

    def score(self, cells: Sequence[Sequence[str]], rules: HouseRules, objections: Objections) -> list[Entry]:
        return [_entry(seat, middle, peanuts, objections) for seat, (middle, peanuts) in enumerate(cells)]


def _entry(seat: int, middle_cell: str, peanuts_cell: str, objections: Objections) -> Entry:
    middle = objections.number(seat, middle_cell, range(len(PACK) + 1), "cards in the middle")
    forgot = peanuts_cell.lower().rstrip(".!") in FORGOT
    left = None if forgot else objections.number(seat, peanuts_cell, range(PEANUTS + 1), "peanuts")
    if left and middle + left > len(PACK):
        objections.faults.append(
            (seat, f"{middle} in the middle and {left} peanuts are more than a deck holds.")
        )
    counted, score = PEANUTS if left is None else left, round_score(middle, left)
    return Entry((middle, counted), (counted, penalty(left), middle, score), score)
