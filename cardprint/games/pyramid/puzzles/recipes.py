"""What a puzzle's code means: its recipe, and what each technique sees once the deck is in view.

Codes depend on all of this but the words, so it is only ever added to.
"""

from itertools import product, takewhile

from cardprint.core.levels import Level
from cardprint.core.rules import Line, replay
from cardprint.games.pyramid import sight
from cardprint.games.pyramid.puzzles.failures import Failure, Turn, Wins, failure, later_turns
from cardprint.games.pyramid.puzzles.openings import Fork, Size
from cardprint.games.pyramid.rules import TARGET, Move, Position, PyramidRules
from cardprint.games.pyramid.sight import LOWEST_HIGH
from cardprint.kinds.patience.puzzle import Dilemma
from cardprint.kinds.puzzle import MOST_WRONG
from cardprint.page.text import Phrase, phrase

SIZES = {
    Level.GENTLE: Size(standing=range(6, 8), deck=range(1, 3), ways=2, effort=range(1, 4)),
    Level.EASY: Size(standing=range(7, 9), deck=range(3, 5), ways=2, effort=range(1, 5)),
    Level.MEDIUM: Size(standing=range(8, 11), deck=range(3, 6), ways=2, effort=range(3, 6)),
    Level.HARD: Size(standing=range(9, 11), deck=range(3, 6), ways=3, effort=range(4, 8)),
    Level.EXPERT: Size(standing=range(10, 11), deck=range(3, 7), ways=3, effort=range(7, 20)),
}
RECIPES = list(product(Level, Fork))


class Contrast:
    """The win, beside the failure of one other choice."""

    def __init__(self, rules: PyramidRules, win: Line[Position, Move], failure: Failure) -> None:
        self.rules, self.win, self.failure, self.following = rules, win, failure, later_turns(win)
        self.start, self.ours, self.theirs = win.positions[0], win.positions[1], failure.line.positions[1]
        self.next_take = next((turn for turn in self.following if turn.cards), Turn(None, ()))
        self.moves = win.moves[0], failure.line.moves[0]
        # What each takes from the pyramid, highest first.
        self.take, self.rival = (
            tuple(card for card in move.highest_first if card != self.start.drawn) for move in self.moves
        )


def _uncover(case: Contrast) -> Phrase | None:
    """The answer uncovers more, and the very next 13 needs one of those cards."""
    drawn, cards, _ = case.next_take
    opened = sight.opened(case.start, case.ours)
    needed = [card for card in opened if card in cards and card not in case.theirs.uncovered]
    if not needed or len(case.ours.uncovered) <= len(case.theirs.uncovered):
        return None
    mates = [card for card in (drawn, *cards) if card and card not in needed]
    return phrase("pencil.uncover", take=case.take, opened=opened, needed=needed, mates=mates)


def _wait(case: Contrast) -> Phrase | None:
    """Both choices lead to a draw, and only the answer leaves something for the card that comes."""
    drawn, cards, _ = case.next_take
    if not drawn or sight.takes(case.rules, case.theirs):
        return None
    if drawn.rank in sight.wanted(case.rules, case.theirs):
        return None
    kept = all(card in case.start.uncovered for card in cards)
    return phrase("pencil.wait", coming=drawn, ready=cards, kept=kept)


def _keep(case: Contrast) -> Phrase | None:
    """The same, or the wrong choice spends what a later card of the deck needs."""
    useful = sight.wanted(case.rules, case.theirs)
    for drawn, cards, _ in case.following:
        spent = set(case.start.uncovered) >= set(cards) and not set(cards).isdisjoint(case.rival)
        if drawn and spent and drawn.rank not in useful:
            return phrase("pencil.wait", coming=drawn, ready=cards, kept=True)
    return _wait(case)


def _high(case: Contrast) -> Phrase | None:
    """The high card that the answer takes is the one that is stuck otherwise."""
    card = case.failure.stuck
    if card not in case.take or not card or card.rank < LOWEST_HIGH or case.rival[0].rank >= LOWEST_HIGH:
        return None
    return phrase("pencil.high", card=card, drawn=case.start.drawn)


