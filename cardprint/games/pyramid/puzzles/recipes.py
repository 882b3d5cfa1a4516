"""What a puzzle's code means: its recipe, and what each technique sees once the deck is in view.

Codes depend on all of this but the words and the `Source`s, so it is only ever added to. It knows techniques
by name alone, and a new one gets new recipes. A code has room for recipes up to 22.
"""

from collections.abc import Callable, Collection
from itertools import product, takewhile
from typing import NamedTuple

from cardprint.core.cards import Cards
from cardprint.core.chance import Stream
from cardprint.core.levels import Level
from cardprint.core.rules import Line, replay
from cardprint.games.pyramid import sight
from cardprint.games.pyramid.puzzles.failures import Failure, Turn, Wins, failure, later_turns
from cardprint.games.pyramid.puzzles.openings import Fork, Size, compose
from cardprint.games.pyramid.rules import TARGET, Move, Position, PyramidRules
from cardprint.games.pyramid.sight import LOWEST_HIGH
from cardprint.kinds.patience.puzzle import Dilemma
from cardprint.page.text import Phrase, phrase

GENTLE, EASY, MEDIUM, HARD, EXPERT = LEVELS = tuple(Level)
TWINS, SUM, HIGH_SUM, PARTNER = Fork.TWINS, Fork.SUM, Fork.HIGH_SUM, Fork.PARTNER
RECIPES = dict(enumerate(product(LEVELS, (TWINS, SUM, HIGH_SUM, PARTNER))))
SIZES = {
    GENTLE: Size(standing=range(6, 8), deck=range(1, 3), ways=2, effort=range(1, 4)),
    EASY: Size(standing=range(7, 9), deck=range(3, 5), ways=2, effort=range(1, 5)),
    MEDIUM: Size(standing=range(8, 11), deck=range(3, 6), ways=2, effort=range(3, 6)),
    HARD: Size(standing=range(9, 11), deck=range(3, 6), ways=3, effort=range(4, 8)),
    EXPERT: Size(standing=range(10, 11), deck=range(3, 7), ways=3, effort=range(7, 20)),
}
MOST_WRONG = 3


class Contrast:
    """The win, beside the failure of one other choice."""

    def __init__(self, rules: PyramidRules, win: Line[Position, Move], failure: Failure) -> None:
        self.rules, self.failure, self.following = rules, failure, later_turns(win)
        self.start, self.ours, self.theirs = win.positions[0], win.positions[1], failure.line.positions[1]
        self.next_take = next((turn for turn in self.following if turn.cards), Turn(None, ()))
        # What each takes from the pyramid, highest first.
        self.take, self.rival = (
            tuple(card for card in line.moves[0].highest_first if card != self.start.drawn)
            for line in (win, failure.line)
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


def _high(case: Contrast) -> Phrase | None:
    """The high card that the answer takes is the one that is stuck otherwise."""
    card = case.failure.stuck
    if card not in case.take or not card or card.rank < LOWEST_HIGH or case.rival[0].rank >= LOWEST_HIGH:
        return None
    return phrase("pencil.high", card=card, drawn=case.start.drawn)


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


class Source(NamedTuple):
    """Where a technique's puzzles turn up often enough to be sought."""

    forks: tuple[Fork, ...] = ()
    levels: tuple[Level, ...] = ()


class Idea(NamedTuple):
    """A technique's part in the puzzles."""

    recipes: Collection[int]
    sees: Callable[[Contrast], Phrase | None]
    with_any_sums: Source
    with_pairs: Source = Source()


# The most particular first: where two fit a position, the earlier one names it.
TABLE = {
    "high-cards-first": Idea(range(20), _high, Source((HIGH_SUM,), (GENTLE, EASY))),
    "count-the-partners": Idea(
        range(20), _partners, Source((SUM, PARTNER), (GENTLE, EASY)), Source((TWINS, PARTNER), (GENTLE, EASY))
    ),
    "look-ahead": Idea(
        range(8, 20), _ahead, Source((SUM, PARTNER), LEVELS), Source((TWINS, PARTNER), (MEDIUM,))
    ),
    "uncover-the-most": Idea(
        range(20), _uncover, Source((SUM, PARTNER), LEVELS), Source((TWINS,), (GENTLE, EASY, MEDIUM))
    ),
    "know-what-to-wait-for": Idea(range(20), _wait, Source((SUM, HIGH_SUM), LEVELS)),
}


def opening(rules: PyramidRules, recipe: int, number: int) -> tuple[Cards, tuple[str, ...]]:
    level, fork = RECIPES[recipe]
    return compose(Stream(f"pyramid/puzzle/{recipe}", number), SIZES[level], fork, rules)


def pose(rules: PyramidRules, position: Position, recipe: int) -> Dilemma[Move] | None:
    """The wrong choices are the other ways to use the drawn card that one technique sees through."""
    takes, search = sight.takes(rules, position), Wins(rules)
    wins = [moves for take in takes if (moves := search.starting(position, take))]
    if len(wins) != 1:
        return None
    win, (level, _), dilemmas = replay(rules, position, map(str, wins[0])), RECIPES[recipe], []
    failures = (failure(rules, position, take) for take in takes if take != win.moves[0])
    cases = [Contrast(rules, win, each) for each in failures if each][:MOST_WRONG]
    for name, idea in TABLE.items():
        refuted = [case.failure for case in cases if recipe in idea.recipes and idea.sees(case)]
        if sum(1 + len(each.turns) for each in refuted) in SIZES[level].effort:
            dilemmas.append(Dilemma(win.moves, [each.line.moves[0] for each in refuted], name, level))
    return max(dilemmas, key=lambda dilemma: len(dilemma.wrong), default=None)
