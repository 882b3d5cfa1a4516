"""Solitaire's techniques, in teaching order, each followed by the aims that it gives to a few moves.

An aim is worded in the template `plans`, and all its facts are read from the position where the moves start.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from cardprint.core.cards import KING, PACK, QUEEN, Card, Cards
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.games.solitaire import sight
from cardprint.games.solitaire.rule_sheet import Example
from cardprint.games.solitaire.rules import Move, Position, SolitaireRules
from cardprint.games.solitaire.sight import Errand, Play, buried, depth, diggers, ends, heir
from cardprint.kinds.patience.commentary import MOST_MOVES, Aim, PatienceTechnique
from cardprint.kinds.rule_sheet import Illustration
from cardprint.kinds.tableau import fits_on
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, phrase

if TYPE_CHECKING:
    from cardprint.games.solitaire.commentary import SolitaireCommentary

# Merits: a technique that the reader has yet to meet is named only where no other will do. The level's own
# is named wherever it can be.
NOT_LEARNT, NEWEST = -1.5, 3
# A plan reads best when it is short, and all its moves serve something that turns up a card.
EACH_ASIDE, EACH_MOVE_OVER, VAGUE = -1, -1, -1
FURTHEST_HEIR, MOST_NAMED = 5, 2
# The moves of a plan for the pass, which may go round the stock for each of its cards.
LONGEST_COUNT = 30


class SolitaireTechnique(PatienceTechnique["SolitaireCommentary", Move]):
    """The pupil learns a technique by its name, from `SKILLS` in `kernels/pupil.py`."""

    example: Example

    def illustration(self, rules: HouseRules, say: Voice) -> Illustration:
        return self.example.illustration(SolitaireRules(rules), say, self._words("example").name)

    def aims(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        if game.is_mid_turn(start):
            return
        learnt = game.pupil.learnt
        newest = self in learnt and self.level is learnt[-1].level and self.level is not Level.GENTLE
        merit = NEWEST * newest if self in learnt else NOT_LEARNT
        for aim in self.recognise(game, start):
            yield Aim(aim.end, aim.facts, aim.marked, aim.merit + merit)
            # An Ace or a 2 that comes to light goes up without a word.
            for end, play in enumerate(game.plays[aim.end : aim.end + 2], aim.end + 1):
                if not play or not play.is_routine:
                    break
                yield replace(aim, end=end, merit=aim.merit + merit + EACH_ASIDE)

    def warning(self, game: "SolitaireCommentary", at: int, instead: Move) -> Phrase | None:
        position, played = game.line.positions[at], game.plays[at]
        mistake = sight.play_of(position, instead)
        # A reader who sees the line make that very move a little later learns nothing from the note.
        if not mistake or any(play.goes_like(mistake) for play in game.until_turned_up(at)):
            return None
        return self.objection(position, mistake, played)

    @abstractmethod
    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterable[Aim]: ...

    def objection(self, position: Position, mistake: Play, played: Play | None) -> Phrase | None:
        """What the technique says against a mistake. `played` is the line's own move, or None for a turn."""
        return None


class TurnUpFirst(SolitaireTechnique):
    name, level = "turn-up-first", Level.GENTLE
    example = Example(("2C/7D", "8S", "3C 4C 5C 6C/7H"), "7H>2", named="7H 8S 7D")

    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        yield from _dig(game, start)
        yield from game.read(start, _send_up)

    def warning(self, game: "SolitaireCommentary", at: int, instead: Move) -> Phrase | None:
        """None if the mistake leaves the line's card another way off its hidden ones."""
        played, after = game.plays[at], game.rules.apply(game.line.positions[at], instead)
        return super().warning(game, at, instead) if played and played.card not in diggers(after) else None

    def objection(self, position: Position, mistake: Play, played: Play | None) -> Phrase | None:
        if not played or played.hidden <= mistake.hidden or not played.onto:
            return None
        if sum(fits_on(played.card, end) for end in ends(position)) > 1:
            return None
        if mistake.onto != played.onto and not (mistake.up and mistake.card == played.onto):
            return None
        fewer = sight.number(mistake.hidden)
        return phrase("plans.takes_place", card=played.card, hidden=depth(played.hidden), fewer=fewer)


