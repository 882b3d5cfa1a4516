"""Hearts on the score pad."""

from collections.abc import Sequence

from cardprint.core.options import HouseRules
from cardprint.games.hearts.scoring import ALL_POINTS, QUEEN_POINTS, hand_scores
from cardprint.kinds.table.scorecard import Entry, Objections, Scorecard, read_number


class HeartsCard(Scorecard):
    steps = ("points",)
    low_wins = True

    def score(self, cells: Sequence[Sequence[str]], rules: HouseRules, objections: Objections) -> list[Entry]:
        subtracts = rules["moon"] == "subtract"
        written = [
            -ALL_POINTS
            if subtracts and read_number(cell) == -ALL_POINTS
            else objections.number(seat, cell, range(ALL_POINTS + 1), "points")
            for seat, (cell,) in enumerate(cells)
        ]
        taken = written
        if sorted(written) == [0, *[ALL_POINTS] * (len(cells) - 1)]:
            taken = [ALL_POINTS - points for points in written]
        elif -ALL_POINTS in written:
            taken = [abs(points) for points in written]
        if not objections.faults and sum(taken) != ALL_POINTS:
            objections.faults.append(
                (None, f"the hand adds up to {sum(written)}, which is not 26 or a moon.")
            )
        elif max(taken) < QUEEN_POINTS:
            objections.doubts.append("nobody has the 13 points for the Queen of spades.")
        scores = hand_scores(taken, moon_subtracts=subtracts)
        return [Entry((points,), (score,), score) for points, score in zip(written, scores, strict=True)]

    def margins(self, rules: HouseRules) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return ("dealer", "passing") if rules["passing"] else ("dealer",), ("check",)
