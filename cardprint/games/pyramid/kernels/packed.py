"""A game as the kernels see it: ranks in dealing order, a stump, and moves that are numbers of groups.

A stump is what a pyramid has been worn down to, and a group is a set of places that can leave it together.
A card never leaves before the cards on it, so stumps are few: 429 for six rows and 1430 for seven. They
depend on the house rules but not on the deal, which only decides what each group adds up to.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np

from cardprint.core.cards import PACK, Cards
from cardprint.games.pyramid.deals import SHUFFLE_STREAM
from cardprint.games.pyramid.rules import TARGET, Draw, Position, PyramidRules, Take, places_in, places_on
from cardprint.games.pyramid.sight import apart, held_up
from cardprint.search.chance import shuffles
from cardprint.search.kernel import Numbers, Struct, blank, fields, inlined

# The kinds of group: one that a drawn card may join, one with no room for that, and a covered pair.
OPEN, FULL, COVERED_PAIR = 0, 1, 2
# Group 0 has no places. As a move it stands for drawing a card.
DRAW = 0

CARDS = 52
# Every set of seven uncovered cards, two covered pairs for each card, and a draw.
MOST_MOVES = 2**7 + 2 * 7

# In the largest pyramid.
EACH_PLACE, EACH_STUMP, EACH_GROUP = (np.int64, 28), (np.int64, 1430 + 1), (np.int64, 23_368)

GROUP = (
    "takes",  # its places
    "leaves",  # the stump that is left without it, which is always an earlier one
    "last",  # one of its places
    "rest",  # the earlier group that has all its other places
    "kind",
    "uncovers",  # how many cards its going uncovers
)
# Stump 0 is the empty pyramid and the last is the whole one. A set of places has a bit for each.
Stumps = Struct
STUMPS = fields(
    count=np.int64,
    places=EACH_STUMP,  # those that still have their cards, in rising order
    first_group=EACH_STUMP,  # a stump's groups end where the next stump's begin
    **dict.fromkeys(GROUP, EACH_GROUP),
    covers=EACH_PLACE,  # the places that lie on it
    apart=EACH_PLACE,  # those whose cards can never go with its own
    holds=EACH_PLACE,  # how many cards it holds up
    size=np.int64,  # the cards in the whole pyramid
    free_draw=np.bool_,
)
# A deal in play: its ranks, what each group adds up to, and room to list moves.
DEAL = fields(ranks=(np.int64, CARDS), totals=(np.int8, EACH_GROUP[1]), moves=(np.int64, MOST_MOVES))


@cache
def stumps_for(rules: PyramidRules) -> Stumps:
    size = places_in(rules.rows)
    covers = [sum(1 << cover for cover in places_on(place)) for place in range(size)]
    masks = _masks(covers)
    number = {mask: stump for stump, mask in enumerate(masks)}
    uncovered = {
        mask: [place for place in range(size) if mask >> place & 1 and not mask & covers[place]]
        for mask in masks
    }
    first_group, groups = [], [(0, 0, 0, 0, FULL, 0)]
    for mask, free in uncovered.items():
        first_group.append(len(groups))
        found = [
            (places, FULL if rules.pairs_only and count == 2 else OPEN)
            for count in range(1, (2 if rules.pairs_only else len(free)) + 1)
            for places in combinations(free, count)
        ]
        if rules.covered_pair:
            found += [
                ((cover, place), COVERED_PAIR)
                for cover in free
                for place in range(cover)
                if mask & covers[place] == 1 << cover
            ]
        known: dict[tuple[int, ...], int] = {(): 0}
        for places, kind in found:
            known[places], rest = len(groups), known[places[:-1]]
            taken = groups[rest][0] | 1 << places[-1]
            still_free = len(free) - (1 if kind == COVERED_PAIR else len(places))
            left = mask ^ taken
            groups.append((taken, number[left], places[-1], rest, kind, len(uncovered[left]) - still_free))
    first_group.append(len(groups))
    parted = [sum(apart(rules, place, other) << other for other in range(size)) for place in range(size)]
    tables = {"places": masks, "first_group": first_group, "covers": covers, "apart": parted}
    tables["holds"] = [*map(held_up, range(size))]
    stumps = blank(STUMPS)
    for name, table in (*tables.items(), *zip(GROUP, zip(*groups, strict=True), strict=True)):
        stumps[name][: len(table)] = table
    stumps["count"], stumps["size"], stumps["free_draw"] = len(masks), size, rules.free_draw
    return stumps


def _masks(covers: list[int]) -> list[int]:
    """The sets of places in which every card still has the cards that it lies on."""
    masks = [0]
    for place in range(len(covers)):
        beneath = sum(1 << other for other in range(place) if covers[other] >> place & 1)
        masks += [mask | 1 << place for mask in masks if mask & beneath == beneath]
    return masks


def ranks_of(deck: Cards) -> Numbers:
    return np.array([card.rank for card in deck], np.int64)


def deal_of(ranks: Sequence[int]) -> Struct:
    deal = blank(DEAL)
    deal["ranks"][: len(ranks)] = ranks
    return deal


def stump_of(stumps: Stumps, position: Position) -> int:
    places = sum(1 << place for place, card in enumerate(position.places) if card)
    return int(np.searchsorted(stumps["places"][: stumps["count"]], places))


def notation(stumps: Stumps, deck: Cards, moves: Numbers) -> tuple[str, ...]:
    written, dealt = [], stumps["size"]
    for move in moves.tolist():
        if move == DRAW:
            written.append(str(Draw()))
            dealt += 1
            continue
        places = int(stumps["takes"][move])
        cards = {deck[place] for place in range(places.bit_length()) if places >> place & 1}
        if sum(card.rank for card in cards) < TARGET:
            cards.add(deck[dealt - 1])
        written.append(str(Take(frozenset(cards))))
    return tuple(written)


@inlined
def add_up(stumps: Stumps, deal: Struct, stump: int) -> int:
    """Fill in what each of a stump's groups adds up to. That of group 0 stays at nothing.

    The result has a bit for each rank that would make 13 there, and bit 0 if a 13 is there already.
    """
    wanted = 0
    for group in range(stumps.first_group[stump], stumps.first_group[stump + 1]):
        deal.totals[group] = total = deal.totals[stumps.rest[group]] + deal.ranks[stumps.last[group]]
        if total == TARGET or (total < TARGET and stumps.kind[group] == OPEN):
            wanted |= 1 << TARGET - total
    return wanted


@inlined
def list_moves(stumps: Stumps, deal: Struct, stump: int, drawn: int, in_deck: int) -> int:
    """List the legal moves and count them. `drawn` is the rank just drawn, or 0 after a take."""
    first, end, count = stumps.first_group[stump], stumps.first_group[stump + 1], 0
    for group in range(first, end if drawn else first):
        if deal.totals[group] + drawn == TARGET and stumps.kind[group] == OPEN:
            deal.moves[count] = group
            count += 1
    must_take = count > 0
    for group in range(first, first if must_take else end):
        if deal.totals[group] == TARGET:
            must_take |= stumps.kind[group] != COVERED_PAIR
            deal.moves[count] = group
            count += 1
    deal.moves[count] = DRAW
    return count + int(in_deck > 0 and (stumps.free_draw or not must_take))


def shuffled_ranks(numbers: Numbers) -> Numbers:
    """The ranks of `deals.shuffle` for each number, much faster."""
    return shuffles(SHUFFLE_STREAM, numbers, ranks_of(PACK))[:, 0]
