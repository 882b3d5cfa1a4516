"""Montana's techniques, in teaching order. puzzles/recipes.py has their puzzles, by name."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, product, takewhile
from typing import ClassVar

from cardprint.core.cards import KING, Card, Cards
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.rules import replay
from cardprint.games.montana import sight
from cardprint.games.montana.commentary import MontanaCommentary
from cardprint.games.montana.diagram import corner
from cardprint.games.montana.rule_sheet import for_top, in_play, written
from cardprint.games.montana.rules import MontanaRules, Move, Position, Shift
from cardprint.games.montana.sight import Effect, at_home_if, free_rows, free_suits, links, live_spaces, owner
from cardprint.kinds.patience.commentary import MOST_MOVES, Aim, PatienceTechnique
from cardprint.kinds.rule_sheet import Illustration
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, phrase

LONGEST_CHAIN, SOON = 5, 3
# A long spell of easy moves is better off under a heading of its own.
EACH_FOLLOW_ON_SQUARED = -0.15
# A long chain is hard to hold in the head.
EACH_FURTHER_LINK, EACH_TRAIL_MOVE, EACH_CHANGE = -3, -1, -2


class MontanaTechnique(PatienceTechnique[MontanaCommentary, Move]):
    # The points that it adds to the pupil's `Judgement`, which is in kernels/pupil.py.
    teaches: ClassVar[Mapping[str, int]]
    # By `top`, the top left corner of a position, and then moves that the technique puts into words itself.
    shown: ClassVar[Mapping[int, tuple[str, ...]]]
    caption = "techniques.caption"

    @abstractmethod
    def reasons(self, rules: MontanaRules, position: Position, shifts: list[Effect]) -> Iterator[Aim]:
        """Each way in which it accounts for the first few of `shifts`, the line's next moves.

        An aim's `end` counts from here. If its facts have a `row`, its first marked card belongs there."""

    def aims(self, game: MontanaCommentary, start: int) -> Iterator[Aim]:
        """Each reason alone, and with each number of the cards that then go straight home."""
        # A line that moves a 2 to another row goes through homes that are none.
        shifts = list(
            takewhile(
                lambda shift: not shift.goes_home or game.ends_in(shift.card, shift.row),
                game.shifts(start, MOST_MOVES),
            )
        )
        reasons = self.reasons(game.rules, game.line.positions[start], shifts) if shifts else ()
        for aim in reasons:
            length, facts, merit = aim.end, dict(aim.facts.facts), aim.merit
            if isinstance(row := facts.get("row"), int) and not game.ends_in(aim.marked[0], row - 1):
                continue
            if "links" in facts:
                merit += EACH_FURTHER_LINK * max(0, length - 3)
                facts.setdefault("first", phrase("plans.chain", links=facts["links"]))
            last, *ahead = shifts[length - 1 : length if aim.guess else None]
            only_runs = aim.facts.name == "plans.run"
            is_easy = [shift.after and (shift.builds if only_runs else shift.goes_home) for shift in ahead]
            for count in range(len(list(takewhile(bool, is_easy))) + 1):
                chained = all(one.enables(other) for one, other in pairwise([last, *ahead[:count]]))
                cards = [shift.card for shift in ahead[:count]]
                then = phrase(
                    "plans.follow_ons", last=last.card, cards=cards, chained=chained, runs=only_runs
                )
                told = phrase(aim.facts.name, **facts, then=then)
                worth = merit + EACH_FOLLOW_ON_SQUARED * count**2
                yield replace(aim, end=start + length + count, facts=told, merit=worth)

    def illustration(self, rules: HouseRules, say: Voice) -> Illustration:
        engine = MontanaRules(rules)
        *rows, moves = for_top(self.shown, engine.top)
        start = written(*rows, top=engine.top)
        line = replay(engine, start, in_play(moves, engine.top).split())
        aim = max(self.aims(MontanaCommentary(engine, line, {}), 0), key=lambda aim: aim.end)
        picture = corner(start, len(rows), len(rows[0].split()), aim.marked)
        # The picture is only a corner of the table, and another move as good may lie outside it.
        aim = replace(aim, facts=Phrase(aim.facts.name, {**aim.facts.facts, "alike": None}))
        return Illustration(start, line.moves[0], picture, phrase(self.caption, **aim.heading))


