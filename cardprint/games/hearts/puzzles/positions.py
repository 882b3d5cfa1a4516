"""Endgames, reached by playing out a shuffle. Deal codes depend on all of this, so it never changes."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from cardprint.core.cards import JACK, PACK, Cards
from cardprint.core.chance import Stream
from cardprint.games.hearts.masks import (
    BIT,
    CARD,
    HEARTS,
    PENALTIES,
    SUIT_OF,
    bits_in,
    cards_of,
    mask_of,
    playable,
)
from cardprint.games.hearts.rules import TWO_OF_CLUBS, strength

SEATS, HAND = 4, 13
SHOOTER = 0
TRIES_AT_A_TRICK = 12
HONOURS = mask_of(card for card in PACK if strength(card) >= JACK)


class Recipe(NamedTuple):
    tricks: int
    moon: bool


RECIPES = dict(enumerate((Recipe(tricks, moon) for moon in (False, True) for tricks in (3, 4, 5, 6)), 1))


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
        return tuple(cards_of(hand & ~sum(self.played)) for hand in self.dealt)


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
        legal = playable(now.dealt[seat] & ~gone, SUIT_OF[trick[0]] if trick else 0, now.broken)
        if not gone:
            legal = (legal & ~PENALTIES or legal) if trick else BIT[TWO_OF_CLUBS]
        choices = bits_in(legal)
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
