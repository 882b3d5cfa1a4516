"""The choices in a won game: what else was on offer, whether it loses, and what speaks against it."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardprint.core.cards import Cards
from cardprint.core.rules import Line
from cardprint.games.pyramid.kernels.playout import LOWEST_HIGH_CARD
from cardprint.games.pyramid.rules import TARGET, Draw, Move, Position, PyramidRules, Take
from cardprint.games.pyramid.search import Outlook
from cardprint.page.text import Phrase, phrase

# A high card counts as hard to shift once this many of its four partners have gone.
SCARCE = 2
NO_REASON = phrase("walkthrough.why_unclear")


@dataclass(frozen=True)
class Fork:
    index: int  # of the move in the line
    tempting: Take
    loses: bool  # proved by the exact search
    lure: int  # how much more the tempting move takes and uncovers than the one played
    reason: Phrase


def forks(rules: PyramidRules, line: Line[Position, Move]) -> Iterator[Fork]:
    """One for each move with a rival take. A harmless take that is played later is no rival."""
    start = line.positions[0]
    outlook = Outlook(rules, start.standing + start.deck)
    for index, (position, move) in enumerate(zip(line.positions, line.moves, strict=False)):
        rivals = [
            (not outlook.can_win(rules.apply(position, other)), _gain(rules, position, other), other)
            for other in rules.legal_moves(position)
            if isinstance(other, Take) and other != move
        ]
        rivals = [(loses, gain, other) for loses, gain, other in rivals if loses or other not in line.moves]
        if rivals:
            loses, gain, tempting = max(rivals, key=lambda rival: rival[:2])
            lure = gain - _gain(rules, position, move)
            yield Fork(index, tempting, loses, lure, reason(rules, position, move, tempting))


def reason(rules: PyramidRules, position: Position, move: Move, rival: Take) -> Phrase:
    """What favours `move`, among the things that the model player weighs. It uses no unseen card."""
    if isinstance(move, Draw):
        return phrase("walkthrough.why_wait", cards=[c for c in rival.highest_first if c != position.drawn])
    opened = _uncovers(rules, position, move)
    if len(opened) > len(_uncovers(rules, position, rival)):
        return phrase("walkthrough.why_uncover", cards=opened)
    for card in sorted(move.cards - rival.cards, reverse=True):
        gone = sum(other.rank + card.rank == TARGET for other in position.gone)
        if card.rank >= LOWEST_HIGH_CARD and gone >= SCARCE:
            return phrase("walkthrough.why_scarce", card=card, partner=TARGET - card.rank, gone=gone)
    if len(move.cards) > len(rival.cards):
        return phrase("walkthrough.why_more")
    for kept in sorted(rival.cards - move.cards):
        for user in position.standing:
            stays = user not in move.cards | rival.cards
            if stays and user.rank >= LOWEST_HIGH_CARD and user.rank + kept.rank == TARGET:
                return phrase("walkthrough.why_keep", card=kept, user=user)
    return NO_REASON


def _uncovers(rules: PyramidRules, position: Position, take: Take) -> Cards:
    before = position.uncovered
    return tuple(card for card in rules.apply(position, take).uncovered if card not in before)


def _gain(rules: PyramidRules, position: Position, move: Move) -> int:
    return len(move.cards) + len(_uncovers(rules, position, move)) if isinstance(move, Take) else 0
