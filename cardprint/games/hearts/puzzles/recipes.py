"""What the code of a Hearts puzzle means: its cards, its lettered choices, its level and its technique.

Printed codes and stored records depend on all of this, on `masks` and on experts.txt, so it never changes.
Puzzles of another kind, or on another technique, need new recipes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from operator import ge
from typing import NamedTuple

from cardprint.core.cards import JACK, PACK, Card, Cards
from cardprint.core.chance import Stream
from cardprint.core.levels import Level
from cardprint.games.hearts import masks
from cardprint.games.hearts.masks import BIT, CARD, HEARTS, PENALTIES, SUIT_OF, mask_of
from cardprint.games.hearts.rules import TWO_OF_CLUBS, strength
from cardprint.games.hearts.scorecard import points

SEATS, HAND = 4, 13
SHOOTER = 0
TRIES_AT_A_TRICK = 12
MOST_WRONG = 3
# A puzzle's number places its answer. This many numbers in a row give each letter its share.
LETTERINGS = 12
HONOURS = mask_of(card for card in PACK if strength(card) >= JACK)


class Recipe(NamedTuple):
    tricks: int
    moon: bool
    spread: bool = True  # its wrong choices are the most tempting lead and the least, so that size is no clue
    stored: bool = False  # its number picks one of experts.txt


RECIPES = dict(
    enumerate(
        (
            Recipe(tricks, moon, spread)
            for spread in (False, True)
            for moon in (False, True)
            for tricks in (3, 4, 5, 6)
        ),
        1,
    )
)
# Expert endgames that no rule of thumb solves are too rare to wait for.
RECIPES[17] = EXPERT = Recipe(6, moon=False, stored=True)


class Difficulty(NamedTuple):
    tricks: int
    wrong_leads: int  # a run of touching cards counts once
    natural_lead_fails: bool  # the lowest legal card or, for a moon, the highest
    only_moves: int  # later turns of the main line at which just one of several cards will do


DEMANDS = {
    Level.GENTLE: Difficulty(3, 2, False, 0),
    Level.EASY: Difficulty(4, 2, False, 0),
    Level.MEDIUM: Difficulty(4, 2, True, 1),
    Level.HARD: Difficulty(5, 4, True, 1),
    Level.EXPERT: Difficulty(6, 5, True, 2),
}


class Theme(NamedTuple):
    cases: tuple[str, ...]  # of `ideas`
    levels: tuple[Level, ...]  # at which such a puzzle turns up in about a second or less


UP_TO_HARD = (Level.GENTLE, Level.EASY, Level.MEDIUM, Level.HARD)
# By the technique's name. The solver never has a moon to stop.
TABLE = {
    "duck": Theme(("keep_low",), UP_TO_HARD),
    "win-when-safe": Theme(("cash",), (Level.GENTLE, Level.MEDIUM, Level.HARD)),
    "get-off-lead": Theme(("hand_over", "keep_way_out", "strip", "offer"), UP_TO_HARD),
    "run-out-of-a-suit": Theme(("run_out",), (Level.GENTLE, Level.EASY, Level.MEDIUM)),
    "flush-out-the-queen": Theme(("flush",), (Level.GENTLE, Level.EASY)),
    "shoot-the-moon": Theme(("collect", "give_up", "draw"), (Level.GENTLE,)),
}
# The techniques that the records of the first eight recipes name for these cases.
FORMERLY = {"collect": "win-when-safe", "give_up": "get-off-lead"} | dict.fromkeys(
    ("strip", "offer", "draw"), "count-a-suit"
)


def grade(measured: Difficulty) -> Level:
    """The highest level whose demands are met in every respect."""
    met = (level for level in reversed(DEMANDS) if all(map(ge, measured, DEMANDS[level])))
    return next(met, Level.GENTLE)


def reluctance(card: Card, trick: Cards, *, moon: bool, solving: bool) -> tuple[int, int]:
    """Lower for a card that would sooner occur to a player. The most tempting leads become the choices."""
    rank, discard = strength(card), bool(trick) and card.suit != trick[0].suit
    if moon:
        # The shooter wins tricks from the top, and everyone saves points and high cards.
        return (points([card]), rank) if discard else (0, -rank if solving else rank)
    if discard:
        return -points([card]), -rank
    ducks = any(other.suit == card.suit and strength(other) > rank for other in trick)
    return (0, -rank) if ducks else (1, rank)


def lettered(answer: Card, wrong: Sequence[Card], recipe: int, number: int) -> list[Card]:
    """The choices from A on. The most tempting of the `wrong` leads come first."""
    if RECIPES[recipe].spread and len(wrong) > MOST_WRONG:
        wrong = (wrong[0], *wrong[1 - MOST_WRONG :])
    cards = list(Stream("hearts/choices", number).shuffled(wrong[:MOST_WRONG]))
    cards.insert(number % (len(cards) + 1), answer)
    return cards


@dataclass(frozen=True)
class Endgame:
    """The hands as they were dealt, and the play since."""

    dealt: tuple[int, ...]
    leader: int
    played: tuple[int, ...] = ()
    broken: bool = False
    scorers: frozenset[int] = frozenset()

    @property
    def hands(self) -> tuple[Cards, ...]:
        return tuple(masks.cards_of(hand & ~sum(self.played)) for hand in self.dealt)


def endgame(recipe: Recipe, number: int, *, queen_breaks: bool) -> Endgame:
    """Either the leader alone has taken points, or else two players have, so that nobody can shoot."""
    if recipe.stored:
        number = Stream("hearts/expert", number).pick(_experts())
    stream = Stream(f"hearts/puzzle/{recipe.tricks}/{'moon' if recipe.moon else 'points'}", number)
    while True:
        reached = _play_down(recipe, stream, PENALTIES if queen_breaks else HEARTS)
        if reached and (recipe.moon or len(reached.scorers) > 1):
            return reached


@cache
def _experts() -> list[int]:
    return [*map(int, files(__package__).joinpath("experts.txt").read_text("ascii").split())]


def _play_down(recipe: Recipe, stream: Stream, breakers: int) -> Endgame | None:
    deck = stream.shuffled(PACK)
    dealt = [mask_of(deck[seat::SEATS]) for seat in range(SEATS)]
    if recipe.moon:
        # The shooter is whoever has the best high cards, and hearts count three times.
        dealt.sort(key=lambda hand: -(hand & HONOURS).bit_count() - 2 * (hand & HONOURS & HEARTS).bit_count())
    now = Endgame(tuple(dealt), next(seat for seat, hand in enumerate(dealt) if hand & BIT[TWO_OF_CLUBS]))
    for to_go in reversed(range(HAND - recipe.tricks)):
        for _ in range(TRIES_AT_A_TRICK):
            after = _play_trick(now, stream, breakers, recipe.moon)
            if not recipe.moon or (after.scorers <= {SHOOTER} and (to_go or after.leader == SHOOTER)):
                break
        else:
            return None
        now = after
    return now


def _play_trick(now: Endgame, stream: Stream, breakers: int, moon: bool) -> Endgame:
    gone, trick = sum(now.played), list[int]()
    for turn in range(SEATS):
        seat = (now.leader + turn) % SEATS
        legal = masks.playable(now.dealt[seat] & ~gone, SUIT_OF[trick[0]] if trick else 0, now.broken)
        if not gone:
            legal = (legal & ~PENALTIES or legal) if trick else BIT[TWO_OF_CLUBS]
        choices = masks.bits_in(legal)
        card = stream.pick(choices)
        if moon and seat != SHOOTER:
            # The others shed high cards, as wary players do, which leaves the shooter a chance.
            card = max(card, stream.pick(choices), key=lambda bit: strength(CARD[bit]))
        trick.append(card)
    taker = (now.leader + trick.index(max(card for card in trick if card & SUIT_OF[trick[0]]))) % SEATS
    return replace(
        now,
        leader=taker,
        played=(*now.played, *trick),
        broken=now.broken or bool(sum(trick) & breakers),
        scorers=now.scorers | {taker} if sum(trick) & PENALTIES else now.scorers,
    )
