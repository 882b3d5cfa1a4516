"""The techniques of Hearts. Their facts are worded in the templates `remarks` and `advice`."""

from collections.abc import Iterator

from cardprint.core.cards import ACE, Card, Suit
from cardprint.games.hearts import scenes
from cardprint.games.hearts.rules import opening_card, strength
from cardprint.games.hearts.scoring import QUEEN_OF_SPADES, points
from cardprint.games.hearts.sight import Sight, above, below, in_suit, is_top_spade
from cardprint.games.hearts.technique import HeartsTechnique, Proposal
from cardprint.kinds.table.pictures import seat_name
from cardprint.page.text import Phrase, phrase

LOW, MIDDLING, HIGH = 5, 7, 10  # ranks
SHORT_SUIT, LONG_SUIT = 2, 5
SPADES_TO_GUARD = 4  # enough small spades to outlast the hunt for the Queen
FEW_LEFT = 4  # as many cards of a suit as a person can keep in mind
MOON_ALARM = 16  # one player with this many points, and nobody else with any, must be stopped
PLAIN_SUITS = (Suit.CLUBS, Suit.DIAMONDS)


class Duck(HeartsTechnique):
    name, scene = "duck", scenes.DUCK

    def propose(self, sight: Sight) -> Proposal | None:
        if not sight.best or not (under := below(sight.legal, sight.best)):
            return None
        if QUEEN_OF_SPADES in under:
            return self._proposal("queen_under", QUEEN_OF_SPADES, best=sight.best)
        over, stake = above(sight.legal, sight.best), points(sight.table)
        return self._proposal("duck", under[-1], best=sight.best, over=over, kept=under[:-1], points=stake)

    def advise(self, sight: Sight) -> Phrase | None:
        hearts = in_suit(sight.hand, Suit.HEARTS)
        if len(hearts) < 2 or strength(hearts[0]) > LOW or not above(sight.unseen, hearts[1]):
            return None
        over = above(sight.unseen, hearts[1])[0]
        return phrase("advice.duck", lowest=hearts[0], over=over, under=below(hearts, over)[-1])


class WinWhenSafe(HeartsTechnique):
    name, scene = "win-when-safe", scenes.WIN_WHEN_SAFE

    def propose(self, sight: Sight) -> Proposal | None:
        if not sight.best or points(sight.table):
            return None
        held = [card for card in in_suit(sight.legal, sight.best.suit) if card != QUEEN_OF_SPADES]
        if len(held) < 2 or not above(held, sight.best) or QUEEN_OF_SPADES in below(sight.legal, sight.best):
            return None
        if sight.is_last:
            return self._proposal("last_to_play", held[-1], kept=held[0])
        return None if sight.view.played else self._proposal("first_trick", held[-1], kept=held[0])

    def advise(self, sight: Sight) -> Phrase | None:
        clubs = in_suit(sight.hand, Suit.CLUBS)
        if len(clubs) < 2 or strength(clubs[-1]) < HIGH or opening_card(sight.view.players) in clubs:
            return None
        return phrase("advice.first_trick", card=clubs[-1], kept=clubs[0])


class GetOffLead(HeartsTechnique):
    name, scene = "get-off-lead", scenes.GET_OFF_LEAD

    def propose(self, sight: Sight) -> Proposal | None:
        if sight.table or not (losers := sure_losers(sight)):
            return None
        card = max(losers, key=lambda card: len(above(sight.unseen, card)))
        winners = [held for held in sight.legal if not above(sight.unseen, held)]
        return self._proposal("sure_loser", card, higher=len(above(sight.unseen, card)), winners=winners)

    def advise(self, sight: Sight) -> Phrase | None:
        opening = opening_card(sight.view.players)
        plain = (card for card in sight.hand if card.suit in PLAIN_SUITS and card != opening)
        for card in plain:
            if (
                not set(below(sight.unseen, card)) - {opening}
                and len(in_suit(sight.hand, card.suit)) > SHORT_SUIT
            ):
                return phrase("advice.way_out", card=card, suit=card.suit)
        return None


class RunOutOfASuit(HeartsTechnique):
    name, scene = "run-out-of-a-suit", scenes.RUN_OUT_OF_A_SUIT

    def propose(self, sight: Sight) -> Proposal | None:
        if sight.best:
            return None if in_suit(sight.hand, sight.best.suit) else self._throw(sight, sight.best.suit)
        for suit in PLAIN_SUITS:
            held = in_suit(sight.legal, suit)
            if 0 < len(held) <= SHORT_SUIT and not sight.rounds_of(suit):
                danger = sight.worst(tuple(card for card in sight.hand if card not in held) or held)
                if danger not in held and strength(danger) >= HIGH:
                    return self._proposal("shorten", held[-1], rest=held[:-1], danger=danger)
        return None

    def _throw(self, sight: Sight, led: Suit) -> Proposal | None:
        card = sight.worst(sight.legal)
        if card == QUEEN_OF_SPADES:
            return self._proposal("throw_queen", card, led=led)
        if is_top_spade(card) and QUEEN_OF_SPADES in sight.unseen:
            return self._proposal("throw_catcher", card, led=led)
        higher, lower = above(sight.unseen, card), below(sight.unseen, card)
        if len(higher) >= len(lower):
            return None
        return self._proposal("throw_high", card, led=led, higher=higher)

    def advise(self, sight: Sight) -> Phrase | None:
        suit = min(PLAIN_SUITS, key=lambda suit: len(in_suit(sight.hand, suit)))
        held = in_suit(sight.hand, suit)
        if len(held) > SHORT_SUIT:
            return None
        clubs = in_suit(sight.hand, Suit.CLUBS)
        # The highest club goes on the first trick, unless this hand has to open it.
        gone = held if opening_card(sight.view.players) in clubs else (*held, *clubs[-1:])
        danger = sight.worst(tuple(card for card in sight.hand if card not in gone))
        return phrase(
            "advice.short_suit",
            suit=suit,
            cards=held,
            danger=danger,
            scores=bool(points([danger])),
            opens=suit is Suit.CLUBS,
        )