def _dig(game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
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


def _send_up(position: Position, errand: Errand) -> Aim | None:
    goal = errand.goal
    if not (goal.hidden and goal.up and errand.needed and errand.is_direct) or not errand.only_ups:
        return None
    covers = next(column.shown[1:] for column in position.columns if goal.card in column.shown)
    first = [card for card in _in_the_way(position, goal.card) if card not in covers]
    awaited = errand.turns and errand.to_come.intersection(first).difference(position.waste[-1:])
    return _on_errand(errand, "plans.send_up", (goal.card,), first=first, covers=covers, from_stock=awaited)


class MakeAPlace(SolitaireTechnique):
    name, level = "make-a-place", Level.GENTLE
    example = Example(("8S", "2D 3D 4D 5D 9D/6C"), "7H>1", named="7H 8S 6C", waste="7H")

    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        yield from game.read(start, _find_place, _uncover_place, _build_on)
        yield from _stir(game, start)
        yield from _search_stock(game, start)

    def objection(self, position: Position, mistake: Play, played: Play | None) -> Phrase | None:
        if not (played and played.is_laid and mistake.up and mistake.card == played.card):
            return None
        card = heir(position, played.card)
        if not card or card in diggers(position):
            return None
        return phrase("plans.wastes_place", card=card, hidden=depth(buried(position)[card]))


def _find_place(position: Position, errand: Errand) -> Aim | None:
    """One card from the waste, or a few in a row, and then a stack onto them."""
    goal, links = errand.goal, errand.links
    if not goal.hidden or not links or not errand.is_direct or goal.card in diggers(position):
        return None
    root = links[0].onto
    if root not in ends(position) and not (root is None and sight.has_room(position)):
        return None
    marked = (goal.card, root) if root else (goal.card,)
    if len(links) > 1:
        wanted = [sight.kind(link.card.rank, link.card.suit.is_red) for link in links]
        return _on_errand(errand, "plans.build_down", marked, wanted=wanted, root=root)
    ready = links[0].card if links[0].card in position.waste[-1:] else None
    hopes = () if ready else _hopes(position, errand.to_come)
    other = next((card for card in hopes if card.rank != goal.card.rank), None)
    facts = {"root": root, "ready": ready, "other": other, "other_wanted": other and sight.place_for(other)}
    return _on_errand(errand, "plans.find", marked, wanted=sight.place_for(goal.card), **facts)


def _uncover_place(position: Position, errand: Errand) -> Aim | None:
    goal = errand.goal
    cover = next((play.card for play in errand.needed if play.bared == goal.onto), None)
    if not (goal.hidden and goal.onto and cover and errand.is_direct) or not errand.only_ups:
        return None
    on_columns = sight.in_sight(position).difference(position.waste)
    if not {goal.onto, cover} <= on_columns or goal.card in diggers(position):
        return None
    facts = {"place": goal.onto, "cover": cover, "first": _in_the_way(position, cover)}
    return _on_errand(errand, "plans.uncover", (goal.card, goal.onto), **facts)


def _build_on(position: Position, errand: Errand) -> Aim | None:
    """Cards from the waste that are not yet of use to a stack."""
    if errand.goal.hidden or not all(play.from_waste or play.safe for play in errand.plays):
        return None
    laid = [play for play in errand.plays if play.is_laid]
    roots = [play.onto for play in laid if play.onto and play.onto in ends(position)]
    room = sight.has_room(position) and any(play.onto is None for play in laid)
    if not (roots or room) or len(roots) > MOST_NAMED:
        return None
    pairs = [(root, card) for card in buried(position) for root in roots if _leads(root, card)]
    # Each card on the way must be one that could still be had.
    to_hand = errand.to_come.union(position.waste[-1:], *(column.shown[:1] for column in position.columns))
    hopeful = (pair for pair in pairs if _can_link(*pair, to_hand))
    towards = next((pair for pair in hopeful if pair[1] not in diggers(position)), None)
    if diggers(position) and not towards:
        return None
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
        low=any(sight.is_low(play.card) for play in laid if play.onto in roots),
        ups=any(play.up and not play.is_routine for play in errand.plays),
    )
    # A gap of one card is better told by `_find_place`, which goes on to move the stack.
    far = any(_gap(*pair) > 2 for pair in pairs)
    merit = _for_length(errand) + VAGUE * (not far) + EACH_ASIDE * (len(errand.plays) - len(laid))
    return Aim(errand.end, facts, towards or tuple(roots), merit)