class BuildTheRuns(MontanaTechnique):
    name, level, finishes = "build-the-runs", Level.GENTLE, True
    teaches: ClassVar = {"in_order": 10}
    shown: ClassVar = {
        4: ("2C -- -- 3D", "4H 3C 2S 4C", "3C 4C"),
        KING: ("2C 3C -- -- 6S JD 8S", "7H QD 4C TS 5C 3H 9C", "4C 5C"),
    }

    def reasons(self, rules: MontanaRules, position: Position, shifts: list[Effect]) -> Iterator[Aim]:
        first, row = shifts[0], shifts[0].row + 1
        if first.builds and first.after:
            facts = phrase(
                "plans.run",
                card=first.card,
                after=first.after,
                suit=first.card.suit,
                row=row,
                is_short=first.after.rank == 2,
            )
            yield Aim(1, facts, (first.after, first.card), merit=1)
        elif first.builds and len(free_rows(position)) == 1 and not first.leaves_home:
            yield Aim(1, phrase("plans.start", card=first.card, row=row, is_last=True), (first.card,))


class KeepASpaceAlive(MontanaTechnique):
    name, level = "keep-a-space-alive", Level.GENTLE
    teaches: ClassVar = {"live_space": 7, "stuck": -30}
    shown: ClassVar = {
        4: ("3D -- 2S --", "3H 3S KC 4D", "4S 2C 4H 2D", "3S 4H"),
        KING: ("9D 5S -- KH 8C 3D JS", "7C -- 4H 6S TD 5H QC", "6S 5H"),
    }

    def aims(self, game: MontanaCommentary, start: int) -> Iterator[Aim]:
        yield from super().aims(game, start)
        if not live_spaces(game.line.positions[start]):
            yield Aim(start + 1, phrase("plans.stuck"), merit=3, forced=True)

    def reasons(self, rules: MontanaRules, position: Position, shifts: list[Effect]) -> Iterator[Aim]:
        if not (first := shifts[0]).after:
            return
        if len(live_spaces(position)) == 1:
            facts = phrase("plans.only", card=first.card, after=first.after)
            yield Aim(1, facts, (first.card,), merit=-1 - 3 * first.builds, forced=True)
        elif (takes := first.result.takes(first.origin)) and not first.builds:
            others = [other for other in sight.on_offer(rules, position) if other.card != first.card]
            rivals = ((other.card, left) for other in others if (left := _king_before(position, other.card)))
            rival, king = next(rivals, (None, None))
            alike = _as_good(others, shifts)
            facts = phrase(
                "plans.alive",
                card=first.card,
                heir=takes[0] if len(takes) == 1 else None,
                rival=rival,
                king=king,
                goes_home=first.goes_home,
                alike=alike,
            )
            # Which 2 takes a row is a choice of its own.
            is_filled = any(second.space == first.origin and second.after for second in shifts[1:2])
            for length in range(1, 2 + is_filled):
                merit = -2 * length + bool(king or first.goes_home)
                yield Aim(length, facts, _cards(shifts[:length]), merit, guess=bool(alike))

    def warning(self, game: MontanaCommentary, at: int, instead: Move) -> Phrase | None:
        wrong = game.tried(at, instead)
        king, left = _king_before(wrong.before, wrong.card), len(live_spaces(wrong.result))
        is_dead = wrong.after and king and not wrong.result.takes(wrong.origin)
        if is_dead and left < len(live_spaces(game.line.positions[at + 1])):
            return phrase("plans.dead_space", king=king, live=left)
        return None


