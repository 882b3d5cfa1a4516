"""The ideas that settle puzzles. Each gives its sentence in a puzzle's own cards, if it finds the answer.

Frozen, since they pick a code's answer. A technique's ideas point to moves of different kinds, so that its
name doesn't give the answer away.
"""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from cardprint.core.cards import KING, Card, Cards
from cardprint.core.rules import Line
from cardprint.games.solitaire import sight
from cardprint.games.solitaire.rules import Move, Position, Recycle, SolitaireRules
from cardprint.games.solitaire.sight import Play, play_of
from cardprint.kinds.tableau import fits_on
from cardprint.page.text import Phrase, phrase

# The puzzles' own idea of a low card, since the technique's may be retuned.
HIGHEST_LOW_RANK = 5


class Solution(NamedTuple):
    """A puzzle's moves. A turn of the stock is None as the `answer`, and is left out of the others."""

    position: Position
    answer: Play | None
    later: Sequence[Play]
    wrong: Sequence[Play]
    moves: Sequence[Move]
    in_threes: bool

    def lands_on(self, card: Card) -> Play | None:
        return next((play for play in self.later if play.onto == card), None)

    def uncovered(self) -> Card | None:
        """The card that the answer lays bare or turns up."""
        for hidden, shown in self.position.columns:
            if self.answer and self.answer.card in shown:
                return self.answer.bared or (hidden[-1] if hidden else None)
        return None

    def frees(self, place: Card | None) -> Play | None:
        """The later move that lands here, if its card is now stuck on hidden ones."""
        heir = place and self.lands_on(place)
        stuck = set(sight.buried(self.position)).difference(sight.diggers(self.position))
        return heir if heir and heir.card in stuck else None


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
    if not (solution.answer and needed) or sight.lodgers(solution.position, solution.answer.card):
        return None
    return phrase("pencil.play_safe", card=solution.answer.card, needed=needed)


def _leave_low(solution: Solution) -> Phrase | None:
    for play in solution.wrong:
        if (
            play.is_laid
            and play.card.rank <= HIGHEST_LOW_RANK
            and not sight.heir(solution.position, play.card)
        ):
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


def _send_up(solution: Solution) -> Phrase | None:
    for play in solution.later[:1]:
        if solution.answer and play.up and play.card in sight.buried(solution.position):
            rank, suit = first = solution.answer.card
            if play.card == Card(rank + 1, suit):
                return phrase("pencil.send_up", card=play.card, hidden=sight.depth(play.hidden), first=first)
    return None


def _uncover(solution: Solution) -> Phrase | None:
    play, place = solution.answer, solution.uncovered()
    if not play or not (heir := solution.frees(place)):
        return None
    hidden = sight.depth(heir.hidden)
    return phrase("pencil.uncover", card=heir.card, hidden=hidden, place=place, cover=play.card)


def _keep_down(solution: Solution) -> Phrase | None:
    for play in solution.wrong:
        if solution.answer and play.up and solution.answer.onto == play.card:
            return phrase("pencil.keep_down", card=play.card, lodger=solution.answer.card)
        if play.up and (lodger := solution.lands_on(play.card)):
            return phrase("pencil.keep_down", card=play.card, lodger=lodger.card)
    return None


def _lay_low(solution: Solution) -> Phrase | None:
    play = solution.answer
    if not play or play.card.rank > HIGHEST_LOW_RANK or not (heir := solution.frees(play.card)):
        return None
    return phrase("pencil.lay_low", card=heir.card, hidden=sight.depth(heir.hidden), place=play.card)


def _keep_room(solution: Solution) -> Phrase | None:
    rivals = [play.card for play in solution.wrong if not play.up and not play.onto]
    plays = (solution.answer, *solution.later)
    king = next((play for play in plays if play and not play.up and not play.onto), None)
    only_room = sum(not column.shown for column in solution.position.columns) == 1
    if not (king and rivals and only_room) or king.card in rivals:
        return None
    if king.card not in sight.buried(solution.position):
        return None
    return phrase("pencil.keep_room", king=king.card, hidden=sight.depth(king.hidden), rival=rivals[0])


