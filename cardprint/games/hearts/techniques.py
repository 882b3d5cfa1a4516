"""The techniques of Hearts. Their facts are worded in the templates `remarks` and `advice`."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from cardprint.core.cards import ACE, Card, Cards, Suit, read_cards
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.core.rules import replay
from cardprint.games.hearts import practice
from cardprint.games.hearts.diagram import choice_picture
from cardprint.games.hearts.rules import JACK_OF_DIAMONDS, PASSED, HeartsRules, View, opening_card, strength
from cardprint.games.hearts.scorecard import QUEEN_OF_SPADES, points
from cardprint.games.hearts.sight import (
    HIGH,
    MOON_NEAR,
    SHORT_SUIT,
    Sight,
    above,
    below,
    in_suit,
    is_top_spade,
    lone_scorer,
    wins_the_jack,
)
from cardprint.kinds.rule_sheet import Illustration, allowed
from cardprint.kinds.table.pictures import MOST_TIPS, in_hand_order, seat_name
from cardprint.kinds.table.practice import TableTechnique
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, phrase

LOW = 5  # a rank
SPADES_TO_GUARD = 4  # enough small spades to outlast the hunt for the Queen


class Proposal(NamedTuple):
    technique: "HeartsTechnique"
    card: Card
    why: Phrase


class HeartsTechnique(TableTechnique[Sight]):
    urgency: int  # in a seat's hints the lower number comes first: the Queen is worth all the hearts
    example: tuple[str, str]  # for its picture: the hands dealt and the cards played, so its counting is true

    @abstractmethod
    def propose(self, sight: Sight) -> Proposal | None:
        """The card that this technique would play, for a seat that has a choice."""

    @abstractmethod
    def advise(self, sight: Sight) -> Phrase | None:
        """What this technique means for a hand as dealt."""

    def set_up(self, sight: Sight) -> Card | None:
        """Any card to play out of habit's way, so that a watched round brings this technique up."""
        return None

    def illustration(self, rules: HouseRules, say: Voice) -> Illustration:
        engine = HeartsRules({**rules, "passing": False, "jack-of-diamonds": False})
        hands, played = self.example
        dealt = Record(game="hearts", rules={}, hands=tuple(map(read_cards, hands.split("/"))))
        position = replay(engine, engine.start(dealt), played.split()).end
        sight = Sight(engine.view(position, position.to_play))
        if not (proposal := self.propose(sight)):
            raise ValueError(f"{self.name} doesn't apply in its own picture")
        picture = choice_picture(sight, proposal.card, say)
        return allowed(engine, position, proposal.card, picture, proposal.why)

    def _proposal(self, block: str, card: Card, **facts: object) -> Proposal:
        return Proposal(self, card, phrase(f"remarks.{block}", card=card, suit=card.suit, **facts))


class Duck(HeartsTechnique):
    name, urgency = "duck", 7
    example = (
        "3C 7C 9C JC QC 6D 7D 3S 4S 6H JH QH KH / 2C 4C TC 8D 9D TD 8S QS 2H 3H 4H 7H TH / "
        "5C 6C 8C AC 3D 4D KD 6S 7S TS 5H 8H 9H / KC 2D 5D JD QD AD 2S 5S 9S JS KS AS AH",
        "2C AC KC QC TS 9S 4S 8S 7S 5S 3S QS 4C 5C AH 3C 6C AS 7C TC 2H 5H KS KH 7D 8D 4D AD 2D 6D 9D KD "
        "8C QD JC TD 6H",
    )
    forms = tuple(partial(practice.duck, costly=costly) for costly in (False, True))

    def propose(self, sight: Sight) -> Proposal | None:
        if not sight.best or not (under := below(sight.legal, sight.best)):
            return None
        if QUEEN_OF_SPADES in under:
            return self._proposal("queen_under", QUEEN_OF_SPADES, best=sight.best)
        return self._proposal(
            "duck",
            under[-1],
            best=sight.best,
            over=above(sight.legal, sight.best),
            kept=under[:-1],
            losers=[card for card in under[:-1] if above(sight.unseen, card)],
            points=points(sight.table),
            can_grow=not sight.is_last and bool(sight.view.played),
        )

    def advise(self, sight: Sight) -> Phrase | None:
        hearts = in_suit(sight.hand, Suit.HEARTS)
        if len(hearts) < 2 or strength(hearts[0]) > LOW or not above(sight.unseen, hearts[1]):
            return None
        over = above(sight.unseen, hearts[1])[0]
        return phrase("advice.duck", lowest=hearts[0], over=over, under=below(hearts, over)[-1])