class EveryCardHasAHome(MontanaTechnique):
    name, level = "every-card-has-a-home", Level.EASY
    composed_only = True
    teaches: ClassVar = {"at_home": 10}
    shown: ClassVar = {
        4: ("4S 3D -- 3C", "2C 4H 4D --", "2H 4C -- 3S", "2S 3H 2D --", "4D"),
        5: ("2D 5S 4D -- 3H", "4C 2H 5D 3S 5C", "5D"),
        KING: ("2D 9S JC 5D -- QH 3C", "4C TH 6D 3S KH 8C 7S", "6D"),
    }

    def reasons(self, rules: MontanaRules, position: Position, shifts: list[Effect]) -> Iterator[Aim]:
        first = shifts[0]
        card, after, row = first.card, first.after, first.row
        if first.goes_home and after and not first.builds:
            is_last = row in free_rows(position)
            facts = phrase("plans.home", is_last=is_last, card=card, after=after, suit=card.suit, row=row + 1)
            yield Aim(1, facts, (after, card), merit=1)

    def warning(self, game: MontanaCommentary, at: int, instead: Move) -> Phrase | None:
        wrong, right = game.tried(at, instead), game.effects[at]
        if not wrong.after or wrong.goes_home or not right:
            return None
        if wrong.leaves_home and not right.leaves_home:
            return phrase("plans.leaves_home", card=wrong.card, after=wrong.after)
        lodger = owner(game.line.positions[at], wrong.space)
        if lodger and right.goes_home and wrong.after not in _cards(game.shifts(at, SOON)):
            return phrase("plans.blocks_home", card=wrong.card, after=wrong.after, owner=lodger)
        return None


class ChooseTheRow(MontanaTechnique):
    name, level = "choose-the-row", Level.MEDIUM
    composed_only = True
    teaches: ClassVar = {"in_new_row": 12}
    shown: ClassVar = {
        4: ("-- 3D 4D 3C", "4H 2S 2D 3H", "2D>1"),
        KING: ("-- 9S 4H JC 6H 7H TD", "8C 2S QD 2H 5C 3D 9C", "2H>1"),
    }

    def reasons(self, rules: MontanaRules, position: Position, shifts: list[Effect]) -> Iterator[Aim]:
        if len(free_rows(position)) <= 1:
            return
        yield from self._starting(position, shifts[:LONGEST_CHAIN])
        # A card can go home before its 2 does, if its row is plain to see.
        first, suit, row = shifts[0], shifts[0].card.suit, shifts[0].row
        settled = at_home_if(position, suit, row)
        if first.after in settled and suit in free_suits(position) and sight.clear_row(position, suit) == row:
            facts = phrase("plans.early", card=first.card, suit=suit, row=row + 1, settled=settled)
            yield Aim(1, facts, (first.card, *settled), merit=0.5)

    def _starting(self, position: Position, shifts: list[Effect]) -> Iterator[Aim]:
        length = 1 + sum(1 for _ in takewhile(lambda shift: not shift.goes_home, shifts))
        if length > len(shifts) or (two := shifts[length - 1]).after or two.leaves_home:
            return
        suit, row, chain = two.card.suit, two.row, links(position, shifts[:length])
        settled = at_home_if(position, suit, row)
        if chain is None or set(_cards(shifts[:length])).intersection(settled):
            return
        facts = {"card": two.card, "suit": suit, "row": row + 1, "links": chain}
        pairings = product(free_suits(position), free_rows(position))
        most = max(len(at_home_if(position, s, r)) for s, r in pairings if (s == suit) != (r == row))
        total, sharing = max(way for way in sight.sharings(position) if (suit, row) in way[1])
        next_best = max(count for count, way in sight.sharings(position) if (suit, row) not in way)
        if len(settled) > most:
            words = phrase("plans.row", **facts, settled=settled, tied=False)
            yield Aim(length, words, (two.card, *settled), merit=5)
        elif total > next_best:
            taken = [(other, its_row + 1) for other, its_row in sharing if other != suit]
            words = phrase("plans.row_shared", **facts, taken=taken, total=total, next_best=next_best)
            counted = (card for pair in sharing for card in at_home_if(position, *pair))
            yield Aim(length, words, (two.card, *counted), merit=4)
        elif length == 1:
            words = phrase("plans.start", card=two.card, row=row + 1, is_last=False)
            yield Aim(1, words, (two.card,), merit=2, guess=True)

    def warning(self, game: MontanaCommentary, at: int, instead: Move) -> Phrase | None:
        right = game.effects[at]
        if not isinstance(instead, Shift) or instead.row is None or not right or right.after:
            return None
        position, suit, row = game.line.positions[at], instead.card.suit, instead.row
        pairings = [*product(free_suits(position), [row]), *product([suit], free_rows(position))]
        best = max(pairings, key=lambda pair: len(at_home_if(position, *pair)))
        own, more = at_home_if(position, suit, row), at_home_if(position, *best)
        # The line has to agree, or the note would point to a row that it never uses.
        if len(more) > len(own) and game.line.end.places[best[1] * position.width] == (2, best[0]):
            return phrase(
                "plans.wrong_row", suit=suit, own=own, two=Card(2, best[0]), row=best[1] + 1, settled=more
            )
        return None


