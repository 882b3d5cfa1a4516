"""Practice questions on the techniques of both versions. They are worded in the template `questions`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from cardprint.core.cards import PACK, Card, Cards
from cardprint.games.eights.diagram import held, seat_picture
from cardprint.games.eights.rules import Play, View, playable
from cardprint.games.eights.scorecard import EIGHT, card_points, hand_points
from cardprint.games.eights.sight import followers, of_rank, seen_in, unseen, without
from cardprint.kinds.table.pictures import LONGEST_ROW
from cardprint.kinds.table.practice import Choice, Exercise, prompt
from cardprint.page.text import Phrase, phrase


class Look(NamedTuple):
    """A turn with a choice. `good` are the plays that no technique objects to: only they are answers."""

    view: View
    good: Sequence[Play]
    drew: tuple[Card, Card] | None  # the next player's last turn: the card drawn on, and the one then played


def keep_the_eight(look: Look, *, last: bool) -> Exercise | None:
    """With only two cards in the hand, the eight will be the `last`."""
    view, right = look.view, look.good[0]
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


def steer(look: Look, *, changing: bool, naming: bool = False) -> Exercise | None:
    """By `changing` the suit or staying in it, or by `naming` one with an eight."""
    view, right = look.view, look.good[0]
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


def be_hard_to_match(look: Look, *, discarded: bool) -> Exercise | None:
    """The clue is among the `discarded` cards, or else all in the hand."""
    view, right = look.view, look.good[0]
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


def give_the_missing_suit(look: Look, *, naming: bool) -> Exercise | None:
    view, right = look.view, look.good[0]
    if not look.drew or right.suit not in view.next_lacks or (right.named is not None) != naming:
        return None
    top, played = look.drew
    if top.rank == EIGHT:
        return None  # the card alone doesn't tell which suit they lacked
    others = _by_followers(view, _rivals(view, right, lambda play: play.suit != right.suit))
    wrong = [_choice(play, "may_follow", lacked=top.suit) for play in others]
    asked = prompt("missing", top=top, played=played)
    return _exercise(view, asked, _choice(right, "cannot_follow", top=top, played=played), wrong)


def stop_the_last_card(look: Look, *, changing: bool) -> Exercise | None:
    """The picture has only the discards of the suits to choose from, and nothing hangs on an earlier draw."""
    view, right = look.view, look.good[0]
    if view.next_holds != 1 or view.next_lacks or (right.suit != view.suit) != changing:
        return None
    if right.named is not None and not followers(view, right):
        return None  # naming one's own suit might be as good
    fewer = _rivals(view, right, lambda play: seen_in(view, play.suit) < seen_in(view, right.suit))
    others = _by_followers(view, {play.suit: play for play in fewer}.values())[:2]
    suits = sorted(play.suit for play in (right, *others))
    earlier = held(tuple(card for card in view.discards[:-1] if card.suit in suits))
    if len(earlier) > 2 * LONGEST_ROW:
        return None
    best, *wrong = (_choice(play, "suit_seen", seen=seen_in(view, play.suit)) for play in (right, *others))
    return Exercise(partial(seat_picture, view, earlier, suits=suits), prompt("last_card"), best, wrong)


def shed_points(look: Look) -> Exercise | None:
    view, right = look.view, look.good[0]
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