def _blocker(case: Contrast) -> Phrase | None:
    """The same, or both choices take a high card, and the answer's holds up more."""
    (card, holds), (other, fewer) = (sight.blocker(case.start, move) for move in case.moves)
    if other and holds > fewer and case.failure.stuck in (card, None) and not case.rules.pairs_only:
        return phrase("pencil.blocker", card=card, holds=holds, other=other, fewer=fewer)
    return _high(case)


def _partners(case: Contrast) -> Phrase | None:
    """The wrong choice spends the last partner of the card that is then stuck."""
    card, start = case.failure.stuck, case.start
    if not card or any(card.rank + other.rank == TARGET for other in start.deck):
        return None
    reachable = sight.free_partners(case.rules, start, card)
    if card in case.take and start.drawn and card.rank + start.drawn.rank == TARGET:
        hidden = sight.partners(start, card)
        last = hidden and not reachable
        facts = {"card": card, "drawn": start.drawn, "hidden": hidden, "lacks": TARGET - card.rank}
        return phrase("pencil.last_partner", **facts) if last else None
    if len(reachable) == 1 and reachable[0] in case.rival:
        goes_with_it = any({card, *reachable} == set(turn.cards) for turn in case.following)
        words = phrase("pencil.save", card=card, partner=reachable[0], lacks=TARGET - card.rank)
        return words if goes_with_it else None
    return None


def _ahead(case: Contrast) -> Phrase | None:
    """The answer sets off a run of 13s, or the wrong choice forces one that spends a card too soon."""
    run = [turn.cards for turn in takewhile(lambda turn: not turn.drawn, case.following)]
    others = max(len(takes) for takes, _ in sight.runs(case.rules, case.theirs, len(run)))
    if len(run) > max(others, 1):
        return phrase("pencil.chain", take=case.take, run=run)
    drawn, forced, _ = next(iter(case.failure.turns), Turn(None, ()))
    # A King is never missed, and nor is a 13 that the win takes as well.
    costly = len(forced) > 1 and all(set(forced) != set(turn.cards) for turn in case.following)
    if costly and not drawn and len(case.rules.legal_moves(case.theirs)) == 1:
        return phrase("pencil.forced", rival=case.rival, forced=forced)
    return None


# The most particular first: where two fit a position, the earlier one names it.
IDEAS = {
    "high-cards-first": _blocker,
    "count-the-partners": _partners,
    "look-ahead": _ahead,
    "uncover-the-most": _uncover,
    "know-what-to-wait-for": _keep,
}
COMPOSED_IDEAS = IDEAS | {"high-cards-first": _high, "know-what-to-wait-for": _wait}


def contrasts(rules: PyramidRules, position: Position) -> list[Contrast]:
    """If just one way to use the drawn card wins, the others whose failure can be told."""
    takes, search = sight.takes(rules, position), Wins(rules)
    wins = [moves for take in takes if (moves := search.starting(position, take))]
    if len(wins) != 1:
        return []
    win = replay(rules, position, map(str, wins[0]))
    failures = (failure(rules, position, take) for take in takes if take != win.moves[0])
    return [Contrast(rules, win, each) for each in failures if each][:MOST_WRONG]


def effort(cases: list[Contrast]) -> int:
    return sum(1 + len(case.failure.turns) for case in cases)


def _dilemma(cases: list[Contrast], technique: str, level: Level) -> Dilemma[Move]:
    return Dilemma(cases[0].win.moves, [case.moves[1] for case in cases], technique, level)


def pose(rules: PyramidRules, position: Position, name: str, level: Level) -> Dilemma[Move] | None:
    """The technique sees through at least one wrong choice, and any other has to be played out."""
    cases = contrasts(rules, position)
    return _dilemma(cases, name, level) if any(map(IDEAS[name], cases)) else None


def pose_composed(rules: PyramidRules, position: Position, recipe: int) -> Dilemma[Move] | None:
    """The technique that sees through most wrong choices names the puzzle, and the others are left out."""
    (level, _), cases, found = RECIPES[recipe], contrasts(rules, position), []
    for name, sees in COMPOSED_IDEAS.items():
        too_soon = name == "look-ahead" and level in (Level.GENTLE, Level.EASY)
        if not too_soon and effort(refuted := list(filter(sees, cases))) in SIZES[level].effort:
            found.append(_dilemma(refuted, name, level))
    return max(found, key=lambda each: len(each.wrong), default=None)
