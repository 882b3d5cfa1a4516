"""One seat's story of a round: the moments that teach, and the moves that lead from each to the next."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cardprint.core.rules import Line
from cardprint.games.peanuts.moves import Act, Move
from cardprint.games.peanuts.position import Position
from cardprint.games.peanuts.rules import PeanutsRules
from cardprint.games.peanuts.techniques import Advice, best_advice

Round = Line[Position, Move]

# Pictures of the start and of the end come on top of these.
FEWEST_MOMENTS, MOST_MOMENTS = 4, 6
# What a choice of moments gains for each technique, each way of using one and each mistake that is avoided.
TECHNIQUE_WORTH, VARIETY_WORTH, TEMPTATION_WORTH = 60, 25, 15


class Moment(NamedTuple):
    """The seat's moves `at` these places in the line are just those that the advice gives."""

    at: tuple[int, ...]
    advice: Advice


class Story(NamedTuple):
    """`told` are the places in the line of the moves to tell. The `opening` is seen at the start."""

    seat: int
    told: list[int]
    opening: Moment | None
    moments: list[Moment]

    @property
    def worth(self) -> int:
        """Higher for more that is taught, and for fewer moves between one picture and the next."""
        advice = [moment.advice for moment in (self.opening, *self.moments) if moment]
        edges = [0, *(self.told.index(moment.at[0]) for moment in self.moments), len(self.told)]
        return (
            TECHNIQUE_WORTH * len({each.technique for each in advice})
            + VARIETY_WORTH * len({each.words.name for each in advice})
            + TEMPTATION_WORTH * sum(map(_is_tempting, advice))
            - sum((end - start) ** 2 for start, end in pairwise(edges))
        )


def story(line: Round) -> Story:
    """That of the best score, unless that seat has too little to teach."""
    scores = PeanutsRules().scores(line.end)
    stories = []
    for seat in sorted(range(len(scores)), key=lambda seat: -scores[seat]):
        stories.append(_story_of(line, seat))
        if len(stories[-1].moments) >= FEWEST_MOMENTS:
            break
    return max(stories, key=lambda each: len(each.moments))


def _story_of(line: Round, seat: int) -> Story:
    own = [at for at, move in enumerate(line.moves) if move.seat == seat or move.act is Act.STUCK]
    opening = _moment(line, line.positions[0], seat, own)
    found = list(_moments(line, seat, own[len(opening.at) if opening else 0 :]))
    chosen = Story(seat, _told(line, own), opening, [])
    for _ in range(min(MOST_MOMENTS, len(found))):
        chosen = _with_one_more(chosen, found)
    # An early choice may not suit the later ones, so each is made once more.
    for doubted in chosen.moments:
        others = [moment for moment in chosen.moments if moment is not doubted]
        chosen = _with_one_more(chosen._replace(moments=others), found)
    return chosen


def _with_one_more(so_far: Story, found: Sequence[Moment]) -> Story:
    choices = (
        so_far._replace(moments=sorted([*so_far.moments, moment], key=lambda each: each.at))
        for moment in found
        if moment not in so_far.moments
    )
    return max(choices, key=lambda choice: choice.worth)


def _told(line: Round, own: Sequence[int]) -> list[int]:
    """Every move that changes the picture, and one lost race to show the rule."""
    races = [at for at in own if line.moves[at].act is Act.LOSE_RACE]
    changes = (Act.COLUMN, Act.MIDDLE, Act.STUCK)
    told = [at for at in own if line.moves[at].act in changes and not line.positions[at + 1].over]
    return sorted(told + races[:1])


def _moments(line: Round, seat: int, own: Sequence[int]) -> Iterator[Moment]:
    while own:
        moment = _moment(line, line.positions[own[0]], seat, own) if line.moves[own[0]].card else None
        if moment:
            yield moment
        own = own[len(moment.at) if moment else 1 :]


def _moment(line: Round, seen: Position, seat: int, own: Sequence[int]) -> Moment | None:
    """The best advice in the position `seen`, if the seat's next moves follow it to the end."""
    advice = best_advice(PeanutsRules().view(seen, seat))
    if advice is None:
        return None
    at = tuple(own[: len(advice.steps)])
    return Moment(at, advice) if [line.moves[each].play for each in at] == advice.plays else None


def _is_tempting(advice: Advice) -> bool:
    return any(advice.words.facts.get(mistake) for mistake in ("rival", "instead"))