class WinWhenSafe(HeartsTechnique):
    name, urgency = "win-when-safe", 6
    example = (
        "2C 3C 7C 8C JC 7D 8D QD AD TS JS 9H QH / 4C 9C KC 2D 3D 5D 6D 8S 3H 6H 7H TH KH / "
        "6C 4D 9D TD 2S 3S 5S 6S 9S KS 5H 8H JH / 5C TC QC AC JD KD 4S 7S QS AS 2H 4H AH",
        "2C KC 6C AC KD QD 6D TD 5C 3C 4C KS TC 8C 9C JH 2H 9H 7H 8H JC KH 9D QC 4H QH TH 5H JS 8S 9S",
    )
    forms = tuple(partial(practice.play_last, safe=safe) for safe in (True, True, False))

    def propose(self, sight: Sight) -> Proposal | None:
        if not sight.best or points(sight.table):
            return None
        held = [card for card in in_suit(sight.legal, sight.best.suit) if card != QUEEN_OF_SPADES]
        if len(held) < 2 or not above(held, sight.best) or QUEEN_OF_SPADES in below(sight.legal, sight.best):
            return None
        if sight.view.played and not sight.is_last:
            return None
        block = "last_to_play" if sight.is_last else "first_trick"
        return self._proposal(block, held[-1], kept=held[0], can_lose=bool(above(sight.unseen, held[0])))

    def advise(self, sight: Sight) -> Phrase | None:
        clubs = in_suit(sight.hand, Suit.CLUBS)
        if len(clubs) < 2 or strength(clubs[-1]) < HIGH or opening_card(sight.view.players) in clubs:
            return None
        if not above(sight.unseen, clubs[0]):
            return None
        return phrase("advice.first_trick", card=clubs[-1], kept=clubs[0])


class GetOffLead(HeartsTechnique):
    name, urgency = "get-off-lead", 5
    example = (
        "5C 8C TC JC AC 9D JD 3H 4H 8H QH 6S 7S / 9C 2D 5D 6D TD 2H 6H 7H 4S 8S TS JS AS / "
        "3C 4C 7C KC 3D 7D 8D QD AD KH 2S 5S QS / 2C 6C QC 4D KD 5H 9H TH JH AH 3S 9S KS",
        "2C AC 9C KC 7S 4S 5S KS 9S 6S 8S 2S 3S QH TS QS 3C 6C 5C TD KD JD 6D AD 4C QC JC 7H 4D 9D 5D QD",
    )
    forms = (
        *(partial(practice.lose_the_lead, lowest=each) for each in (True, False)),
        practice.count_one_suit,
    )

    def propose(self, sight: Sight) -> Proposal | None:
        leads = sight.sure_losers or [card for card in sight.legal if not sight.risks_the_queen(card)]
        if sight.table or not leads:
            return None
        card = max(leads, key=lambda card: len(above(sight.unseen, card)))
        if not (higher := len(above(sight.unseen, card))):
            return None
        winners = [held for held in sight.legal if not above(sight.unseen, held)]
        lower = below(sight.unseen, card)
        block = "likely_loser" if lower else "sure_loser"
        return self._proposal(block, card, higher=higher, lower=lower, winners=winners)

    def advise(self, sight: Sight) -> Phrase | None:
        opening = opening_card(sight.view.players)
        plain = (card for card in sight.hand if card.suit in sight.plain_suits and card != opening)
        for card in plain:
            is_lowest = set(below(sight.unseen, card)) <= {opening}
            if is_lowest and len(in_suit(sight.hand, card.suit)) > SHORT_SUIT:
                return phrase("advice.way_out", card=card, suit=card.suit)
        return None

    def set_up(self, sight: Sight) -> Card | None:
        """With the low cards gone, middling ones become safe to lead."""
        return sight.legal[0] if sight.view.seat % 2 else None