class MakeRoom(MontanaTechnique):
    name, level = "make-room", Level.MEDIUM
    teaches: ClassVar = {"open_home": 10}
    shown: ClassVar = {
        4: ("2S 4D 3C 4H", "3D -- 3S 2C", "4D 3S"),
        KING: ("2S 3S 4S 9D JH 6C QH", "7C 8D -- 5S TC 3H 4D", "9D 5S"),
    }

    def reasons(self, rules: MontanaRules, position: Position, shifts: list[Effect]) -> Iterator[Aim]:
        first, known = shifts[0], owner(position, shifts[0].origin)
        if [each.card for each in shifts[1:2] if each.space == first.origin] == [known]:
            goal, chain = shifts[1], links(position, shifts[:2])
            if chain and not first.goes_home:
                facts = phrase("plans.room", card=known, after=goal.after, row=goal.row + 1, links=chain)
                yield Aim(2, facts, (goal.card, first.card), merit=2)
        lodger, row = known or sight.likely_owner(position, first.origin), first.origin // rules.top + 1
        if lodger and lodger != first.card and first.after and not first.goes_home:
            facts = phrase(
                "plans.clear",
                card=first.card,
                after=first.after,
                owner=lodger,
                is_likely=not known,
                row=row,
                suit=lodger.suit,
                settled=at_home_if(position, lodger.suit, row - 1),
            )
            yield Aim(1, facts, (lodger, first.card), merit=-1)

    def warning(self, game: MontanaCommentary, at: int, instead: Move) -> Phrase | None:
        wrong, right = game.tried(at, instead), game.effects[at]
        lodger = right and owner(game.line.positions[at], right.origin)
        comes_later = instead in game.line.moves[at:]
        if right and lodger and right.after == wrong.card and not right.leaves_home and comes_later:
            return phrase("plans.too_soon", card=wrong.card, follower=right.card, owner=lodger)
        return None


class WatchTheKings(MontanaTechnique):
    name, level = "watch-the-kings", Level.HARD
    teaches: ClassVar = {"behind_king": -4, "behind_space": 6}
    shown: ClassVar = {
        4: ("QS -- 4H 3H", "3D 2H KS --", "KS"),
        KING: ("9C QS -- 4D 7H JD 3C", "5H 8D KS -- 6C 9D TD", "KS"),
    }

    def reasons(self, rules: MontanaRules, position: Position, shifts: list[Effect]) -> Iterator[Aim]:
        for length, last in enumerate(shifts[:3], 1):
            behind, takes = last.origin + 1, last.result.takes(last.origin)
            if not behind % rules.top or position.places[behind] or last.result.places[behind]:
                continue
            if len(takes) != 1 or takes[0].rank == rules.top or not last.after:
                continue
            chain, pair = links(position, shifts[:length]), (takes[0], Card(takes[0].rank + 1, takes[0].suit))
            if chain is None or set(pair).intersection(_cards(shifts[:length])):
                continue
            if last.card.rank == rules.top:
                waits_for = [shift.card for shift in shifts[: length - 1] if shift.enables(last)]
                if not chain or last.move not in rules.shifts(position):
                    own = {"card": last.card, "after": last.after}
                    first = phrase("plans.chain", links=[{**own, "waits_for": waits_for}, *chain])
                    facts = phrase("plans.king", **own, links=chain, first=first, pair=pair)
                    yield Aim(length, facts, (last.card,), merit=1.5)
            elif length == 1 and not last.goes_home:
                facts = phrase("plans.pair", card=last.card, after=last.after, pair=pair)
                yield Aim(1, facts, (last.card, *pair), merit=-1)

    def warning(self, game: MontanaCommentary, at: int, instead: Move) -> Phrase | None:
        wrong, position = game.tried(at, instead), game.line.positions[at]
        if wrong.after and not wrong.goes_home and (lodger := owner(position, wrong.space - 1)):
            card, after, blocked = wrong.card, wrong.after, owner(position, wrong.space)
            if after in _cards(game.shifts(at, SOON)):
                return phrase("plans.stranded", card=card, after=after, owner=lodger, blocked=blocked)
        return None


