"""The techniques of both versions. Each rates the plays that fit, from what one seat can see.

Before each stands its practice question, which is worded in the template `questions`.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from cardprint.core.cards import PACK, Card, Cards, Suit
from cardprint.core.options import HouseRules
from cardprint.core.rules import replay
from cardprint.games.eights import sight
from cardprint.games.eights.diagram import choice_picture, held, seat_picture, staged
from cardprint.games.eights.rules import Effect, EightsRules, Play, View, playable
from cardprint.games.eights.scorecard import EIGHT, card_points, hand_points
from cardprint.games.eights.sight import Look, followers, in_suit, long_suits, of_rank, unseen, without
from cardprint.kinds.rule_sheet import Illustration, allowed
from cardprint.kinds.table.pictures import LONGEST_ROW, seat_name
from cardprint.kinds.table.practice import Choice, Exercise, TableTechnique, prompt
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, phrase

Facts = dict[str, object]

SUIT_SIZE = 12  # without its eight
TELLING_POINTS = 4


class EightsTechnique(TableTechnique[Look]):
    precedence: int  # where two disagree, the lower number decides
    example: tuple[str, str, str]  # a hand, the top discard, and moves that end with the one to show
    pictured_rival = "QD JS 6D"

    @abstractmethod
    def merit(self, view: View, play: Play) -> int: ...

    @abstractmethod
    def reasons(self, view: View, play: Play, instead: Play) -> Facts:
        """Why `play` has more merit."""

    @abstractmethod
    def prospects(self, view: View) -> Facts | None:
        """What this technique has to say to a hand as dealt, if anything."""

    def proposes(self, view: View, plays: Sequence[Play]) -> list[Play]:
        merits = [self.merit(view, play) for play in plays]
        best = max(merits)
        return [play for play, merit in zip(plays, merits, strict=True) if merit == best]

    def runner_up(self, view: View, play: Play, plays: Sequence[Play]) -> Play | None:
        """The best of the plays that it rates below `play`. With none, it has no say in the choice."""
        worse = [other for other in plays if self.merit(view, other) < self.merit(view, play)]
        # The choice of a suit to name is between plays of one eight, even in a hand with two.
        worse.sort(key=lambda other: other.card != play.card)
        return self.proposes(view, worse)[0] if worse else None

    def lead(self, view: View, play: Play, instead: Play) -> int:
        return self.merit(view, play) - self.merit(view, instead)

    def is_telling(self, view: View, play: Play, instead: Play) -> bool:
        """Whether the preference is clear enough to put into words."""
        return self.lead(view, play, instead) > 0

    def remark(self, view: View, play: Play, instead: Play) -> Phrase:
        facts = {"card": play.card, "suit": play.suit, "instead": instead.card, "other": instead.suit}
        return Phrase(self._words("remark").name, facts | self.reasons(view, play, instead))

    def advice(self, view: View) -> Phrase | None:
        facts = self.prospects(view)
        return Phrase(self._words("advice").name, facts) if facts else None

    def illustration(self, rules: HouseRules, say: Voice) -> Illustration:
        hand, top, moves = self.example
        engine = EightsRules(scored=False)  # these plays are legal in both versions
        line = replay(engine, staged((hand, self.pictured_rival), top), moves.split())
        position, play = line.positions[-2], line.moves[-1]
        view = engine.view(position, position.turn)
        assert isinstance(play, Play)
        instead = self.runner_up(view, play, view.plays)
        assert instead
        picture = choice_picture(position, play.card)
        return allowed(engine, position, play, picture, self.remark(view, play, instead))


def keep_the_eight(look: Look, *, last: bool) -> Exercise | None:
    """With only two cards in the hand, the eight will be the `last`."""
    view, right = look.view, look.right
    eights = of_rank(view.hand, EIGHT)
    if len(eights) != 1 or right.card in eights or (len(view.hand) == 2) != last:
        return None
    left = held(without(view.hand, eights[0]))
    out = (card for card in PACK if card.rank != EIGHT and card not in (*view.hand, *view.discards))
    if not (blockers := [top for top in out if not playable(left, top, top.suit)]):
        return None
    namings = _by_followers(view, (play for play in view.plays if play.card in eights))
    wrong = [
        _choice(play, "spends_eight", left=left, top=blockers[place * len(blockers) // 2])
        for place, play in enumerate(namings[:2])
        if followers(view, play)
    ]
    return _exercise(view, prompt("eight", last=last), _choice(right, "keeps_eight", eight=eights[0]), wrong)


class SaveEights(EightsTechnique):
    name = "save-eights"
    precedence = 1
    example = ("8C 4D 9S KH", "6H", "KH")
    forms = tuple(partial(keep_the_eight, last=last) for last in (False, False, True))

    def merit(self, view: View, play: Play) -> int:
        return play.card.rank != EIGHT

    def reasons(self, view: View, play: Play, instead: Play) -> Facts:
        left = without(view.hand, play.card)
        eights = of_rank(left, EIGHT)
        return {
            "eights": eights,
            "only_eights": len(eights) == len(left),
            "missing": sight.missing_suits(left),
        }

    def prospects(self, view: View) -> Facts | None:
        eights = of_rank(view.hand, EIGHT)
        return {"eights": eights, "missing": sight.missing_suits(view.hand)} if eights else None


def steer(look: Look, *, changing: bool, naming: bool = False) -> Exercise | None:
    """By `changing` the suit or staying in it, or by `naming` one with an eight."""
    view, right = look.view, look.right
    if (right.named is not None) != naming or (right.suit != view.suit) != changing:
        return None
    others = _by_followers(view, _rivals(view, right, lambda play: play.suit != right.suit))
    if not others or len(followers(view, right)) <= max(len(followers(view, others[0])), 1):
        return None

    def counted(play: Play, block: str) -> Choice:
        eights = bool(of_rank(without(view.hand, play.card), EIGHT))
        return _choice(play, block, kept=held(followers(view, play)), eights=eights)

    wrong = [counted(play, "short_suit") for play in others]
    return _exercise(view, prompt("steer", naming=naming), counted(right, "long_suit"), wrong)


class LongSuit(EightsTechnique):
    name = "long-suit"
    precedence = 4
    example = ("2S 5S 9S KH", "5H", "5S")
    _change = partial(steer, changing=True)
    forms = (_change, partial(steer, changing=False), partial(_change, naming=True))

    def merit(self, view: View, play: Play) -> int:
        return len(followers(view, play))

    def is_telling(self, view: View, play: Play, instead: Play) -> bool:
        """To name one of two equal suits teaches nothing."""
        return play.named is None or long_suits(view.hand) == [play.suit]

    def reasons(self, view: View, play: Play, instead: Play) -> Facts:
        return {
            "kept": held(followers(view, play)),
            "fewer": held(followers(view, instead)),
            "eights": of_rank(without(view.hand, play.card), EIGHT),
        }

    def prospects(self, view: View) -> Facts | None:
        suits = long_suits(view.hand)
        if len(suits) not in (1, 2):
            return None
        cards = [card for suit in suits for card in held(in_suit(view.hand, suit))]
        short = [card for card in held(view.hand) if card.rank != EIGHT and card.suit not in suits]
        # The card to lead with is one that no other technique would hold back.
        leads = sorted(cards, key=lambda card: (len(unseen(view, card.rank)), -card_points(card)))
        changes = (
            (top, card, other)
            for card in leads
            for top in unseen(view, card.rank)
            for other in short
            if other.suit == top.suit
        )
        top, card, instead = next(changes, (None, None, None))
        example = {"top": top, "card": card, "instead": instead}
        return {"suits": suits, "cards": cards, "eights": of_rank(view.hand, EIGHT), **example}


def be_hard_to_match(look: Look, *, discarded: bool) -> Exercise | None:
    """The clue is among the `discarded` cards, or else all in the hand."""
    view, right = look.view, look.right
    if right.named is not None or len(view.discards) > LONGEST_ROW + 1:
        return None
    if bool(of_rank(view.discards, right.card.rank)) != discarded:
        return None

    def counted(play: Play, block: str) -> Choice:
        rank = play.card.rank
        seen = of_rank((*without(view.hand, play.card), *view.discards), rank)
        return _choice(play, block, seen=seen, unseen=unseen(view, rank))

    fewest = len(unseen(view, right.card.rank))
    others = _rivals(view, right, lambda play: len(unseen(view, play.card.rank)) > fewest)
    wrong = [counted(play, "easy_to_match") for play in others]
    return _exercise(view, prompt("match"), counted(right, "hard_to_match"), wrong, view.discards[:-1])


class HardToMatch(EightsTechnique):
    name = "hard-to-match"
    precedence = 5
    example = ("QC QS 4H QH", "9H", "QH")
    forms = tuple(partial(be_hard_to_match, discarded=gone) for gone in (True, False))

    def merit(self, view: View, play: Play) -> int:
        return -len(unseen(view, play.card.rank))

    def reasons(self, view: View, play: Play, instead: Play) -> Facts:
        return {
            "held": of_rank(without(view.hand, play.card), play.card.rank),
            "gone": of_rank(view.discards, play.card.rank),
            "unseen": unseen(view, play.card.rank),
            "others": unseen(view, instead.card.rank),
        }

    def prospects(self, view: View) -> Facts | None:
        return _clearest_pair(self, view, sight.suit_pairs(view.hand))


def give_the_missing_suit(look: Look, *, naming: bool) -> Exercise | None:
    view, right = look.view, look.right
    if not look.drew or right.suit not in view.next_lacks or (right.named is not None) != naming:
        return None
    top, played = look.drew
    if top.rank == EIGHT:
        return None  # the card alone doesn't tell which suit they lacked
    others = _by_followers(view, _rivals(view, right, lambda play: play.suit != right.suit))
    wrong = [_choice(play, "may_follow", lacked=top.suit) for play in others]
    asked = prompt("missing", top=top, played=played)
    return _exercise(view, asked, _choice(right, "cannot_follow", top=top, played=played), wrong)


class MissingSuit(EightsTechnique):
    name = "missing-suit"
    precedence = 3
    example = ("5C 9C KC AH 7H TH", "4C", "9C draw AC KC")
    forms = tuple(partial(give_the_missing_suit, naming=names) for names in (False, True))

    def merit(self, view: View, play: Play) -> int:
        if play.suit not in view.next_lacks or play.card.rank in view.special:
            return 0
        # Naming a suit that one can't follow either would waste the eight.
        only_eights = all(card.rank == EIGHT for card in view.hand)
        return play.named is None or only_eights or bool(followers(view, play))

    def is_telling(self, view: View, play: Play, instead: Play) -> bool:
        """After a special card, the rival would not have been given any suit."""
        return instead.card.rank not in view.special and super().is_telling(view, play, instead)

    def reasons(self, view: View, play: Play, instead: Play) -> Facts:
        assert view.next_rival is not None
        return {"rival": seat_name(view.next_rival)}

    def prospects(self, view: View) -> Facts | None:
        """A long suit gets played anyway, so the advice is about the best of the others."""
        others = [suit for suit in Suit if suit not in long_suits(view.hand) + sight.missing_suits(view.hand)]
        if view.next_rival is None or not others or Effect.REVERSE in view.special:
            return None
        suit = max(others, key=lambda suit: len(in_suit(view.hand, suit)))
        cards = [card for card in held(in_suit(view.hand, suit)) if card.rank not in view.special]
        return {"rival": seat_name(view.next_rival), "suit": suit, "cards": cards} if cards else None


def shed_points(look: Look) -> Exercise | None:
    view, right = look.view, look.right
    if of_rank(view.hand, EIGHT):
        return None

    def counted(play: Play, block: str) -> Choice:
        left = held(without(view.hand, play.card))
        return _choice(play, block, points=card_points(play.card), left=left, total=hand_points(left))

    others = _rivals(view, right, lambda play: True)
    if any(card_points(play.card) >= card_points(right.card) for play in others):
        return None
    wrong = [counted(play, "sheds_less") for play in others]
    return _exercise(view, prompt("points"), counted(right, "sheds_most"), wrong)


class HighCards(EightsTechnique):
    name = "high-cards"
    precedence = 6
    example = ("7C 2D KD 4S", "9D", "KD")
    forms = (shed_points,)

    def merit(self, view: View, play: Play) -> int:
        return card_points(play.card)

    def is_telling(self, view: View, play: Play, instead: Play) -> bool:
        return self.lead(view, play, instead) >= TELLING_POINTS

    def reasons(self, view: View, play: Play, instead: Play) -> Facts:
        return {"points": card_points(play.card), "fewer": card_points(instead.card)}

    def prospects(self, view: View) -> Facts | None:
        pairs = [
            (card, other)
            for card, other in sight.suit_pairs(view.hand)
            if len(unseen(view, card.rank)) == len(unseen(view, other.rank))
        ]
        return _clearest_pair(self, view, pairs)


def stop_the_last_card(look: Look, *, changing: bool) -> Exercise | None:
    """The picture has only the discards of the suits to choose from, and nothing hangs on an earlier draw."""
    view, right = look.view, look.right
    if view.next_holds != 1 or view.next_lacks or (right.suit != view.suit) != changing:
        return None
    if right.named is not None and not followers(view, right):
        return None  # naming one's own suit might be as good
    seen = partial(sight.seen_in, view)
    fewer = _rivals(view, right, lambda play: seen(play.suit) < seen(right.suit))
    others = _by_followers(view, {play.suit: play for play in fewer}.values())[:2]
    suits = sorted(play.suit for play in (right, *others))
    earlier = held(tuple(card for card in view.discards[:-1] if card.suit in suits))
    if len(earlier) > 2 * LONGEST_ROW:
        return None
    best, *wrong = (_choice(play, "suit_seen", seen=seen(play.suit)) for play in (right, *others))
    return Exercise(partial(seat_picture, view, earlier, suits=suits), prompt("last_card"), best, wrong)


class StopTheLastCard(EightsTechnique):
    name = "stop-the-last-card"
    precedence = 2
    example, pictured_rival = ("2C 5C 9C JC KH", "5H", "5C"), "QD"
    forms = tuple(partial(stop_the_last_card, changing=changing) for changing in (True, False))

    def merit(self, view: View, play: Play) -> int:
        """Minus the cards of the suit that the last one could be. A special card takes away its turn."""
        if view.next_holds != 1 or play.card.rank in view.special or play.suit in view.next_lacks:
            return 0
        return sight.seen_in(view, play.suit) - SUIT_SIZE

    def is_telling(self, view: View, play: Play, instead: Play) -> bool:
        """Not where a match of rank would make up the difference, nor to name a suit that one lacks."""
        if play.named is not None and not followers(view, play):
            return False
        own, other = (
            sum(card.suit not in view.next_lacks for card in unseen(view, each.card.rank))
            for each in (play, instead)
        )
        return play.card.rank not in view.special and self.lead(view, play, instead) > own - other

    def reasons(self, view: View, play: Play, instead: Play) -> Facts:
        assert view.next_rival is not None
        counts = {"seen": sight.seen_in(view, play.suit), "fewer": sight.seen_in(view, instead.suit)}
        return {"rival": seat_name(view.next_rival), "lacks": play.suit in view.next_lacks, **counts}

    def prospects(self, view: View) -> Facts | None:
        if view.next_rival is None or Effect.REVERSE in view.special:
            return None
        return {"rival": seat_name(view.next_rival)}


PLAIN = (SaveEights(), LongSuit(), HardToMatch(), MissingSuit(), StopTheLastCard())
# Where a player may draw by choice, a draw doesn't prove that a suit is missing.
SCORED = (SaveEights(), LongSuit(), HighCards(), HardToMatch(), StopTheLastCard())


def techniques_for(rules: EightsRules) -> Sequence[EightsTechnique]:
    return SCORED if rules.scored else PLAIN


def _clearest_pair(
    technique: EightsTechnique, view: View, pairs: Sequence[tuple[Card, Card]]
) -> Facts | None:
    def clarity(pair: tuple[Card, Card]) -> tuple[int, int]:
        card, instead = pair
        return technique.lead(view, Play(card), Play(instead)), card_points(card) - card_points(instead)

    if not (telling := [pair for pair in pairs if technique.is_telling(view, *map(Play, pair))]):
        return None
    card, instead = max(telling, key=clarity)
    return {"card": card, "instead": instead} | technique.reasons(view, Play(card), Play(instead))


def _rivals(view: View, right: Play, differs: Callable[[Play], bool]) -> list[Play]:
    """Other suits for the same eight to name, or else other cards that are no eights."""
    alike = (
        play
        for play in view.plays
        if (play.named is None if right.named is None else play.card == right.card)
    )
    return [play for play in alike if play != right and differs(play)]


def _by_followers(view: View, plays: Iterable[Play]) -> list[Play]:
    return sorted(plays, key=lambda play: -len(followers(view, play)))


def _choice(play: Play, block: str, **facts: object) -> Choice:
    reason = phrase(f"questions.{block}", card=play.card, suit=play.suit, **facts)
    return Choice(phrase("questions.play", card=play.card, named=play.named), reason)


def _exercise(view: View, asked: Phrase, right: Choice, wrong: list[Choice], earlier: Cards = ()) -> Exercise:
    return Exercise(partial(seat_picture, view, earlier), asked, right, wrong)