class RunOutOfASuit(HeartsTechnique):
    name, urgency = "run-out-of-a-suit", 2
    example = (
        "8C 9C TC QC 2D KD 2S 3S 9S TS KS 2H AH / 2C 5C KC AC 4D TD 6S JS 3H 4H 6H 9H KH / "
        "6C 7C 6D 7D 9D JD AD 4S 8S 5H 7H 8H TH / 3C 4C JC 3D 5D 8D QD 5S 7S QS AS JH QH",
        "2C 7C JC QC KD TD JD QD 2D 4D 6D 8D 3C 8C 5C 6C 2S 6S 4S AS 4C 9C AC AD JS 8S 7S KS TC KC TH",
    )
    forms = (practice.lead_a_short_suit, practice.empty_another_suit, practice.throw_the_catcher)

    def propose(self, sight: Sight) -> Proposal | None:
        if sight.best:
            return self._throw(sight, sight.best.suit) if sight.is_void else None
        if not (lead := sight.short_lead):
            return None
        held, danger = lead
        return self._proposal("shorten", held[-1], rest=held[:-1], danger=danger)

    def _throw(self, sight: Sight, led: Suit) -> Proposal | None:
        card = sight.worst(sight.legal)
        if card == QUEEN_OF_SPADES:
            return self._proposal("throw_queen", card, led=led)
        if sight.risks_the_queen(card):
            return self._proposal("throw_catcher", card, led=led)
        higher, lower = above(sight.unseen, card), below(sight.unseen, card)
        if len(higher) >= len(lower) or not points((card, *sight.unseen)):
            return None
        return self._proposal("throw_high", card, led=led, higher=higher)

    def advise(self, sight: Sight) -> Phrase | None:
        suit = min(sight.plain_suits, key=lambda suit: len(in_suit(sight.hand, suit)))
        held = in_suit(sight.hand, suit)
        if len(held) > SHORT_SUIT:
            return None
        clubs = in_suit(sight.hand, Suit.CLUBS)
        # The highest club goes on the first trick, unless this hand has to open it.
        gone = held if opening_card(sight.view.players) in clubs else (*held, *clubs[-1:])
        danger = sight.worst(tuple(card for card in sight.hand if card not in (*gone, _stopper(sight))))
        return phrase(
            "advice.short_suit",
            suit=suit,
            cards=held,
            danger=danger,
            scores=bool(points([danger])),
            opens=suit is Suit.CLUBS,
        )


class FlushOutTheQueen(HeartsTechnique):
    name, urgency = "flush-out-the-queen", 1
    example = (
        "AC 2D 5D 7D TD QD KD AD 5S JS 3H 7H TH / 4C 8C 9C 4D 8D 4S 6S 8S 9S QS AS 6H KH / "
        "5C 7C TC JC QC 3D 6D 9D 2S 3S 7S TS QH / 2C 3C 6C KC JD KS 2H 4H 5H 8H 9H JH AH",
        "2C AC 9C QC JS 9S TS KS JD TD 8D 9D 3C TH 4C JC 7S KC 5S AS 4D 3D AH 2D 6H QH JH 7H",
    )
    forms = (practice.flush, practice.stay_under_the_queen)

    def propose(self, sight: Sight) -> Proposal | None:
        if not (spades := sight.flushing_spades):
            return None
        others = len(in_suit(sight.unseen, Suit.SPADES)) - 1
        return self._proposal("flush", spades[-1], spades=spades, others=others)

    def advise(self, sight: Sight) -> Phrase | None:
        spades = in_suit(sight.hand, Suit.SPADES)
        if not spades or QUEEN_OF_SPADES in spades:
            return None
        if is_top_spade(spades[-1]):
            return _on_spades("catchers", sight)
        return phrase("advice.hunter", spades=spades)


