"""The rounds that questions come from, and the forms of question for each technique."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from cardprint.games.hearts import techniques
from cardprint.games.hearts.player import cards_to_pass, first_thought
from cardprint.games.hearts.practice import following, leading
from cardprint.games.hearts.rules import HeartsRules, Pass, Position
from cardprint.games.hearts.sight import Sight, in_suit
from cardprint.kinds.table.practice import Form
from cardprint.kinds.technique import Technique

HAND_SIZES = range(3, 11)
SHOOTER = 0

FORMS: Mapping[Technique, Sequence[Form[Sight]]] = {
    techniques.DUCK: [partial(following.duck, costly=costly) for costly in (False, True)],
    techniques.WIN_WHEN_SAFE: [partial(following.play_last, safe=safe) for safe in (True, True, False)],
    techniques.GET_OFF_LEAD: [partial(leading.lose_the_lead, lowest=low) for low in (True, False, False)],
    techniques.RUN_OUT_OF_A_SUIT: [
        leading.shorten,
        following.empty_another_suit,
        following.throw_the_catcher,
    ],
    techniques.FLUSH_OUT_THE_QUEEN: [leading.flush, following.stay_under_the_queen],
    techniques.COUNT_A_SUIT: [leading.count_one_suit, leading.count_two_suits],
    techniques.STOP_A_MOON: [partial(following.stop_the_moon, by_winning=wins) for wins in (True, False)],
}


def watch(rules: HeartsRules, position: Position, technique: Technique) -> Iterator[Sight]:
    """Each turn with a choice, in the middle of a round that is played so as to bring the technique up."""
    while len(hand := position.hands[position.to_play]) >= HAND_SIZES.start:
        if position.pass_by:
            position = rules.apply(position, Pass(cards_to_pass(hand)))
            continue
        sight = Sight(rules.view(position, position.to_play))
        if len(hand) in HAND_SIZES and len(sight.legal) > 1:
            yield sight
        if technique is techniques.STOP_A_MOON and position.to_play == SHOOTER:
            discards = sight.best and not in_suit(hand, sight.best.suit)
            card = sight.legal[0 if discards else -1]  # high cards are for winning tricks
        elif technique is techniques.COUNT_A_SUIT and position.to_play % 2:
            card = sight.legal[0]  # with the low cards gone, middling ones become safe to lead
        else:
            card = first_thought(sight)
        position = rules.apply(position, card)
