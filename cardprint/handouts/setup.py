"""Set-up sheets, from which a neighbour stacks a real deck."""

from cardprint.core.cards import Cards
from cardprint.page.document import Checklist, Step, StepGroup
from cardprint.page.text import plain

GROUP = 5
ENTRY_EMS = 5.4


def stacking_list(cards: Cards) -> Checklist:
    """Laid face up one on another in this order and then turned over, the cards deal in this order."""
    steps = [Step(number, plain(card.label)) for number, card in enumerate(cards, 1)]
    fives = (StepGroup((), tuple(steps[first : first + GROUP])) for first in range(0, len(steps), GROUP))
    return Checklist(tuple(fives), ENTRY_EMS)
