"""Practice questions on the techniques of both versions. They are worded in the template `questions`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from cardprint.core.cards import PACK, Card, Cards
from cardprint.core.chance import Stream
from cardprint.games.eights import techniques
from cardprint.games.eights.counting import followers, of_rank, unseen, without
from cardprint.games.eights.diagram import held, seat_picture
from cardprint.games.eights.player import best_plays, play_round
from cardprint.games.eights.rules import EightsRules, Play, Position, View, playable
from cardprint.games.eights.scoring import EIGHT, card_points, hand_points
from cardprint.kinds.table.pictures import LONGEST_ROW
from cardprint.kinds.table.practice import Choice, Form, Problem
from cardprint.page.text import Phrase, phrase


class Turn(NamedTuple):
    """`good` are the plays that no technique objects to. Only they are ever the answer."""

    view: View
    good: Sequence[Play]
    drew: tuple[Card, Card] | None  # the next player's last turn: the card drawn on, and the one then played


def watch(rules: EightsRules, position: Position, chance: Stream) -> Iterator[Turn]:
    """Each turn that begins with a choice, for as long as the draw pile lasts."""
    learnt = techniques.techniques_for(rules)
    drew: dict[int | None, tuple[Card, Card] | None] = {}
    for move in play_round(rules, position, [learnt] * len(position.hands), chance):
        if not position.stock:
            return
        if isinstance(move, Play):
            view = rules.view(position, position.turn)
            if not position.drawn and len(view.plays) > 1 and 1 < len(view.hand) <= LONGEST_ROW:
                yield Turn(view, best_plays(view, learnt), drew.get(view.next_rival))
            drew[position.turn] = (view.top, move.card) if position.drawn else None
        position = rules.apply(position, move)


def keep_the_eight(turn: Turn, *, last: bool) -> Problem | None:
    """With only two cards in the hand, the eight will be the `last`."""
    view, right = turn.view, turn.good[0]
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
    return _problem(view, _prompt("eight", last=last), _choice(right, "keeps_eight", eight=eights[0]), wrong)


def steer(turn: Turn, *, changing: bool, naming: bool = False) -> Problem | None:
    """By `changing` the suit or staying in it, or by `naming` one with an eight."""
    view, right = turn.view, turn.good[0]
    if (right.named is not None) != naming or (right.suit != view.suit) != changing:
        return None
    others = _by_followers(view, _rivals(view, right, lambda play: play.suit != right.suit))
    if not others or len(followers(view, right)) <= max(len(followers(view, others[0])), 1):
        return None

    def counted(play: Play, block: str) -> Choice:
        return _choice(play, block, kept=held(followers(view, play)), eights=_keeps_an_eight(view, play))

    wrong = [counted(play, "short_suit") for play in others]
    return _problem(view, _prompt("steer", naming=naming), counted(right, "long_suit"), wrong)


def be_hard_to_match(turn: Turn, *, discarded: bool) -> Problem | None:
    """The clue is among the `discarded` cards, or else all in the hand."""
    view, right = turn.view, turn.good[0]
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
    return _problem(view, _prompt("match"), counted(right, "hard_to_match"), wrong, view.discards[:-1])


def give_the_missing_suit(turn: Turn, *, naming: bool) -> Problem | None:
    view, right = turn.view, turn.good[0]
    if not turn.drew or right.suit not in view.next_lacks or (right.named is not None) != naming:
        return None
    top, played = turn.drew
    if top.rank == EIGHT:
        return None  # the card alone doesn't tell which suit they lacked
    others = _by_followers(view, _rivals(view, right, lambda play: play.suit != right.suit))
    wrong = [_choice(play, "may_follow", lacked=top.suit) for play in others]
    asked = _prompt("missing", top=top, played=played)
    return _problem(view, asked, _choice(right, "cannot_follow", top=top, played=played), wrong)


def shed_points(turn: Turn) -> Problem | None:
    view, right = turn.view, turn.good[0]
    if of_rank(view.hand, EIGHT):
        return None

    def counted(play: Play, block: str) -> Choice:
        left = held(without(view.hand, play.card))
        return _choice(play, block, points=card_points(play.card), left=left, total=hand_points(left))

    others = _rivals(view, right, lambda play: True)
    if any(card_points(play.card) >= card_points(right.card) for play in others):
        return None
    wrong = [counted(play, "sheds_less") for play in others]
    return _problem(view, _prompt("points"), counted(right, "sheds_most"), wrong)


FORMS: Mapping[str, Sequence[Form[Turn]]] = {
    techniques.SaveEights.name: [partial(keep_the_eight, last=last) for last in (False, False, True)],
    techniques.LongSuit.name: [
        partial(steer, changing=True),
        partial(steer, changing=False),
        partial(steer, changing=True, naming=True),
    ],
    techniques.HardToMatch.name: [partial(be_hard_to_match, discarded=gone) for gone in (True, False)],
    techniques.MissingSuit.name: [partial(give_the_missing_suit, naming=names) for names in (False, True)],
    techniques.HighCards.name: [shed_points],
}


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


def _keeps_an_eight(view: View, play: Play) -> bool:
    return bool(of_rank(without(view.hand, play.card), EIGHT))


def _prompt(block: str, **facts: object) -> Phrase:
    return phrase(f"questions.{block}_prompt", **facts)


def _choice(play: Play, block: str, **facts: object) -> Choice:
    reason = phrase(f"questions.{block}", card=play.card, suit=play.suit, **facts)
    return Choice(phrase("questions.play", card=play.card, named=play.named), reason)


def _problem(view: View, asked: Phrase, right: Choice, wrong: list[Choice], earlier: Cards = ()) -> Problem:
    return Problem(partial(seat_picture, view, earlier), asked, right, wrong)