class FollowASpace(MontanaTechnique):
    name, level = "follow-a-space", Level.EXPERT
    caption = "techniques.trail_caption"
    teaches: ClassVar = {"follows": 1, "in_order": -5, "open_run": 6, "live_space": 7, "behind_space": 2}
    shown: ClassVar = {
        4: ("2S 4D 3C --", "3D 4C 3S 2H", "4C 4D 3S"),
        KING: ("2S 3S 4S 9D JH 6C 7H", "8D QC 5S JC -- 3H 4D", "QC 9D 5S"),
    }

    def reasons(self, rules: MontanaRules, position: Position, shifts: list[Effect]) -> Iterator[Aim]:
        """Trails of three moves or more, from one of no plain use to a table with more cards at home."""
        if shifts[0].goes_home:
            return
        legs: list[list[Effect]] = []
        for length, shift in enumerate(shifts, 1):
            if not legs or shift.space != legs[-1][-1].origin:
                legs.append([])
            # Which 2 takes a row is a choice of its own.
            is_plain = shift.after or (
                legs[-1] and len(free_rows(shift.before)) == 1 and not shift.leaves_home
            )
            if len(legs) > 2 or not is_plain:
                return
            legs[-1].append(shift)
            moved = tuple(dict.fromkeys(_cards(shifts[:length])))
            was, now = (_at_home(table, moved) for table in (position, shift.result))
            # A change of space is part of the trail only if the moves before it prepare it.
            is_whole = len(legs) == 1 or any(one.enables(other) for one, other in product(*legs))
            if shift.goes_home and is_whole and len(now) > len(was) and length > 2 and legs[0][1:]:
                facts = phrase(
                    "plans.trail",
                    card=shifts[0].card,
                    legs=[(leg[0].after, _cards(leg)) for leg in legs],
                    homing=[card for card in now if card not in was],
                    straying=[card for card in was if card not in now],
                )
                merit = 4 + EACH_TRAIL_MOVE * length + EACH_CHANGE * (len(legs) - 1)
                yield Aim(length, facts, moved, merit)


def _as_good(others: list[Effect], shifts: list[Effect]) -> Card | None:
    """Another card that leaves a live space, unless a card going home decides it, or both moves are made."""
    first = shifts[0]
    if first.goes_home or any(first.enables(second) and second.goes_home for second in shifts[1:2]):
        return None
    made = [(shift.card, shift.space) for shift in shifts]
    untried = (other for other in others if (other.card, other.space) not in made and not other.leaves_home)
    return next((other.card for other in untried if other.result.takes(other.origin)), None)


def _cards(shifts: Sequence[Effect]) -> Cards:
    return tuple(shift.card for shift in shifts)


def _at_home(position: Position, cards: Cards) -> list[Card]:
    return [card for card in cards if owner(position, position.places.index(card)) == card]


def _king_before(position: Position, card: Card) -> Card | None:
    left = sight.left_of(position, position.places.index(card))
    return left if left and left.rank == position.width else None


TECHNIQUES = (
    BuildTheRuns(),
    KeepASpaceAlive(),
    EveryCardHasAHome(),
    ChooseTheRow(),
    MakeRoom(),
    WatchTheKings(),
    FollowASpace(),
)


def pupil(known: int = len(TECHNIQUES), lacks: str | None = None) -> Mapping[str, int]:
    """The points that the first `known` techniques teach between them, bar one that it `lacks`."""
    points: Counter[str] = Counter()
    for technique in TECHNIQUES[:known]:
        if technique.name != lacks:
            points.update(technique.teaches)
    return points