def _find_twin(solution: Solution) -> Phrase | None:
    play, position = solution.answer, solution.position
    cover = next((later for later in solution.later[:2] if later.splits), None)
    if not (play and cover and cover.bared) or cover.bared not in sight.next_up(position):
        return None
    if cover.onto in sight.ends(position) or cover.onto not in (play.card, solution.uncovered()):
        return None
    if not any(cover.card in shown and cover.bared in shown for _, shown in position.columns):
        return None
    return phrase("pencil.find_twin", card=cover.bared, cover=cover.card, twin=cover.onto, first=play.card)


def _wait(solution: Solution) -> Phrase | None:
    for play in solution.wrong:
        place = play.card if play.up else play.onto
        comer = place and solution.lands_on(place)
        if comer and comer.card in solution.position.stock and place in sight.ends(solution.position):
            return phrase("pencil.wait", card=comer.card, place=place)
    return None


def _take_now(solution: Solution) -> Phrase | None:
    play, stock = solution.answer, solution.position.stock
    heir = play and solution.frees(play.card)
    if not (play and heir and stock) or any(fits_on(heir.card, card) for card in stock):
        return None
    return phrase(
        "pencil.take_now",
        card=heir.card,
        hidden=sight.depth(heir.hidden),
        wanted=sight.place_for(heir.card),
        place=play.card,
    )


def _threes(solution: Solution) -> Phrase | None:
    """The next card wanted from the waste comes up in the next pass only if its top card goes, or stays."""
    waste, stock = solution.position.waste, solution.position.stock
    taken = bool(solution.answer and solution.answer.from_waste)
    card = next((play.card for play in solution.later if play.from_waste), None)
    before = takewhile(lambda move: getattr(move, "card", None) != card, solution.moves)
    if not (card and waste and stock) or Recycle() not in before or not solution.in_threes:
        return None
    if not taken and not any(play.from_waste for play in solution.wrong):
        return None
    if (card in _tops(waste[:-1] + stock), card in _tops(waste + stock)) != (taken, not taken):
        return None
    return phrase("pencil.threes", card=card, top=waste[-1], taken=taken)


def _tops(pile: Cards) -> Cards:
    return pile[2::3] + pile[-1:]


class Idea(NamedTuple):
    """`suggests` picks the moves worth solving for, and `words` has the last say."""

    suggests: Callable[[Play | None], object]
    words: Callable[[Solution], Phrase | None]


def _lays(play: Play | None) -> object:
    return play and play.is_laid


def _any(_: Play | None) -> bool:
    return True


# The recipes that compose a position know only a technique's first idea.
IDEAS = {
    "turn-up-first": (
        Idea(lambda play: play and play.hidden and (play.up or play.onto), _turn_up),
        Idea(lambda play: play and play.up, _send_up),
    ),
    "make-a-place": (Idea(_lays, _make_place), Idea(_any, _uncover)),
    "play-up-when-safe": (
        Idea(lambda play: play and play.up and play.hidden, _play_safe),
        Idea(lambda play: play and play.up, _play_safe),
        Idea(lambda play: play and not play.up, _keep_down),
    ),
    "leave-low-cards": (
        Idea(lambda play: play is None, _leave_low),
        Idea(_lays, _lay_low),
        Idea(lambda play: play and play.up, _leave_low),
    ),
    "room-for-a-king": (
        Idea(lambda play: play and not play.up and (play.empties or play.card.rank == KING), _make_room),
        Idea(lambda play: play and play.up and play.empties, _make_room),
        Idea(_any, _keep_room),
    ),
    "split-a-stack": (Idea(lambda play: play and play.splits, _split), Idea(_any, _find_twin)),
    "build-a-bridge": (Idea(_lays, _bridge),),
    "plan-the-pass": (
        Idea(lambda play: play is None or play.from_waste, _threes),
        Idea(lambda play: play is None, _wait),
        Idea(_lays, _bridge),
        Idea(_lays, _take_now),
    ),
}


def idea_of(
    ideas: Sequence[Idea], rules: SolitaireRules, win: Line[Position, Move], wrong: Sequence[Move]
) -> Phrase | None:
    position = win.positions[0]
    answer, *later = map(play_of, win.positions, win.moves)
    mistakes = [play for move in wrong if (play := play_of(position, move))]
    solution = Solution(
        position, answer, [play for play in later if play], mistakes, win.moves, rules.draw == 3
    )
    return next(filter(None, (idea.words(solution) for idea in ideas if idea.suggests(answer))), None)
