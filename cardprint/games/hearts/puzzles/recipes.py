"""What the code of a Hearts puzzle means: its cards, its lettered choices, its level and its technique.

Printed codes and stored records depend on all of this and on `masks`, so it never changes.
"""

from collections.abc import Sequence
from operator import ge
from typing import NamedTuple

from cardprint.core.cards import JACK, PACK, Card, Cards
from cardprint.core.chance import Stream
from cardprint.core.levels import Level
from cardprint.games.hearts import masks
from cardprint.games.hearts.masks import BIT, CARD, HEARTS, PENALTIES, SUIT_OF, mask_of
from cardprint.games.hearts.rules import TWO_OF_CLUBS, strength
from cardprint.games.hearts.scorecard import points
from cardprint.kinds.puzzle import MOST_WRONG

SEATS, HAND = 4, 13
SHOOTER = 0
TRIES_AT_A_TRICK = 12
HONOURS = mask_of(card for card in PACK if strength(card) >= JACK)


class Recipe(NamedTuple):
    tricks: int
    moon: bool


# A stored ending is one of these recipes and a number.
RECIPES = dict(enumerate((Recipe(tricks, moon) for moon in (False, True) for tricks in (3, 4, 5, 6)), 1))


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


# The technique of each case in `ideas`. The solver never has a moon to stop.
TECHNIQUE_OF = {
    "keep_low": "duck",
    "cash": "win-when-safe",
    **dict.fromkeys(("hand_over", "keep_way_out", "strip", "offer"), "get-off-lead"),
    "run_out": "run-out-of-a-suit",
    "flush": "flush-out-the-queen",
    **dict.fromkeys(("collect", "give_up", "draw"), "shoot-the-moon"),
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


def lettered(answer: Card, wrong: Sequence[Card], number: int, *, spread: bool) -> list[Card]:
    """The choices from A on. The most tempting of the `wrong` leads come first. To `spread` them is to take
    the most tempting and the least, so that size is no clue."""
    if spread and len(wrong) > MOST_WRONG:
        wrong = (wrong[0], *wrong[1 - MOST_WRONG :])
    cards = list(Stream("hearts/choices", number).shuffled(wrong[:MOST_WRONG]))
    cards.insert(number % (len(cards) + 1), answer)
    return cards


class Endgame(NamedTuple):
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
    stream = Stream(f"hearts/puzzle/{recipe.tricks}/{'moon' if recipe.moon else 'points'}", number)
    while True:
        reached = _play_down(recipe, stream, PENALTIES if queen_breaks else HEARTS)
        if reached and (recipe.moon or len(reached.scorers) > 1):
            return reached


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
    return now._replace(
        leader=taker,
        played=(*now.played, *trick),
        broken=now.broken or bool(sum(trick) & breakers),
        scorers=now.scorers | {taker} if sum(trick) & PENALTIES else now.scorers,
    )