class GuardTheQueen(HeartsTechnique):
    name, urgency = "guard-the-queen", 1
    example = (
        "4C 3D TD AD 2H 3H 7H 9H QH AH 3S 7S 9S / 3C 5C TC 4D 8D 9D 5H JH KH 5S 8S KS AS / "
        "6C 7C 8C 9C JC 2D 5D 6D 4H 6H TH 4S JS / 2C QC KC AC 7D JD QD KD 8H 2S 6S TS QS",
        "2C 4C TC JC JS TS 9S AS 3C 6C AC AD KC AH 5C 9C QC QH KS 8C KD TD 9D 6D QD 3D 8D 5D",
    )
    forms = (
        *[practice.lead_with_the_queen] * 2,
        *(partial(practice.hide_the_queen, safe=each) for each in (True, False)),
    )

    def propose(self, sight: Sight) -> Proposal | None:
        if sight.table or QUEEN_OF_SPADES not in sight.hand or QUEEN_OF_SPADES in sight.sure_losers:
            return None
        held, guards = sight.shortest, below(sight.hand, QUEEN_OF_SPADES)
        return self._proposal("guard", held[-1], rest=held[:-1], guards=guards) if held else None

    def advise(self, sight: Sight) -> Phrase | None:
        return _on_spades("queen", sight) if QUEEN_OF_SPADES in sight.hand else None


class ShootTheMoon(HeartsTechnique):
    name, urgency = "shoot-the-moon", 3
    example = (
        "2C 3C JC 2D 3D AD 4H 5H TH JH QH 2S 6S / 4C TC 4D 7D 8D KD 7H 9H 3S 5S TS QS AS / "
        "7C 8C 5D 6D TD JD QD 2H 3H KH 4S 7S JS / 5C 6C 9C QC KC AC 9D 6H 8H AH 8S 9S KS",
        "2C TC 8C AC 9D 3D 8D QD JS 9S 6S AS 4C 7C 6C JC 2S 3S 4S KS 8S AD 5S 7S 5C 3C QS KH",
    )
    forms = (practice.keep_the_lead, partial(practice.keep_high_cards, shooting=True))

    def propose(self, sight: Sight) -> Proposal | None:
        if not (heart := sight.top_heart) or lone_scorer(sight.view.taken) != sight.view.seat:
            return None
        why = phrase("remarks.moon_is_on", taken=sum(sight.view.taken), heart=heart)
        if not sight.best:
            winners = [card for card in sight.legal if not above(sight.unseen, card)]
            card = ([card for card in winners if not points([card])] or winners or sight.legal)[-1]
            return self._proposal("moon_lead", card, why=why, sure=bool(winners))
        if over := above(sight.legal, sight.best):
            return self._proposal("moon_win", over[-1], why=why, best=sight.best)
        if points(sight.table) or not sight.least:
            return None
        return self._proposal("moon_wait", sight.least, why=why)

    def advise(self, sight: Sight) -> Phrase | None:
        ace = _stopper(sight)
        return phrase("advice.shooter", card=ace) if ace and any(map(is_top_spade, sight.hand)) else None


