"""Advice for one seat, drawn from its own cards and nothing else."""

from cardprint.games.hearts import techniques
from cardprint.games.hearts.player import cards_to_pass
from cardprint.games.hearts.rules import View
from cardprint.games.hearts.sight import Sight, in_suit
from cardprint.kinds.table.pictures import in_hand_order
from cardprint.page.text import Phrase, phrase

MOST_TIPS = 3
# The Queen is worth as much as all the hearts, so she comes first.
BY_URGENCY = (
    techniques.FLUSH_OUT_THE_QUEEN,
    techniques.RUN_OUT_OF_A_SUIT,
    techniques.COUNT_A_SUIT,
    techniques.STOP_A_MOON,
    techniques.GET_OFF_LEAD,
    techniques.WIN_WHEN_SAFE,
    techniques.DUCK,
)


def advice(view: View, *, passing: bool) -> list[Phrase]:
    """Where cards are passed, the rest of the hand is not known yet, so only the pass is discussed."""
    if passing:
        return _on_passing(view)
    sight = Sight(view)
    tips = ((technique, technique.advise(sight)) for technique in BY_URGENCY)
    named = [phrase("advice.tip", technique=technique.title, tip=tip) for technique, tip in tips if tip]
    return named[:MOST_TIPS] or [phrase("advice.worst", card=sight.worst(sight.hand))]


def _on_passing(view: View) -> list[Phrase]:
    passed = in_hand_order(cards_to_pass(view.hand), aces_high=True)
    kept = in_hand_order(set(view.hand) - set(passed), aces_high=True)
    suit = min(techniques.PLAIN_SUITS, key=lambda suit: len(in_suit(kept, suit)))
    tips = [phrase("hints.passing", cards=passed)]
    if len(left := in_suit(kept, suit)) <= techniques.SHORT_SUIT:
        tip = phrase("advice.short_after_passing", suit=suit, cards=left)
        tips.append(phrase("advice.tip", technique=techniques.RUN_OUT_OF_A_SUIT.title, tip=tip))
    return tips
