"""The parts that Montana's plans share: what each move waits for, and the easy moves that follow."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from cardprint.core.cards import Cards
from cardprint.games.montana.commentary import MontanaCommentary
from cardprint.games.montana.homes import Effect
from cardprint.games.montana.rules import Position
from cardprint.kinds.patience.commentary import MOST_MOVES, Aim
from cardprint.page.text import Phrase, phrase

# A long spell of easy moves is better off under a heading of its own.
EACH_FOLLOW_ON_SQUARED = -0.15
# A long chain is hard to hold in the head.
EACH_FURTHER_LINK = -3


def links(position: Position, shifts: Sequence[Effect]) -> list[dict[str, object]] | None:
    """Backwards from the last move: each earlier card, what it follows, and the cards that it waits for.

    None unless each is another card, is needed for a later one, and waits only if it has to.
    """
    *earlier, _ = shifts
    needed = all(any(map(shift.enables, shifts[place + 1 :])) for place, shift in enumerate(earlier))
    if not needed or len({shift.card for shift in shifts}) < len(shifts) or not all(s.after for s in earlier):
        return None
    chain: list[dict[str, object]] = [
        {
            "card": shift.card,
            "after": shift.after,
            "waits_for": [other.card for other in shifts[:place] if other.enables(shift)],
        }
        for place, shift in reversed(list(enumerate(earlier)))
    ]
    free = {card for space in position.spaces for card in position.takes(space)}
    return None if any(link["waits_for"] and link["card"] in free for link in chain) else chain


def with_follow_ons(
    game: MontanaCommentary,
    start: int,
    length: int,
    facts: Phrase,
    marked: Cards,
    *,
    merit: float = 0,
    only_runs: bool = False,
) -> Iterator[Aim]:
    """An aim for `length` moves, alone and with each number of the cards that then go straight home."""
    if "links" in facts.facts:
        merit += EACH_FURTHER_LINK * max(0, length - 3)
        facts = Phrase(
            facts.name, {**facts.facts, "first": phrase("plans.chain", links=facts.facts["links"])}
        )
    last, *ahead = game.shifts(start + length - 1, MOST_MOVES - length + 1)
    easy = list(
        takewhile(lambda shift: shift.after and (shift.builds if only_runs else shift.goes_home), ahead)
    )
    for count in range(len(easy) + 1):
        then = phrase(
            "plans.follow_ons",
            last=last.card,
            cards=[shift.card for shift in easy[:count]],
            chained=all(one.enables(other) for one, other in pairwise([last, *easy[:count]])),
            runs=only_runs,
        )
        worth = merit + EACH_FOLLOW_ON_SQUARED * count**2
        yield Aim(start + length + count, Phrase(facts.name, {**facts.facts, "then": then}), marked, worth)
