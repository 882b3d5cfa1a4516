"""What is used before a card is played: the deal sheet, which shows no hand, the dealing slip, and hints."""

from cardprint.games.hearts.player import cards_to_pass
from cardprint.games.hearts.rules import JACK_OF_DIAMONDS, LEFT_OUT, HeartsRules, Position, View, opening_card
from cardprint.games.hearts.sight import Sight, above, in_suit
from cardprint.games.hearts.techniques import SHORT_SUIT, TECHNIQUES, RunOutOfASuit
from cardprint.kinds.dealing_slip import DealingSlip, into_hands, sorting
from cardprint.kinds.game import Sheet
from cardprint.kinds.table.pictures import MOST_TIPS, in_hand_order, seat_name, seat_strip
from cardprint.page.document import Block, Listing, Paragraph, Spring, Voice, WriteIn
from cardprint.page.text import Phrase, phrase


def pass_direction(position: Position) -> Phrase | None:
    if not position.pass_by:
        return None
    return phrase(
        "words.direction", left=position.pass_by == 1, right=position.pass_by == position.players - 1
    )


def deal_sheet(position: Position, say: Voice) -> Sheet:
    opening = opening_card(position.players)
    blocks: list[Block] = [Paragraph(say("deal.lead", opening=opening, direction=pass_direction(position)))]
    for seat in range(position.players):
        blocks.append(WriteIn((say("deal.seat", who=seat_name(seat)), say("deal.score"))))
    return Sheet("deal.title", (*blocks, *say.blocks("setup.how_to_keep_hands"), Spring(lined=True)))


def hint_sheet(rules: HeartsRules, position: Position, say: Voice) -> Sheet:
    blocks: list[Block] = [Paragraph(say("hints.lead"))]
    for seat in range(position.players):
        tips = Listing(tuple(map(say, advice(rules.view(position, seat), passing=bool(position.pass_by)))))
        whose = Paragraph(say("hints.seat", who=seat_name(seat)))
        blocks += seat_strip(seat, (whose, tips), say)
    return Sheet("hints.title", blocks)


def slip(position: Position) -> DealingSlip:
    leader = None if position.pass_by else seat_name(position.to_play)
    return DealingSlip(
        into_hands(position.hands),
        phrase("setup.one_pass", sort=sorting(LEFT_OUT[position.players])),
        phrase("setup.first_lead", opening=opening_card(position.players), leader=leader),
    )


def advice(view: View, *, passing: bool) -> list[Phrase]:
    """For one seat, from its own cards alone. Where cards are passed, only the pass can be discussed."""
    sight, by_urgency = Sight(view), sorted(TECHNIQUES, key=lambda technique: technique.urgency)
    first = [_on_the_jack(sight)] if sight.prized else []
    if passing:
        return [*_on_passing(sight), *first]
    tips = ((technique, technique.advise(sight)) for technique in by_urgency)
    named = [phrase("advice.tip", technique=technique.title, tip=tip) for technique, tip in tips if tip]
    return [*first, *named][:MOST_TIPS] or [phrase("advice.worst", card=sight.worst(sight.hand))]


def _on_the_jack(sight: Sight) -> Phrase:
    if JACK_OF_DIAMONDS in sight.hand:
        return phrase("advice.keep_the_jack", higher=above(sight.unseen, JACK_OF_DIAMONDS))
    return phrase("advice.catch_the_jack", catchers=sight.prized)


def _on_passing(sight: Sight) -> list[Phrase]:
    passed = in_hand_order(cards_to_pass(sight.hand, jack_counts=sight.jack_is_live), aces_high=True)
    kept = in_hand_order(set(sight.hand) - set(passed), aces_high=True)
    suit = min(sight.plain_suits, key=lambda suit: len(in_suit(kept, suit)))
    tips = [phrase("hints.passing", cards=passed)]
    if len(left := in_suit(kept, suit)) <= SHORT_SUIT:
        tip = phrase("advice.short_after_passing", suit=suit, cards=left)
        tips.append(phrase("advice.tip", technique=RunOutOfASuit().title, tip=tip))
    return tips
