"""Whether a technique is what finds a puzzle's answer, and if so its sentence in this puzzle's cards."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardprint.core.cards import KING, Card
from cardprint.games.solitaire import sight
from cardprint.games.solitaire.rules import Position
from cardprint.games.solitaire.sight import Play
from cardprint.kinds.tableau import fits_on
from cardprint.page.text import Phrase, phrase


class Solution(NamedTuple):
    """`answer` is None for a turn of the stock. Such turns are left out of `later` and `wrong`."""

    position: Position
    answer: Play | None
    later: Sequence[Play]
    wrong: Sequence[Play]

    def lands_on(self, card: Card) -> Play | None:
        return next((play for play in self.later if play.onto == card), None)


class Idea(NamedTuple):
    """`suggests` picks the moves that are worth solving for, and `words` has the last say."""

    suggests: Callable[[Play | None], object]
    words: Callable[[Solution], Phrase | None]


def _turn_up(solution: Solution) -> Phrase | None:
    play = solution.answer
    if not play or any(other.hidden >= play.hidden for other in solution.wrong):
        return None
    if play.up and not any(other.onto == play.card for other in solution.wrong):
        return None
    if play.onto and sum(fits_on(play.card, end) for end in sight.ends(solution.position)) > 1:
        return None
    return phrase("pencil.turn_up", card=play.card, hidden=sight.depth(play.hidden), onto=play.onto)


def _make_place(solution: Solution) -> Phrase | None:
    play = solution.answer
    heir = play and solution.lands_on(play.card)
    if not (play and heir and heir.card in sight.buried(solution.position)):
        return None
    return phrase(
        "pencil.make_place",
        card=heir.card,
        hidden=sight.depth(heir.hidden),
        wanted=sight.place_for(heir.card),
        place=play.card,
    )


def _play_safe(solution: Solution) -> Phrase | None:
    needed = [
        (play.card, heir.card)
        for play in solution.wrong
        if play.up and (heir := solution.lands_on(play.card))
    ]
    if not (solution.answer and needed):
        return None
    return phrase("pencil.play_safe", card=solution.answer.card, needed=needed)


def _leave_low(solution: Solution) -> Phrase | None:
    for play in solution.wrong:
        if play.is_laid and sight.is_low(play.card) and not sight.heir(solution.position, play.card):
            return phrase("pencil.leave_low", card=play.card, onto=play.onto)
    return None


def _make_room(solution: Solution) -> Phrase | None:
    play, buried = solution.answer, sight.buried(solution.position)
    if play and play.empties and not sight.has_room(solution.position):
        king = next((later for later in solution.later if not later.up and not later.onto), None)
        if king and king.card in buried:
            return phrase("pencil.make_room", card=play.card, king=king.card, hidden=sight.depth(king.hidden))
    elif play and play.card.rank == KING and any(other.card.rank == KING for other in solution.wrong):
        queen = solution.lands_on(play.card)
        if queen and queen.card in buried:
            return phrase(
                "pencil.right_king", king=play.card, queen=queen.card, hidden=sight.depth(queen.hidden)
            )
    return None


def _split(solution: Solution) -> Phrase | None:
    play = solution.answer
    if not play or play.bared not in sight.next_up(solution.position):
        return None
    if not any(later.up and later.card == play.bared for later in solution.later[:2]):
        return None
    return phrase("pencil.split", card=play.bared, cover=play.card, twin=play.onto)


def _bridge(solution: Solution) -> Phrase | None:
    play = solution.answer
    link = play and solution.lands_on(play.card)
    heir = link and link.from_waste and solution.lands_on(link.card)
    if not (play and link and heir and heir.card in sight.buried(solution.position)):
        return None
    return phrase(
        "pencil.bridge", card=heir.card, hidden=sight.depth(heir.hidden), link=link.card, first=play.card
    )


# By the name of the technique.
IDEAS = {
    "turn-up-first": Idea(lambda play: play and play.hidden and (play.up or play.onto), _turn_up),
    "make-a-place": Idea(lambda play: play and play.is_laid, _make_place),
    "play-up-when-safe": Idea(lambda play: play and play.safe and play.hidden, _play_safe),
    "leave-low-cards": Idea(lambda play: play is None, _leave_low),
    "room-for-a-king": Idea(
        lambda play: play and not play.up and (play.empties or play.card.rank == KING), _make_room
    ),
    "split-a-stack": Idea(lambda play: play and play.splits, _split),
    "build-a-bridge": Idea(lambda play: play and play.is_laid, _bridge),
}