class FlushOutTheQueen(HeartsTechnique):
    name, scene = "flush-out-the-queen", scenes.FLUSH_OUT_THE_QUEEN

    def propose(self, sight: Sight) -> Proposal | None:
        spades = in_suit(sight.legal, Suit.SPADES)
        if sight.table or QUEEN_OF_SPADES not in sight.unseen or not spades or is_top_spade(spades[-1]):
            return None
        others = len(in_suit(sight.unseen, Suit.SPADES)) - 1
        return self._proposal("flush", spades[-1], spades=spades, others=others)

    def advise(self, sight: Sight) -> Phrase | None:
        spades = in_suit(sight.hand, Suit.SPADES)
        guards, tops = below(spades, QUEEN_OF_SPADES), tuple(filter(is_top_spade, spades))
        if not tops:
            return phrase("advice.hunter", spades=spades) if spades else None
        block = "advice.queen" if QUEEN_OF_SPADES in tops else "advice.catchers"
        return phrase(block, tops=tops, guards=guards, guarded=len(guards) >= SPADES_TO_GUARD)


class CountASuit(HeartsTechnique):
    name, scene = "count-a-suit", scenes.COUNT_A_SUIT

    def propose(self, sight: Sight) -> Proposal | None:
        """A lead that only counting shows to be safe: it looks high, or a lower card would win."""
        for card in () if sight.table else reversed(sure_losers(sight)):
            out = in_suit(sight.unseen, card.suit)
            lower = (held for held in sight.legal if strength(held) < strength(card))
            trap = next((held for held in lower if not above(sight.unseen, held)), None)
            if len(out) <= FEW_LEFT and (trap or strength(card) >= MIDDLING):
                return self._proposal("counted", card, out=out, trap=trap)
        return None

    def advise(self, sight: Sight) -> Phrase | None:
        suit = max(PLAIN_SUITS, key=lambda suit: len(in_suit(sight.hand, suit)))
        held, out = in_suit(sight.hand, suit), len(in_suit(sight.unseen, suit))
        if len(held) < LONG_SUIT or not below(sight.unseen, held[-1]):
            return None
        rounds = out // (sight.view.players - 1)
        return phrase("advice.long_suit", suit=suit, held=len(held), out=out, rounds=rounds, top=held[-1])


class StopAMoon(HeartsTechnique):
    name, scene = "stop-a-moon", scenes.STOP_A_MOON

    def propose(self, sight: Sight) -> Proposal | None:
        view = sight.view
        if not sight.best or not points(sight.table) or QUEEN_OF_SPADES in (*sight.table, *sight.unseen):
            return None
        shooter = view.trick.taker(view.players)
        over = [card for card in above(sight.legal, sight.best) if card != QUEEN_OF_SPADES]
        if not over or not view.taken[shooter] == sum(view.taken) >= MOON_ALARM:
            return None
        if not sight.is_last and above(sight.unseen, over[-1]):
            return None
        facts = {"shooter": seat_name(shooter), "taken": view.taken[shooter], "best": sight.best}
        return self._proposal("stop_moon", over[-1], **facts)

    def advise(self, sight: Sight) -> Phrase | None:
        hearts = in_suit(sight.hand, Suit.HEARTS)
        if len(hearts) <= SHORT_SUIT or hearts[-1].rank != ACE:
            return None
        return phrase("advice.stopper", card=hearts[-1], guards=hearts[:-1])


TECHNIQUES = (
    DUCK := Duck(),
    WIN_WHEN_SAFE := WinWhenSafe(),
    GET_OFF_LEAD := GetOffLead(),
    RUN_OUT_OF_A_SUIT := RunOutOfASuit(),
    FLUSH_OUT_THE_QUEEN := FlushOutTheQueen(),
    COUNT_A_SUIT := CountASuit(),
    STOP_A_MOON := StopAMoon(),
)


def proposals(sight: Sight) -> Iterator[Proposal]:
    """A later technique is an exception to the earlier ones, so it speaks first."""
    if len(sight.legal) > 1:
        yield from filter(None, (technique.propose(sight) for technique in reversed(TECHNIQUES)))


def sure_losers(sight: Sight) -> list[Card]:
    """Leads that someone has to beat."""
    return [card for card in sight.legal if above(sight.unseen, card) and not below(sight.unseen, card)]