def _stir(game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
    """With no stack able to move, cards go up from the waste although they might be missed."""
    position = game.line.positions[start]
    facts = phrase("plans.stir", shifts=game.rules.draw > 1 and game.rules.has_pass_left(position))
    for errand in () if diggers(position) else game.errands(start):
        if not errand.goal.safe and all(play.up and (play.from_waste or play.safe) for play in errand.plays):
            yield Aim(errand.end, facts, (), VAGUE + _for_length(errand))


def _search_stock(game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
    """Turns alone, in the hope of any card that gives a stack a place."""
    position = game.line.positions[start]
    if diggers(position) or not buried(position):
        return
    named = _hopes(position, game.to_come(start))[:MOST_NAMED]
    facts = phrase("plans.search", cards=named, wanted=[sight.place_for(card) for card in named])
    for end, play in enumerate(game.plays[start : start + sight.LONGEST_ERRAND], start + 1):
        if play:
            return
        yield Aim(end, facts, named, 3 * VAGUE + EACH_MOVE_OVER * max(end - start - MOST_MOVES, 0))


def _hopes(position: Position, to_come: frozenset[Card]) -> Cards:
    """The cards that one from the stock would let move off hidden ones, deepest first."""
    near = (card for card in buried(position) if any(_gap(end, card) == 2 for end in ends(position)))
    stuck = (card for card in near if card not in diggers(position))
    return tuple(card for card in stuck if any(fits_on(card, place) for place in to_come))


def _can_link(root: Card, card: Card, to_hand: frozenset[Card]) -> bool:
    return {_gap(root, link) for link in to_hand}.issuperset(range(1, _gap(root, card)))


def _gap(root: Card, card: Card) -> int:
    """How far below the root a card would come in its stack, or 0 if its colour is wrong."""
    gap = root.rank - card.rank
    return gap if (gap % 2 == 0) == (root.suit.is_red == card.suit.is_red) else 0


def _leads(root: Card, card: Card) -> bool:
    return 2 <= _gap(root, card) <= FURTHEST_HEIR and (card.rank > 2 or _gap(root, card) == 2)


class PlayUpWhenSafe(SolitaireTechnique):
    name, level = "play-up-when-safe", Level.GENTLE
    finishes = True
    example = Example(("6S 5H", "9C 9D JD/3C"), "4S>1", named="5H 4S 3C", waste="4S", up=(0, 0, 4, 0))

    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        return game.read(start, _play_safe)

    def objection(self, position: Position, mistake: Play, played: Play | None) -> Phrase | None:
        # Those that already lie on a card, or on the bare table, are in no need.
        settled = sight.in_sight(position).difference(buried(position), position.waste)
        needy = [card for card in sight.lodgers(position, mistake.card) if card not in settled]
        if not mistake.up or mistake.safe or mistake.hidden or not needy:
            return None
        if played and played.up and (played.card == mistake.card or played.safe):
            return None
        named = [card for card in needy if card in sight.in_sight(position)]
        left = mistake.from_waste and not (played and played.card == mistake.card)
        # A low card stays in the waste because no stack wants it, so it can't be kept for one that may.
        if left and sight.is_low(mistake.card) and not heir(position, mistake.card):
            return None
        return phrase("plans.too_soon", card=mistake.card, lodgers=named or [sight.fitting_on(mistake.card)])


def _play_safe(position: Position, errand: Errand) -> Aim | None:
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
    to_come = errand.to_come.difference(position.waste[-1:])
    wanted = [card for card in to_come.intersection(sight.next_up(position)) if sight.is_safe(position, card)]
    facts = phrase("plans.fetch", cards=sorted(wanted), all_shown=all_shown, more=len(errand.plays) > 1)
    return Aim(errand.end, facts, (), _for_length(errand)) if first in wanted else None


class LeaveLowCards(SolitaireTechnique):
    name, level = "leave-low-cards", Level.EASY
    example = Example(("2C 9D/4S", "JD 6D 7C/9H"), "draw", named="3H 4S", waste="3H")

    def applies(self, rules: HouseRules) -> bool:
        return rules["passes"] not in (1, 2)

    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        position = game.line.positions[start]
        left = [(at, end) for at, end in game.low_cards_left.items() if at >= start and end in ends(position)]
        for aim in game.read(start, _find_place, _build_on, _play_safe, _send_up) if left else ():
            for at, end in left:
                moved = (play.card for play in game.plays[start : aim.end] if play)
                lows = [card for card in PACK if fits_on(card, end)]
                if at < aim.end and set(lows).isdisjoint(moved) and not sight.is_wanted(position, lows[0]):
                    card = position.waste[-1] if at == start else None
                    facts = phrase(
                        "plans.leave", card=card, end=end, low=sight.fitting_on(end), **aim.heading
                    )
                    yield replace(aim, facts=facts, marked=(*aim.marked, end))

    def objection(self, position: Position, mistake: Play, played: Play | None) -> Phrase | None:
        if played or not _is_idle(position, mistake) or not sight.is_low(mistake.card):
            return None
        return phrase("plans.blocks", card=mistake.card, onto=mistake.onto)


class RoomForAKing(SolitaireTechnique):
    name, level = "room-for-a-king", Level.MEDIUM
    example = Example(
        ("7H", "2D/8S", "3C 4C 5C 9D/KS"), "7H>2", named="7H 8S KS", unpictured=("JC", "JS", "4H", "4D")
    )

    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        for aim in game.read(start, _empty_column):
            yield aim
            # Before this is learnt, the King's own move is better told as digging.
            if self not in game.pupil.learnt and aim.facts.facts["hidden"]:
                yield replace(aim, end=aim.end - 1)
        yield from (aim for aim in game.read(start, _find_place) if aim.marked[0].rank == QUEEN)

    def objection(self, position: Position, mistake: Play, played: Play | None) -> Phrase | None:
        if played and (played.card == mistake.card or played.hidden or played.up):
            return None
        kings = [card for card in (*buried(position), *position.waste[-1:]) if card.rank == KING]
        if mistake.empties and mistake.onto and not kings:
            return phrase("plans.no_king", onto=mistake.onto)
        stuck = (card for card in buried(position) if card not in diggers(position))
        queen = next(
            (card for card in stuck if card.rank == QUEEN and _may_get_a_place(position, card)), None
        )
        last_room = sum(not column.shown for column in position.columns) == 1
        if queen and last_room and mistake.card.rank == KING and _is_idle(position, mistake):
            return phrase("plans.wrong_king", queen=queen, wanted=sight.place_for(queen))
        return None


def _may_get_a_place(position: Position, card: Card) -> bool:
    places = (place for place in PACK if fits_on(card, place))
    return any(position.column_of(place) is None and place.rank > position.up[place.suit] for place in places)


def _empty_column(position: Position, errand: Errand) -> Aim | None:
    """A column is emptied for a King on hidden cards, or for one from the waste."""
    king = errand.goal
    blocker = next((play for play in errand.needed if play.empties), None)
    if king.up or king.onto or not blocker or sight.has_room(position) or not errand.is_direct:
        return None
    if blocker.card not in sight.in_sight(position) or any(play.splits for play in errand.needed):
        return None
    # With nothing hidden, any card counts as safe, but one in the stock may still have wanted it.
    if not buried(position) and any(play.up for play in errand.asides):
        return None
    laid = any(play.is_laid and play.card == blocker.onto for play in errand.needed)
    known = king.card in sight.in_sight(position)
    if not (king.hidden or king.from_waste) or not (blocker.up or laid or blocker.onto in ends(position)):
        return None
    # The column is emptied for a King who shows, and not in the hope of one.
    between = errand.moves[errand.moves.index(blocker) + 1 : -1]
    if not known and any(not play or play.from_waste for play in between):
        return None
    ready = blocker.onto in position.waste[-1:]
    return _on_errand(
        errand,
        "plans.room",
        (king.card, blocker.card) if known else (blocker.card,),
        king=king.card if known else None,
        blocker=blocker.card,
        onto=None if laid and not ready else blocker.onto,
        ready=ready,
        wanted=sight.place_for(blocker.card) if laid and not ready else None,
        first=_in_the_way(position, blocker.card) if blocker.up else (),
    )


class SplitAStack(SolitaireTechnique):
    name, level = "split-a-stack", Level.HARD
    example = Example(("9C JD 7S/5D 4C", "6S 5H"), "4C>2", named="4C 5H 5D", up=(0, 4, 0, 0))

    def applies(self, rules: HouseRules) -> bool:
        return bool(rules["split-stacks"])

    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        position, first = game.line.positions[start], game.plays[start]
        if not first or not first.splits or not first.bared:
            return
        for errand in game.errands(start)[1:]:
            freed = errand.moves[1]
            if errand.turns or not errand.goal.up or not freed or freed.card != first.bared:
                return
            follower = Card(freed.card.rank + 1, freed.card.suit)
            follows = follower in buried(position) and follower in ends(game.line.positions[start + 2])
            if all(play.safe or play in errand.needed for play in errand.plays[2:-1]):
                facts = phrase(
                    "plans.split",
                    card=freed.card,
                    cover=first.card,
                    onto=first.onto,
                    hidden=depth(freed.hidden),
                    empties=freed.empties,
                    follower=follower if follows else None,
                    more=len(errand.plays) > 2,
                )
                yield Aim(errand.end, facts, (freed.card, first.card))


class PlanThePass(SolitaireTechnique):
    name, level = "plan-the-pass", Level.EXPERT
    example = Example(("5H", "8S", "2D 7D/6C"), "4S>1", "4S 5H 7H 6C", waste="9D QC 4S", stock="7H JD 9C")
    in_ones = Example(("9H", "2D 3D 4D JS/6C"), "8S>1", "8S 9H 7H 6C", waste="8S", stock="7H")

    def applies(self, rules: HouseRules) -> bool:
        return rules["passes"] == "unlimited"

    def illustration(self, rules: HouseRules, say: Voice) -> Illustration:
        example = self.example if rules["draw"] == 3 else self.in_ones
        return example.illustration(SolitaireRules(rules), say, self._words("example").name)

    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        if self in game.pupil.learnt and not game.rules.passes:
            yield from _look_first(game, start)
            yield from _count_out(game, start)

    def warning(self, game: "SolitaireCommentary", at: int, instead: Move) -> Phrase | None:
        position, coming = game.line.positions[at], next(filter(None, game.plays[at:]))
        mistake = sight.play_of(position, instead)
        if game.plays[at] or game.rules.passes or not mistake or coming.card not in game.spread[at]:
            return None
        lost = coming.card not in sight.in_reach(game.rules, game.rules.apply(position, instead))
        again = any(play.card == mistake.card for play in game.until_turned_up(at))
        return phrase("plans.shifts", card=coming.card) if coming.from_waste and lost and not again else None


def _look_first(game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
    """The first pass, if it takes nothing on the way."""
    position = game.line.positions[start]
    turns = len(list(takewhile(lambda play: not play, game.plays[start:])))
    packets = len(position.stock[:: game.rules.draw])
    if 0 < packets <= turns and game.spread[start].isdisjoint(position.stock) and not position.waste:
        yield Aim(start + min(turns, packets + 1), phrase("plans.look_first"))


def _count_out(game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
    """A few cards that were seen in the stock are taken, and then a card is turned up."""
    position, later = game.line.positions[start], game.plays[start : start + LONGEST_COUNT]
    end = next((end for end, play in enumerate(later, 1) if play and play.hidden), 0)
    errand = Errand(start, later[:end], frozenset())
    taken = [play for play in errand.plays if play.from_waste]
    cards = [play.card for play in taken]
    if not 0 < len(taken) <= sight.LONGEST_PLAN or not game.spread[start].issuperset(cards):
        return
    late = next((card for card in cards if card not in sight.in_reach(game.rules, position)), None)
    # A card that does nothing for the stack needs the excuse that it shifts the threes.
    idle = any(play not in errand.needed for play in taken)
    if not errand.is_direct or taken[-1] not in errand.needed or (idle and not late):
        return
    turned = zip(game.line.positions[start:], errand.moves, strict=False)
    left = any(not play and sight.playable_waste(at) for at, play in turned)
    if (late or left or taken[1:]) and len(errand.plays) <= MOST_MOVES:
        goal = errand.goal
        facts = phrase("plans.count_out", card=goal.card, hidden=depth(goal.hidden), taken=cards, late=late)
        yield Aim(errand.end, facts, (goal.card,))


def _on_errand(errand: Errand, block: str, marked: Cards, **facts: object) -> Aim:
    """The aim of a whole errand, with words for what else is done on the way."""
    asides = phrase(
        "plans.asides",
        takes=any(not play.safe for play in errand.asides),
        ups=any(play.safe for play in errand.asides),
    )
    facts |= {"card": errand.goal.card, "hidden": depth(errand.goal.hidden), "turns": errand.turns}
    words = phrase(block, asides=asides, **facts)
    return Aim(errand.end, words, marked, EACH_ASIDE * len(errand.asides) + _for_length(errand))


def _in_the_way(position: Position, card: Card) -> list[Card]:
    """What has to go before it can go up, lowest first: the cards on it, and the lower ones of its suit."""
    stack = next(column.shown for column in position.columns if card in column.shown)
    lower = (Card(rank, card.suit) for rank in range(position.up[card.suit] + 1, card.rank))
    return sorted({*stack[stack.index(card) + 1 :], *lower})


def _for_length(errand: Errand) -> float:
    return EACH_MOVE_OVER * max(len(errand.moves) - MOST_MOVES, 0)


def _is_idle(position: Position, play: Play) -> bool:
    """Is the card laid from the waste with no stack waiting for it?"""
    return play.is_laid and bool(buried(position)) and not sight.is_wanted(position, play.card)


TECHNIQUES = (
    TurnUpFirst(),
    MakeAPlace(),
    PlayUpWhenSafe(),
    LeaveLowCards(),
    RoomForAKing(),
    SplitAStack(),
    PlanThePass(),
)
