"""13 Pyramid's endings for benchmarks/endings.py.

The low levels are composed as the recipes compose them. From medium up there are three ways to use the drawn
card, and the deck begins as if a wrong one were right.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import cycle, islice

from benchmarks.endings import Find, balanced, houses
from benchmarks.puzzles import chances
from benchmarks.puzzles import pyramid as measures
from cardprint.core.cards import KING, PACK, Card, Suit
from cardprint.core.chance import Stream
from cardprint.core.levels import Level
from cardprint.games import puzzle_named
from cardprint.games.pyramid.puzzles import openings
from cardprint.games.pyramid.puzzles.openings import Fork, Ranks, has_room, lead_up, read_ranks
from cardprint.games.pyramid.puzzles.recipes import IDEAS, SIZES, contrasts, effort
from cardprint.games.pyramid.rules import TARGET, Position, PyramidRules, places_in, places_on

PUZZLE = puzzle_named("pyramid")
HOUSES = houses(PUZZLE)
PLACES, DECK, MATES = range(places_in(4)), range(3, 7), 4
EFFORT = {Level.MEDIUM: range(3, 8), Level.HARD: range(8, 12), Level.EXPERT: range(12, 20)}
LEAD_UPS = 10
# The house rule, the level or None for medium and up, and how many endings are composed.
SOURCES = (
    ("", None, 10_000),
    *(("", level, 2000) for level in (Level.GENTLE, Level.EASY)),
    *(("rows=4", level, 500) for level in (Level.GENTLE, Level.EASY)),
    *(("sums=pairs", level, 2000) for level in (Level.GENTLE, Level.EASY)),
    ("sums=pairs", Level.MEDIUM, 4000),
)


def lures(stream: Stream) -> Iterator[Ranks]:
    while True:
        wanted, is_modest = stream.pick(range(2, TARGET)), not stream.below(3)
        front = openings._front(stream, openings._uncovered(frozenset(PLACES)), wanted, twins=False)
        ways = openings._ways(front).get(wanted, ())
        if len(ways) < 3 or TARGET in openings._ways(front):
            continue
        for _ in range(openings.TRIES_A_FORK):
            right = min(stream.shuffled(ways), key=uncovered_after) if is_modest else stream.pick(ways)
            standing = openings._covering(stream, front, PLACES, right, None)
            part_covered_pairs(stream, standing)
            wrong, without = [way for way in ways if way != right], partial(openings._without, standing)
            deck = openings._deck_to_clear(stream, without(stream.pick(wrong)), MATES, 0)
            rest = openings._left(without(right), deck, MATES)
            deck += openings._deck_to_clear(stream, rest, MATES, DECK[-1] - len(deck))
            if len(deck) in DECK and all(openings._left(without(way), deck, MATES) for way in wrong):
                yield Ranks(standing, TARGET - wanted, deck)
                break


def uncovered_after(way) -> int:
    return len(openings._uncovered(frozenset(PLACES) - {*way})) + len(way)


def part_covered_pairs(stream: Stream, standing) -> None:
    """Such a pair can be taken now or later, which mostly lets a second choice win."""
    for place in sorted(standing, reverse=True):
        while TARGET - standing[place] in map(standing.get, places_on(place)):
            # Another card's partner, or a King, needs no draw and so keeps the deck short.
            standing[place] = stream.pick([KING, *(TARGET - rank or KING for rank in standing.values())])


def position_of(ending: Ranks) -> Position | None:
    ranks = [*ending.standing.values(), ending.drawn, *ending.deck]
    if any(ranks.count(rank) > len(Suit) for rank in ranks):
        return None
    cards = [Card(rank, Suit(ranks[:at].count(rank))) for at, rank in enumerate(ranks)]
    places, (drawn, *deck) = dict(zip(ending.standing, cards, strict=False)), cards[len(ending.standing) :]
    return Position(tuple(map(places.get, PLACES)), tuple(deck), drawn, frozenset(PACK) - {*cards})


@cache
def leads_up(cards: str, rows: int) -> bool:
    """A code tries until the rest of the pack leads to its ending, so that must be possible."""
    ending, stream = read_ranks(cards), Stream("endings/lead-up")
    fits = max(ending.standing) < places_in(rows - 1)
    return fits and any(lead_up(stream, ending, rows) for _ in range(LEAD_UPS))


def is_of(level: Level, cases, rules: PyramidRules) -> bool:
    if level in EFFORT and not rules.pairs_only:
        return len(cases) > 1 and effort(cases) in EFFORT[level]
    return effort(cases) in SIZES[level].effort


def judged(ending: Ranks, house: str, levels) -> Find | None:
    """The technique that sees through most wrong choices names it, and the most particular of two."""
    rules = PUZZLE.engine(PUZZLE.house_rules(dict([house.split("=")] if house else [])))
    cases = contrasts(rules, position) if (position := position_of(ending)) else []
    level = next((level for level in levels if is_of(level, cases, rules)), None)
    names = [name for name in IDEAS if not (rules.pairs_only and name == "high-cards-first")]
    seen = {name: sum(bool(IDEAS[name](case)) for case in cases) for name in names}
    places = [ending.standing.get(place, 0) for place in PLACES]
    cards = " ".join(map(str, [*places, "/", ending.drawn, *ending.deck]))
    if not level or not any(seen.values()) or not all(leads_up(cards, rows) for rows in (5, 6, 7)):
        return None
    moves = [cases[0].moves[0], *(case.moves[1] for case in cases)]
    looks = [measures(rules, position, move) for move in moves]
    own, *others = (look["cards taken"] + look["cards uncovered"] for look in looks)
    sums = tuple(sorted({tuple(card.rank for card in move.highest_first) for move in moves}))
    return Find(
        max(seen, key=seen.get), level, cards, sums, own > max(others), chances(looks[0], looks), house
    )


def finds(house: str, level: Level | None) -> Iterator[Find | None]:
    """One for each ending that is composed, without end."""
    stream, pairs_only = Stream(f"endings/pyramid/{house}/{level}"), house == "sums=pairs"
    if not level:
        yield from (judged(ending, house, EFFORT) for ending in lures(stream))
    for fork in cycle((Fork.TWINS, Fork.PARTNER) if pairs_only else Fork):
        rows = 3 if house == "rows=4" else 4
        ending = next(openings.composed(stream, SIZES[level], fork, rows, pairs_only=pairs_only))
        yield judged(ending, house, [level])


def chosen() -> list[Find]:
    return balanced(find for *kind, tries in SOURCES for find in islice(finds(*kind), tries) if find)


def grades(find: Find) -> Iterator[Level | None]:
    position, holds = position_of(read_ranks(find.cards)), {}
    for rules in map(PUZZLE.engine, HOUSES):
        serves = has_room(rules) and rules.pairs_only == (find.house == "sums=pairs")
        if not serves or not leads_up(find.cards, rules.rows):
            yield None
            continue
        # The rows that were cleared before the ending have no say in it.
        if (key := (rules.covered_pair, rules.free_draw)) not in holds:
            cases = contrasts(rules, position)
            holds[key] = is_of(find.level, cases, rules) and any(map(IDEAS[find.technique], cases))
        yield find.level if holds[key] else None
