"""The score of a round, the end of a match, and Peanuts on the pad."""

import re
from collections.abc import Sequence
from copy import copy

from cardprint.core.cards import PACK
from cardprint.core.errors import quoted
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem, house_rule
from cardprint.kinds.table.scorecard import Boxes, Entry, Objections, Scorecard, Shape, is_blank, read_number

PEANUTS, PEANUT_COST = 11, 2
NERTZ_PILE, LARGEST_PILE = 13, 15
FORGOT = ("forgot", "forgotten")
CALLED = "Called"
CALLS, NO = ("x", "×", "✓", "✔", "*", "y", "yes", "true", "called", "peanuts"), ("n", "no", "false")


def contenders(totals: Sequence[int], rules: HouseRules) -> tuple[int, ...]:
    """The seats with the best claim to the match. Reaching the target beats landing in the hole."""
    if max(totals) >= (target := int(rules["target"])):
        return tuple(seat for seat, total in enumerate(totals) if total == max(totals))
    return tuple(seat for seat, total in enumerate(totals) if rules["in-the-hole"] and total == -target)


def _counts(cells: Sequence[Sequence[str]], rules: HouseRules, objections: Objections) -> list[Entry]:
    entries = [_entry(seat, own, rules, objections) for seat, own in enumerate(cells)]
    if not rules["call-bonus"] or objections.faults:
        return entries
    callers = sum(bool(_marks(own[2:])) for own in cells)
    if any(len(own) < 3 for own in cells):
        advice = f", so add a column headed {CALLED} beside each player's Peanuts, with an x for the caller."
        objections.fault(None, Problem("there is a bonus under ", house_rule("call-bonus"), advice))
    elif callers > 1:
        objections.fault(None, f"{callers} players are marked as calling, but only the first to call can be.")
    elif not callers and any(entry.written[1] == 0 for entry in entries):
        objections.doubts.append("counted with no bonus, as nobody is marked as calling.")
    return entries


def _entry(seat: int, cells: Sequence[str], rules: HouseRules, objections: Objections) -> Entry:
    middle = objections.number(seat, cells[0], range(len(PACK) + 1), "cards in the middle")
    pile, left = int(rules["pile"]), read_number(cells[1]) or 0
    if _forgot(cells[1]):
        left = pile
    elif pile < left <= LARGEST_PILE:
        objections.ask(seat, Problem(f"{left} peanuts can't be: the most is {pile}.", _larger_pile(left)))
    else:
        left = objections.number(seat, cells[1], range(pile + 1), "peanuts")
        if left and middle + left > len(PACK):
            objections.fault(seat, f"{middle} in the middle and {left} peanuts are more than a deck holds.")
    bonus = max((_bonus(seat, mark, left, rules, objections) for mark in _marks(cells[2:])), default=0)
    cost = PEANUT_COST * left
    score = middle - cost + bonus
    return Entry((middle, left), (left, cost, middle, *[bonus] * bool(rules["call-bonus"]), score), score)


def _bonus(seat: int, mark: str, left: int, rules: HouseRules, objections: Objections) -> int:
    bonus = int(rules["call-bonus"])
    if not bonus:
        objections.doubts.append(
            Problem("counted with no bonus for calling. For one, give ", house_rule("call-bonus"), ".")
        )
    elif mark.lower().rstrip(".!") not in CALLS and read_number(mark) not in (1, bonus):
        objections.fault(seat, f"{quoted(mark)} is not a mark. Put x for the caller, who gets {bonus}.")
    elif left:
        objections.fault(seat, f"there is a mark for calling, but a caller has 0 peanuts left, not {left}.")
    return bonus


def _marks(cells: Sequence[str]) -> list[str]:
    """Those of a player's cells for calling that say anything but no."""
    return [cell for cell in cells if not (is_blank(cell) or read_number(cell) == 0 or cell.lower() in NO)]


def _forgot(cell: str) -> bool:
    return cell.lower().rstrip(".!") in FORGOT


def _larger_pile(left: int) -> Problem:
    return Problem(" A larger pile needs a rule such as ", house_rule("pile", max(left, NERTZ_PILE)), ".")


def _net(cells: Sequence[Sequence[str]], rules: HouseRules, objections: Objections) -> list[Entry]:
    possible = range(-PEANUT_COST * int(rules["pile"]), len(PACK) + int(rules["call-bonus"]) + 1)
    scores = []
    for seat, (cell, *marks) in enumerate(cells):
        if -PEANUT_COST * LARGEST_PILE <= (score := read_number(cell) or 0) < possible[0]:
            fault = f"{score} points can't be: the least is {possible[0]}."
            objections.ask(seat, Problem(fault, _larger_pile(-(score // PEANUT_COST))))
        else:
            objections.number(seat, cell, possible, "points")
        if rules["call-bonus"] and _marks(marks):
            advice = f"Add it if not, and then delete the column {CALLED}."
            objections.ask(seat, f"does this score include the bonus for calling? {advice}")
        scores.append(score)
    return [Entry((score,), (score,), score) for score in scores]


class PeanutsCard(Scorecard):
    _scores = Shape("scores", "each round's score", _net)
    _counted = Shape("points", "the cards in the middle and the peanuts left", _counts, cells=2)
    shapes = (_counted, _scores, _scores.running())
    columns = ("Middle", "Peanuts")
    steps = ("left", "doubled", "middle", "round_score")
    ending_rule, mark_rule = "target", "call-bonus"
    usual_noughts = 0.05

    def under(self, rules: HouseRules) -> Scorecard:
        card: Scorecard = copy(self)
        if rules["call-bonus"]:
            card.mark, card.steps = CALLED, (*self.steps[:-1], "called", self.steps[-1])
        return card

    def boxes(self, rules: HouseRules) -> Boxes:
        pile = int(rules["pile"])
        allowed: list[Sequence[int | str]] = [range(len(PACK) + 1), (*range(pile + 1), FORGOT[0])]
        # More than a deck. Counting by pairs, unlike adding, isn't upset by the word for forgetting.
        left = f'(ROW(INDIRECT("1:{pile + 1}"))-1)'
        wrong = f'SUMPRODUCT(COUNTIFS({{1}},{left},{{0}},">"&({len(PACK)}-{left})))>0'
        if rules["call-bonus"]:
            allowed.append(("x",))
            wrong = f'OR({wrong},COUNTIFS({{2}},"x")>MIN(1,COUNTIFS({{2}},"x",{{1}},0)))'
        return Boxes(tuple(allowed), wrong, is_slow=pile > PEANUTS)

    def understands(self, cell: str) -> bool:
        return _forgot(cell)

    def titles_a_mark(self, title: str) -> bool:
        return bool(re.search(r"\b(call(s|ed|er|ing)?|bonus)\b", title, re.IGNORECASE))