class StopAMoon(HeartsTechnique):
    name, urgency = "stop-a-moon", 4
    example = (
        "9D JD AD 6H TH QH KH 5S 6S 8S 9S QS KS / 6C 7C 9C JC 3D 4D 5D 6D 8D TD QD 4H 8H / "
        "3C 5C QC 2D 2H 3H 5H 9H AH 3S 4S 7S TS / 2C 4C 8C TC KC AC 7D KD 7H JH 2S JS AS",
        "2C AD JC QC TS 2S 9S 9C 7S JS 8S QD KD JD TD 2D 4C QS 6C 5C 3D",
    )
    forms = (practice.stop_the_moon, partial(practice.keep_high_cards, shooting=False))

    def propose(self, sight: Sight) -> Proposal | None:
        view, shooter = sight.view, sight.shooter
        if not sight.best or shooter is None or shooter != view.trick.taker(view.players):
            return None
        facts = {"shooter": seat_name(shooter), "taken": view.taken[shooter], "best": sight.best}
        if sight.is_void and points((*sight.hand, *sight.unseen)):
            card = sight.least or sight.legal[0]
            kept = [
                each for each in sight.legal if strength(each) > strength(card) and below(sight.unseen, each)
            ]
            return self._proposal("keep_stopper", card, kept=kept[-1], **facts) if kept else None
        over = above(sight.legal, sight.best)
        if not over or not points(sight.table) or view.taken[shooter] < MOON_NEAR:
            return None
        is_sure = sight.is_last or not above(sight.unseen, over[-1])
        return self._proposal("stop_moon", over[-1], **facts) if is_sure else None

    def advise(self, sight: Sight) -> Phrase | None:
        ace = _stopper(sight)
        has_top_spade = any(map(is_top_spade, sight.hand))
        return phrase("advice.moon_stopper", card=ace) if ace and not has_top_spade else None


def _on_spades(block: str, sight: Sight) -> Phrase:
    guards, tops = below(sight.hand, QUEEN_OF_SPADES), tuple(filter(is_top_spade, sight.hand))
    return phrase(f"advice.{block}", tops=tops, guards=guards, guarded=len(guards) >= SPADES_TO_GUARD)


def _stopper(sight: Sight) -> Card | None:
    """The Ace of hearts, if there are enough other hearts to play while it waits."""
    hearts = in_suit(sight.hand, Suit.HEARTS)
    return hearts[-1] if len(hearts) > SHORT_SUIT and hearts[-1].rank == ACE else None


TECHNIQUES = (
    Duck(),
    WinWhenSafe(),
    GetOffLead(),
    RunOutOfASuit(),
    FlushOutTheQueen(),
    GuardTheQueen(),
    ShootTheMoon(),
    StopAMoon(),
)
SUCCESSORS = MappingProxyType({"count-a-suit": "get-off-lead"})


def proposals(sight: Sight, known: Sequence[HeartsTechnique] = TECHNIQUES) -> Iterator[Proposal]:
    """A later technique is an exception to the earlier ones, so it speaks first.

    They are about losing tricks, so none speaks where the Jack is what matters, or spends a card that could
    win him."""
    jack_matters = sight.jack_is_live and (JACK_OF_DIAMONDS in sight.table or not points(sight.unseen))
    if len(sight.legal) > 1 and not jack_matters:
        made = (technique.propose(sight) for technique in reversed(known))
        yield from (proposal for proposal in made if proposal and proposal.card not in sight.prized)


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


def cards_to_pass(hand: Cards, *, jack_counts: bool = False) -> Cards:
    """Unguarded top spades first, then high cards, hearts and short suits soonest. Small spades stay."""
    guards = [card for card in in_suit(hand, Suit.SPADES) if not is_top_spade(card)]

    def danger(card: Card) -> tuple[int, Card]:
        if card.suit is Suit.SPADES:
            exposed = is_top_spade(card) and len(guards) < SPADES_TO_GUARD
            return 100 * exposed + points([card]), card
        if jack_counts and wins_the_jack(card):
            return 1, card
        return 20 + 2 * strength(card) + 3 * points([card]) - len(in_suit(hand, card.suit)), card

    return tuple(sorted(sorted(hand, key=danger)[-PASSED:]))
