"""The aims that a few moves of Solitaire can have. Each is worded in the template `plans`.

Every fact is read from the position where the moves start.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardprint.core.cards import Card, Cards
from cardprint.games.solitaire import sight
from cardprint.games.solitaire.errands import LONGEST, Errand
from cardprint.games.solitaire.rules import Position
from cardprint.games.solitaire.sight import Play, buried, depth, diggers, ends
from cardprint.kinds.patience.commentary import MOST_MOVES, Aim
from cardprint.page.text import Phrase, phrase

if TYPE_CHECKING:
    from cardprint.games.solitaire.commentary import SolitaireCommentary

# Merits. A plan reads best when it is short, and all its moves serve something that turns up a card.
EACH_ASIDE, EACH_MOVE_OVER, VAGUE = -1, -1, -1
FURTHEST_HEIR, MOST_NAMED = 5, 2


def on_errand(errand: Errand, block: str, marked: Cards, **facts: object) -> Aim:
    """Its words also say what is done on the way."""
    asides = phrase(
        "plans.asides",
        takes=any(not play.safe for play in errand.asides),
        ups=any(play.safe for play in errand.asides),
    )
    merit = EACH_ASIDE * len(errand.asides) + _for_length(errand)
    return Aim(errand.end, Phrase(block, {**facts, "turns": errand.turns, "asides": asides}), marked, merit)


def dig(game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
    position, first = game.line.positions[start], game.plays[start]
    if not first or not first.hidden:
        return
    depths = buried(position)
    others = [card for card in diggers(position) if card != first.card]
    shallower = others[0] if others and depths[others[0]] < first.hidden else None
    for end, play in enumerate(game.plays[start : start + MOST_MOVES], start + 1):
        if not play or not (play.hidden or play.is_routine):
            return
        facts = phrase(
            "plans.dig",
            card=first.card,
            hidden=depth(first.hidden),
            onto=first.onto,
            up=first.up,
            shallower=shallower,
            fewer=shallower and sight.number(depths[shallower]),
            more=any(later and later.hidden for later in game.plays[start + 1 : end]),
        )
        yield Aim(end, facts, (first.card,))


def find_place(position: Position, errand: Errand) -> Aim | None:
    """One card from the waste, or a few in a row, and then a stack onto them."""
    goal, links = errand.goal, errand.links
    if not goal.hidden or not links or not errand.is_direct or goal.card in diggers(position):
        return None
    root = links[0].onto
    if root not in ends(position) and not (root is None and sight.has_room(position)):
        return None
    facts: dict[str, object] = {"card": goal.card, "hidden": depth(goal.hidden), "root": root}
    marked = (goal.card, root) if root else (goal.card,)
    if len(links) > 1:
        wanted = [sight.kind(link.card.rank, link.card.suit.is_red) for link in links]
        return on_errand(errand, "plans.build_down", marked, wanted=wanted, **facts)
    ready = links[0].card if links[0].card in position.waste[-1:] and not errand.turns else None
    other = next((card for card in _hopes(position) if card.rank != goal.card.rank), None)
    facts |= {"ready": ready, "other": other, "other_wanted": other and sight.place_for(other)}
    return on_errand(errand, "plans.find", marked, wanted=sight.place_for(goal.card), **facts)


def uncover_place(position: Position, errand: Errand) -> Aim | None:
    goal = errand.goal
    cover = next((play.card for play in errand.needed if play.bared == goal.onto), None)
    if not (goal.hidden and goal.onto and cover and errand.is_direct) or not _all_go_up(errand):
        return None
    if not {goal.onto, cover} <= sight.in_sight(position).difference(position.waste):
        return None
    facts = {"card": goal.card, "hidden": depth(goal.hidden), "place": goal.onto, "cover": cover}
    return on_errand(errand, "plans.uncover", (goal.card, goal.onto), first=_below(position, cover), **facts)


def send_up(position: Position, errand: Errand) -> Aim | None:
    goal = errand.goal
    if not (goal.hidden and goal.up and errand.needed and errand.is_direct) or not _all_go_up(errand):
        return None
    covers = next(column.shown[1:] for column in position.columns if goal.card in column.shown)
    facts = {
        "card": goal.card,
        "hidden": depth(goal.hidden),
        "first": _below(position, goal.card),
        "covers": covers,
    }
    return on_errand(errand, "plans.send_up", (goal.card,), **facts)


def empty_column(position: Position, errand: Errand) -> Aim | None:
    """For a King on hidden cards, or one from the waste."""
    king = errand.goal
    blocker = next((play for play in errand.needed if play.empties), None)
    if king.up or king.onto or not blocker or sight.has_room(position) or not errand.is_direct:
        return None
    if blocker.card not in sight.in_sight(position) or any(play.splits for play in errand.needed):
        return None
    laid = any(play.is_laid and play.card == blocker.onto for play in errand.needed)
    known = king.card in sight.in_sight(position)
    if not (king.hidden or king.from_waste) or not (blocker.up or laid or blocker.onto in ends(position)):
        return None
    return on_errand(
        errand,
        "plans.room",
        (king.card, blocker.card) if known else (blocker.card,),
        king=king.card if known else None,
        hidden=depth(king.hidden),
        blocker=blocker.card,
        onto=None if laid else blocker.onto,
        wanted=sight.place_for(blocker.card) if laid else None,
        first=_below(position, blocker.card) if blocker.up else (),
    )


def build_on(position: Position, errand: Errand) -> Aim | None:
    """Cards from the waste that are not yet of use to a stack."""
    if errand.goal.hidden or not all(play.from_waste or play.safe for play in errand.plays):
        return None
    laid = [play for play in errand.plays if play.is_laid]
    roots = [play.onto for play in laid if play.onto and play.onto in ends(position)]
    room = sight.has_room(position) and any(play.onto is None for play in laid)
    if not (roots or room) or len(roots) > MOST_NAMED:
        return None
    pairs = [(root, card) for card in buried(position) for root in roots if _leads(root, card)]
    towards = next((pair for pair in pairs if pair[1] not in diggers(position)), None)
    facts = phrase(
        "plans.build_on",
        roots=roots,
        wanted=[sight.fitting_on(root) for root in roots],
        room=room,
        root=towards and towards[0],
        card=towards and towards[1],
        hidden=towards and depth(buried(position)[towards[1]]),
        all_shown=not buried(position),
        place=towards and sight.place_for(towards[1]),
        near=towards and _gap(*towards) == 2,
        needed=towards and sight.fitting_on(towards[0]),
        low=any(sight.is_low(play.card) for play in laid) and not diggers(position),
        ups=any(play.up and not play.is_routine for play in errand.plays),
    )
    # A gap of one card is better told by `find_place`, which goes on to move the stack.
    far = any(_gap(*pair) > 2 for pair in pairs)
    merit = _for_length(errand) + VAGUE * (not far) + EACH_ASIDE * (len(errand.plays) - len(laid))
    return Aim(errand.end, facts, towards or tuple(roots), merit)


def play_safe(position: Position, errand: Errand) -> Aim | None:
    if not all(play.safe for play in errand.plays):
        return None
    first, all_shown = errand.plays[0].card, not buried(position)
    if errand.moves[0]:
        facts = phrase(
            "plans.safe",
            card=first,
            rank=first.rank,
            red=first.suit.is_red,
            all_shown=all_shown,
            more=len(errand.plays) > 1,
            turns=errand.turns,
        )
        return Aim(errand.end, facts, (first,), _for_length(errand))
    shown = sight.in_sight(position)
    wanted = [card for card in sight.next_up(position) if sight.is_safe(position, card) and card not in shown]
    facts = phrase("plans.fetch", cards=sorted(wanted), all_shown=all_shown, more=len(errand.plays) > 1)
    return Aim(errand.end, facts, (), _for_length(errand)) if first in wanted else None


def stir(position: Position, errand: Errand) -> Aim | None:
    """With no stack able to move, cards go up from the waste although they might be missed."""
    taken = all(play.up and (play.from_waste or play.safe) for play in errand.plays)
    if not taken or errand.goal.safe or diggers(position):
        return None
    return Aim(errand.end, phrase("plans.stir"), (), VAGUE + _for_length(errand))


def search_stock(game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
    """Turns alone, in the hope of any card that gives a stack a place."""
    position = game.line.positions[start]
    if diggers(position):
        return
    named = _hopes(position)[:MOST_NAMED]
    facts = phrase("plans.search", cards=named, wanted=[sight.place_for(card) for card in named])
    for end, play in enumerate(game.plays[start : start + LONGEST], start + 1):
        if play:
            return
        yield Aim(end, facts, named, 3 * VAGUE + EACH_MOVE_OVER * max(end - start - MOST_MOVES, 0))


def split(game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
    position, first = game.line.positions[start], game.plays[start]
    if not first or not first.splits or not first.bared:
        return
    for errand in game.errands(start)[1:]:
        freed = errand.moves[1]
        if errand.turns or not errand.goal.up or not freed or freed.card != first.bared:
            return
        after = game.line.positions[start + 2]
        follower = next((card for card in buried(position) if card in _freed_by(after, freed)), None)
        if all(play.safe or play in errand.needed for play in errand.plays[2:-1]):
            facts = phrase(
                "plans.split",
                card=freed.card,
                cover=first.card,
                onto=first.onto,
                hidden=depth(freed.hidden),
                empties=freed.empties,
                follower=follower,
                more=len(errand.plays) > 2,
            )
            yield Aim(errand.end, facts, (freed.card, first.card))


def _freed_by(after: Position, play: Play) -> Cards:
    """The card next in suit, if it lies ready to follow."""
    return tuple(card for card in ends(after) if card == Card(play.card.rank + 1, play.card.suit))


def _hopes(position: Position) -> Cards:
    """The cards that one from the stock would let move off hidden ones, deepest first."""
    near = (card for card in buried(position) if any(_gap(end, card) == 2 for end in ends(position)))
    return tuple(card for card in near if card not in diggers(position))


def _all_go_up(errand: Errand) -> bool:
    return all(play.up for play in errand.needed)


def _below(position: Position, card: Card) -> Cards:
    """The cards of its suit that have to go up before it."""
    return tuple(Card(rank, card.suit) for rank in range(position.up[card.suit] + 1, card.rank))


def _gap(root: Card, card: Card) -> int:
    """How far below the root a card would come in its stack, or 0 if its colour is wrong."""
    gap = root.rank - card.rank
    return gap if (gap % 2 == 0) == (root.suit.is_red == card.suit.is_red) else 0


def _leads(root: Card, card: Card) -> bool:
    return 2 <= _gap(root, card) <= FURTHEST_HEIR and card.rank > 2


def _for_length(errand: Errand) -> float:
    return EACH_MOVE_OVER * max(len(errand.moves) - MOST_MOVES, 0)
