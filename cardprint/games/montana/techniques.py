"""Montana's techniques, in teaching order."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from cardprint.core.cards import Card, Cards
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.rules import replay
from cardprint.games.montana.commentary import MontanaCommentary
from cardprint.games.montana.diagram import corner, in_play, written
from cardprint.games.montana.examples import SHOWN, for_top
from cardprint.games.montana.homes import (
    Effect,
    at_home_if,
    clear_row,
    free_rows,
    free_suits,
    left_of,
    likely_owner,
    live_spaces,
    owner,
)
from cardprint.games.montana.judgement import Judgement, together
from cardprint.games.montana.reasons import links, with_follow_ons
from cardprint.games.montana.rules import MontanaRules, Move, Position, Shift
from cardprint.kinds.patience.commentary import MOST_MOVES, Aim, PatienceTechnique
from cardprint.kinds.rule_sheet import Illustration
from cardprint.page.text import Phrase, phrase
from cardprint.page.voice import Voice

LONGEST_CHAIN, SOON = 5, 3


class MontanaTechnique(PatienceTechnique[MontanaCommentary, Move]):
    teaches: Judgement

    def illustration(self, rules: HouseRules, say: Voice) -> Illustration:
        engine = MontanaRules(rules)
        *rows, moves = for_top(SHOWN[self.name], engine.top)
        start = written(*rows, top=engine.top)
        line = replay(engine, start, in_play(moves, engine.top).split())
        aim = max(self.aims(MontanaCommentary(engine, line, Judgement()), 0), key=lambda aim: aim.end)
        picture = corner(start, len(rows), len(rows[0].split()), aim.marked)
        caption = phrase("techniques.caption", aim=aim.words("aim"), why=aim.words("why"))
        return Illustration(start, line.moves[0], picture, caption)


class BuildTheRuns(MontanaTechnique):
    name, level, finishes = "build-the-runs", Level.GENTLE, True
    teaches = Judgement(in_order=10)

    def aims(self, game: MontanaCommentary, start: int) -> Iterator[Aim]:
        shifts, position = game.shifts(start, MOST_MOVES), game.line.positions[start]
        if not shifts or not (first := shifts[0]).builds:
            return
        row = first.space // game.rules.top + 1
        if first.after:
            facts = phrase("plans.run", card=first.card, after=first.after, suit=first.card.suit, row=row)
            yield from with_follow_ons(
                game, start, 1, facts, (first.after, first.card), only_runs=True, merit=1
            )
        elif not first.leaves_home:
            facts = phrase("plans.start", card=first.card, row=row, is_last=len(free_rows(position)) == 1)
            yield from with_follow_ons(game, start, 1, facts, (first.card,))


class KeepASpaceAlive(MontanaTechnique):
    name, level = "keep-a-space-alive", Level.GENTLE
    teaches = Judgement(live_space=7, stuck=-30)

    def aims(self, game: MontanaCommentary, start: int) -> Iterator[Aim]:
        shifts, position = game.shifts(start, 2), game.line.positions[start]
        if not shifts or not shifts[0].after:
            return
        first, others = shifts[0], [m for m in game.rules.shifts(position) if m != game.line.moves[start]]
        if len(live_spaces(position)) == 1:
            facts = phrase("plans.only", card=first.card, after=first.after)
            yield from with_follow_ons(game, start, 1, facts, (first.card,), merit=-1 - 3 * first.goes_home)
        elif (takes := game.line.positions[start + 1].takes(first.origin)) and not first.goes_home:
            rivals = ((move.card, _king_before(position, move.card)) for move in others)
            rival, king = next((pair for pair in rivals if pair[1]), (None, None))
            heir = takes[0] if len(takes) == 1 else None
            facts = phrase("plans.alive", card=first.card, heir=heir, rival=rival, king=king)
            for length in range(1, 2 + (shifts[-1].space == first.origin)):
                marked = tuple(shift.card for shift in shifts[:length])
                yield from with_follow_ons(game, start, length, facts, marked, merit=-2 * length + bool(king))

    def warning(self, game: MontanaCommentary, at: int, instead: Move) -> Phrase | None:
        wrong, after = game.tried(at, instead)
        king, left = _king_before(game.line.positions[at], wrong.card), len(live_spaces(after))
        if (
            wrong.after
            and king
            and not after.takes(wrong.origin)
            and left < len(live_spaces(game.line.positions[at + 1]))
        ):
            return phrase("plans.dead_space", king=king, live=left)
        return None


class EveryCardHasAHome(MontanaTechnique):
    name, level = "every-card-has-a-home", Level.EASY
    teaches = Judgement(at_home=10)

    def aims(self, game: MontanaCommentary, start: int) -> Iterator[Aim]:
        for first in game.shifts(start, 1):
            if first.goes_home and first.after and not first.builds:
                row = first.space // game.rules.top + 1
                facts = phrase(
                    "plans.home",
                    is_last=row - 1 in free_rows(game.line.positions[start]),
                    card=first.card,
                    after=first.after,
                    suit=first.card.suit,
                    row=row,
                )
                yield from with_follow_ons(game, start, 1, facts, (first.after, first.card), merit=1)

    def warning(self, game: MontanaCommentary, at: int, instead: Move) -> Phrase | None:
        wrong, right = game.tried(at, instead)[0], game.effects[at]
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
    teaches = Judgement(in_new_row=12)

    def aims(self, game: MontanaCommentary, start: int) -> Iterator[Aim]:
        position, shifts = game.line.positions[start], game.shifts(start, LONGEST_CHAIN)
        if len(free_rows(position)) > 1:
            yield from self._starting(game, start, shifts)
            yield from self._preparing(game, start, shifts)

    def _starting(self, game: MontanaCommentary, start: int, shifts: list[Effect]) -> Iterator[Aim]:
        position = game.line.positions[start]
        length = 1 + sum(1 for _ in takewhile(lambda shift: not shift.goes_home, shifts))
        if length > len(shifts) or (two := shifts[length - 1]).after or two.leaves_home:
            return
        suit, row, chain = (
            two.card.suit,
            two.space // game.rules.top,
            links(game.line.positions[start], shifts[:length]),
        )
        settled, others = at_home_if(position, suit, row), [s for s in free_suits(position) if s != suit]
        if chain is None or set(_cards(shifts[:length])).intersection(settled):
            return
        most = max(len(at_home_if(position, other, row)) for other in others)
        facts = {"card": two.card, "suit": suit, "row": row + 1, "links": chain}
        if settled and len(settled) >= most:
            words = phrase("plans.row", **facts, settled=settled, tied=len(settled) == most)
            yield from with_follow_ons(game, start, length, words, (two.card, *settled), merit=5)
        elif all(clear_row(position, other) not in (None, row) for other in others):
            taken = [(other, (clear_row(position, other) or 0) + 1) for other in others]
            words = phrase("plans.row_left", **facts, taken=taken)
            yield from with_follow_ons(game, start, length, words, (two.card,), merit=4)

    def _preparing(self, game: MontanaCommentary, start: int, shifts: list[Effect]) -> Iterator[Aim]:
        """A card can go home before its 2 does, if its row is plain to see."""
        position = game.line.positions[start]
        for first in shifts[:1]:
            suit, row = first.card.suit, first.space // game.rules.top
            settled = at_home_if(position, suit, row)
            if first.after in settled and suit in free_suits(position) and clear_row(position, suit) == row:
                facts = phrase("plans.early", card=first.card, suit=suit, row=row + 1, settled=settled)
                yield from with_follow_ons(game, start, 1, facts, (first.card, *settled), merit=0.5)

    def warning(self, game: MontanaCommentary, at: int, instead: Move) -> Phrase | None:
        right = game.effects[at]
        if not isinstance(instead, Shift) or instead.row is None or not right or right.after:
            return None
        position, suit, row = game.line.positions[at], instead.card.suit, instead.row
        pairings = [
            *((other, row) for other in free_suits(position)),
            *((suit, r) for r in free_rows(position)),
        ]
        best = max(pairings, key=lambda pair: len(at_home_if(position, *pair)))
        own, more = at_home_if(position, suit, row), at_home_if(position, *best)
        # The line has to agree, or the note would point to a row that it never uses.
        if len(more) > len(own) and game.line.end.places[best[1] * position.width] == (2, best[0]):
            return phrase(
                "plans.wrong_row", suit=suit, own=own, two=Card(2, best[0]), row=best[1] + 1, settled=more
            )
        return None


class WatchTheKings(MontanaTechnique):
    name, level = "watch-the-kings", Level.HARD
    teaches = Judgement(behind_king=-4, behind_space=6)

    def aims(self, game: MontanaCommentary, start: int) -> Iterator[Aim]:
        position, shifts = game.line.positions[start], game.shifts(start, LONGEST_CHAIN)
        for length, last in enumerate(shifts[:3], 1):
            after, chain = (
                game.line.positions[start + length],
                links(game.line.positions[start], shifts[:length]),
            )
            beside = (last.origin + 1) % position.width and not (
                position.places[last.origin + 1] or after.places[last.origin + 1]
            )
            takes = after.takes(last.origin)
            if (
                chain is None
                or not beside
                or len(takes) != 1
                or takes[0].rank == position.width
                or not last.after
            ):
                continue
            pair = takes[0], Card(takes[0].rank + 1, takes[0].suit)
            if set(pair).intersection(_cards(shifts[:length])):
                continue
            if last.card.rank == position.width:
                facts = phrase("plans.king", card=last.card, after=last.after, links=chain, pair=pair)
                yield from with_follow_ons(game, start, length, facts, (last.card,), merit=1.5)
            elif length == 1 and not last.goes_home:
                facts = phrase("plans.pair", card=last.card, after=last.after, pair=pair)
                yield from with_follow_ons(game, start, 1, facts, (last.card, *pair), merit=-1)

    def warning(self, game: MontanaCommentary, at: int, instead: Move) -> Phrase | None:
        wrong, position = game.tried(at, instead)[0], game.line.positions[at]
        if wrong.after and not wrong.goes_home and (lodger := owner(position, wrong.space - 1)):
            blocked, soon = owner(position, wrong.space), wrong.after in _cards(game.shifts(at, SOON))
            words = phrase(
                "plans.stranded", card=wrong.card, after=wrong.after, owner=lodger, blocked=blocked
            )
            return words if soon else None
        return None


class MakeRoom(MontanaTechnique):
    name, level = "make-room", Level.HARD
    teaches = Judgement(open_home=10)

    def aims(self, game: MontanaCommentary, start: int) -> Iterator[Aim]:
        yield from _clearing(game, start, range(2, 3), merit=2)
        for first in game.shifts(start, 1):
            position = game.line.positions[start]
            known = owner(position, first.origin)
            lodger = known or likely_owner(position, first.origin)
            if lodger and lodger != first.card and first.after and not first.goes_home:
                facts = phrase(
                    "plans.clear",
                    card=first.card,
                    after=first.after,
                    owner=lodger,
                    is_likely=not known,
                    row=first.origin // game.rules.top + 1,
                )
                yield from with_follow_ons(game, start, 1, facts, (first.card, lodger), merit=-1)

    def warning(self, game: MontanaCommentary, at: int, instead: Move) -> Phrase | None:
        wrong, right = game.tried(at, instead)[0], game.effects[at]
        lodger = right and owner(game.line.positions[at], right.origin)
        if right and lodger and right.after == wrong.card and not right.leaves_home:
            return phrase("plans.too_soon", card=wrong.card, follower=right.card, owner=lodger)
        return None


class WorkBackwards(MontanaTechnique):
    name, level = "work-backwards", Level.EXPERT
    teaches = Judgement(looks_ahead=1, in_order=-5)

    def aims(self, game: MontanaCommentary, start: int) -> Iterator[Aim]:
        return _clearing(game, start, range(3, LONGEST_CHAIN + 1), merit=3)


def _clearing(game: MontanaCommentary, start: int, lengths: range, merit: float) -> Iterator[Aim]:
    """Moves whose only purpose is to empty a home, and then the card that belongs there."""
    shifts = game.shifts(start, lengths[-1])
    for length in lengths:
        if length > len(shifts) or any(shift.goes_home for shift in shifts[: length - 1]):
            return
        goal, chain = shifts[length - 1], links(game.line.positions[start], shifts[:length])
        if goal.goes_home and not goal.leaves_home and chain:
            facts = phrase(
                "plans.room",
                card=goal.card,
                after=goal.after,
                row=goal.space // game.rules.top + 1,
                links=chain,
            )
            yield from with_follow_ons(game, start, length, facts, _cards(shifts[:length]), merit=merit)


def _cards(shifts: Sequence[Effect]) -> Cards:
    return tuple(shift.card for shift in shifts)


def _king_before(position: Position, card: Card) -> Card | None:
    left = left_of(position, position.places.index(card))
    return left if left and left.rank == position.width else None


TECHNIQUES = (
    BuildTheRuns(),
    KeepASpaceAlive(),
    EveryCardHasAHome(),
    ChooseTheRow(),
    WatchTheKings(),
    MakeRoom(),
    WorkBackwards(),
)


def pupil(known: int = len(TECHNIQUES)) -> Judgement:
    return together(technique.teaches for technique in TECHNIQUES[:known])
