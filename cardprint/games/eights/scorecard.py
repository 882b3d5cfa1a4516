"""What cards are worth, who wins a round, and the scored version on the pad."""

import re
from collections.abc import Iterable, Sequence

from cardprint.core.cards import PACK, Card
from cardprint.core.errors import quoted
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem, house_rule
from cardprint.kinds.patience.typed.spelling import typed_words
from cardprint.kinds.table.scorecard import Boxes, Entry, Objections, Scorecard, Shape, is_blank, read_number

EIGHT = 8
EIGHT_POINTS, COURT_POINTS = 50, 10
PARTNERSHIPS = ((0, 2), (1, 3))
WENT_OUT = ("out", "won")
# "Bo left early" and "Ann won" say nothing of the figures.
SAYS_LEFT = re.compile(
    r"^left\W*$|(points|pts|cards)[ _]left|left in (the |each |their )?hand", re.IGNORECASE
)
SAYS_WON = re.compile(r"^won\W*$|(points|pts)[ _](won|scored|gained)|winner's (points|score)", re.IGNORECASE)


def card_points(card: Card) -> int:
    return EIGHT_POINTS if card.rank == EIGHT else min(card.rank, COURT_POINTS)


def hand_points(cards: Iterable[Card]) -> int:
    return sum(map(card_points, cards))


IN_THE_DECK = hand_points(PACK)


def sides(players: int, *, partners: bool) -> tuple[tuple[int, ...], ...]:
    """The seats that win or lose together."""
    return PARTNERSHIPS if partners else tuple((seat,) for seat in range(players))


def round_winners(left: Sequence[int], *, partners: bool = False) -> tuple[int, ...]:
    """The seats with the fewest points `left`. Going out leaves none, so this covers both endings."""
    totals = {side: sum(left[seat] for seat in side) for side in sides(len(left), partners=partners)}
    lowest = min(totals.values())
    return tuple(sorted(seat for side, total in totals.items() if total == lowest for seat in side))


def round_scores(left: Sequence[int]) -> tuple[int, ...]:
    """The scored version: a lone winner gets the points left in the other hands, less any in their own."""
    winners = round_winners(left)
    return tuple(sum(left) - own - own if winners == (seat,) else 0 for seat, own in enumerate(left))


def _left(cells: Sequence[Sequence[str]], rules: HouseRules, objections: Objections) -> list[Entry]:
    held: list[Card] = []
    if sorted(is_blank(cell) for (cell,) in cells) == [False, True]:
        # Of two players, the one with nothing written went out.
        cells = [["0" if is_blank(cell) else cell] for (cell,) in cells]
    left = [_points(seat, cell, held, objections) for seat, (cell,) in enumerate(cells)]
    if not objections.faults and left.count(0) > 1:
        objections.fault(None, f"{left.count(0)} players have nothing left, but only one can go out.")
    if all(left) and max(left) >= int(rules["target"]):
        objections.doubts.append("counted as a blocked round, though it looks like a game's totals.")
    # At least one card is on the discard pile.
    if sum(left) >= IN_THE_DECK:
        objections.fault(None, f"the hands add up to {sum(left)}, more than a deck can hold.")
    return [
        Entry((points,), (points,), score) for points, score in zip(left, round_scores(left), strict=True)
    ]


def _won(cells: Sequence[Sequence[str]], rules: HouseRules, objections: Objections) -> list[Entry]:
    won = [
        0 if is_blank(cell) else objections.number(seat, cell, range(IN_THE_DECK), "points")
        for seat, (cell,) in enumerate(cells)
    ]
    if (scorers := len(won) - won.count(0)) > 1:
        objections.fault(None, f"{scorers} players score, but only the round's winner can.")
    return [Entry((points,), (), points) for points in won]


def _points(seat: int, cell: str, held: list[Card], objections: Objections) -> int:
    """A bare number is points. Cards need their suits, or an 8 could be one card or eight points."""
    if cell.lower() in WENT_OUT:
        return 0
    if not cell or read_number(cell) is not None:
        return objections.number(seat, cell, range(IN_THE_DECK), "points")
    words = list(typed_words(cell.replace("+", " ")))
    cards = [word.card for word in words if word.card]
    if not cards or len(cards) < len(words):
        objections.fault(seat, f"{quoted(cell)} is neither points nor cards with suits, like KH 8S.")
    for card in cards:
        if card in held:
            objections.fault(seat, f"{card.label} is in this round twice.")
        held.append(card)
    return hand_points(cards)


class EightsCard(Scorecard):
    _points = Shape("points", "the points left in each hand", _left)
    _scores = Shape("scores", "the points won, under each round's winner", _won)
    _so_far = Shape("points-so-far", "running totals of the points left", _left, is_running=True)
    shapes = (_points, _scores, _scores.running(), _so_far)
    steps = ("left",)
    ending_rule = "target"
    usual_noughts = 1.0

    def boxes(self, rules: HouseRules) -> Boxes:
        return Boxes((range(IN_THE_DECK),), f"OR(COUNTIFS({{0}},0)>1,{{sum}}>={IN_THE_DECK})")

    def understands(self, cell: str) -> bool:
        cards = [word.card for word in typed_words(cell.replace("+", " "))]
        return cell.lower() in WENT_OUT or (bool(cards) and all(cards))

    def check_totals(self, totals: Sequence[int], rules: HouseRules, objections: Objections) -> None:
        if (over := sum(total >= int(rules["target"]) for total in totals)) > 1:
            fault = f"{over} players have {rules['target']} or more, but the game ends when one has."
            objections.fault(None, Problem(fault, " Is ", house_rule("target"), " right?"))
        for seat, total in enumerate(totals):
            if total < 0:
                objections.fault(seat, f"a total of {total} can't be, as nobody loses points.")

    def shape_titled(self, title: str) -> str | None:
        is_left, is_won = (bool(words.search(title)) for words in (SAYS_LEFT, SAYS_WON))
        return None if is_left == is_won else "points" if is_left else "scores"
