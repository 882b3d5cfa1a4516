"""The techniques of 13 Pyramid, in teaching order. Each can say why one take is better than another."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import TYPE_CHECKING

from cardprint.core.cards import Card, read_cards
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.games.pyramid import sight
from cardprint.games.pyramid.diagram import close_up
from cardprint.games.pyramid.rule_sheet import late_position
from cardprint.games.pyramid.rules import TARGET, Draw, Move, Position, PyramidRules, Take
from cardprint.games.pyramid.sight import from_pyramid
from cardprint.kinds.patience.commentary import MOST_MOVES, Aim, PatienceTechnique
from cardprint.kinds.rule_sheet import Illustration, allowed
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, phrase

if TYPE_CHECKING:
    from cardprint.games.pyramid.commentary import PyramidCommentary

MOVES_AHEAD = 2  # after the take itself
TELLING_LEAD = 2  # in useful cards of the deck
# Merits. A choice takes in the draws after it only where it would otherwise stand alone.
TELLING_CHOICE, EACH_RUNG, WAIT_AFTER_CHOICE = 2, 0.1, -4

# The top of a pyramid, the deck, and two takes for the first card drawn: the better one first.
Example = tuple[str, str, str, str]


@dataclass(frozen=True)
class Choice:
    """Two ways to make 13. `following` are the 13s that are meant to come next, with no draw between."""

    rules: PyramidRules
    position: Position
    take: Take
    rival: Take
    following: tuple[Move, ...]

    @cached_property
    def ours(self) -> Position:
        return self.rules.apply(self.position, self.take)

    @cached_property
    def theirs(self) -> Position:
        return self.rules.apply(self.position, self.rival)

    def can_follow_rival(self, card: Card) -> bool:
        """Whether the card could go just after the rival anyway, so that it is no reason against that."""
        runs = sight.runs(self.rules, self.theirs, MOVES_AHEAD)
        return any(card not in end.standing for _, end in runs)

    @cached_property
    def end(self) -> Position:
        return reduce(self.rules.apply, self.following, self.ours)

    @property
    def facts(self) -> dict[str, object]:
        """What every reason for a choice is told."""
        take, rival = (from_pyramid(self.position, each) for each in (self.take, self.rival))
        candidates = [card for card in self.position.standing if card in take + rival]
        return {"take": take, "rival": rival, "drawn": self.position.drawn, "candidates": candidates}


class PyramidTechnique(PatienceTechnique["PyramidCommentary", Move]):
    weight: float  # how heavily the pupil weighs what `kernels.pupil` measures under this technique's name
    example: Example

    @abstractmethod
    def reason(self, choice: Choice) -> Phrase | None:
        """What the technique says for the take and against the rival, from the cards in sight."""

    def aims(self, game: "PyramidCommentary", start: int) -> Iterator[Aim]:
        for choice in game.choices(start):
            if reason := game.reasons(choice).get(self):
                telling = game.odds(choice).much_safer + game.loses(start, choice.rival)
                merit = TELLING_CHOICE * telling + EACH_RUNG * game.precedence(self)
                for end, then in _continuations(game, start):
                    if self.is_belied(reason, game, end):
                        break
                    facts = Phrase(reason.name, {**reason.facts, "then": then})
                    yield Aim(end, facts, choice.take.highest_first, merit + WAIT_AFTER_CHOICE * bool(then))

    def is_belied(self, reason: Phrase, game: "PyramidCommentary", end: int) -> bool:
        """Whether a plan that ran on to `end` would go against its own heading."""
        return False

    def warning(self, game: "PyramidCommentary", at: int, instead: Move) -> Phrase | None:
        for choice in game.choices(at):
            if choice.rival == instead and (reason := game.reasons(choice).get(self)):
                # Where several techniques object, the one that the plan names does the talking.
                speaks = self is max(game.reasons(choice), key=game.precedence)
                return Phrase(f"{reason.name}_warning", reason.facts) if speaks else None
        return None

    def illustration(self, rules: HouseRules, say: Voice) -> Illustration:
        choice = self.pictured_choice(PyramidRules(rules))
        picture = close_up(choice.position, choice.take.highest_first, say("techniques.drawn_label"))
        reason = self.reason(choice)
        assert reason, "Each example shows its technique under every house rule."
        caption = phrase("techniques.caption", why=Phrase(f"{reason.name}_why", reason.facts), **choice.facts)
        return allowed(choice.rules, choice.position, choice.take, picture, caption)

    def pictured_choice(self, rules: PyramidRules) -> Choice:
        pyramid, deck, *takes = self.example
        position = rules.apply(late_position(rules, pyramid, deck), Draw())
        take, rival = (Take(frozenset(read_cards(cards))) for cards in takes)
        following, _ = max(sight.runs(rules, rules.apply(position, take), MOVES_AHEAD), key=_cleared)
        return Choice(rules, position, take, rival, following)


class UncoverMost(PyramidTechnique):
    name, level, finishes = "uncover-the-most", Level.GENTLE, True
    weight = 2.5
    example = "4D 2C JH 8S 8D --", "5H 9C 2S JD 5C", "8D 5H", "8S 5H"

    def reason(self, choice: Choice) -> Phrase | None:
        ours, theirs = choice.ours.uncovered, choice.theirs.uncovered
        if len(ours) <= len(theirs):
            return None
        kept = [card for card in ours if card in choice.rival.cards]
        opened = [card for card in ours if card not in (*theirs, *kept)]
        return phrase(
            "plans.uncover", opened=opened, kept=kept, ours=len(ours), theirs=len(theirs), **choice.facts
        )

    def aims(self, game: "PyramidCommentary", start: int) -> Iterator[Aim]:
        """Aims for choices, and for 13s that leave nothing to decide, or nothing that matters much."""
        yield from super().aims(game, start)
        drawn, move = game.line.positions[start].drawn, game.line.moves[start]
        if not (game.is_plain(start) or game.is_even(start)):
            return
        for end, then in _continuations(game, start):
            run = range(start, min(end, game.end_of_run(start)))
            facts = self._run_facts(game, run) | {"then": then}
            if choices := game.choices(start):
                even = Phrase("plans.even", facts | choices[0].facts)
                yield Aim(end, even, move.highest_first, -1, forced=True)  # No technique decides it.
            else:
                only = all(len(game.takes(at)) == 1 for at in run)
                words = phrase("plans.run", only=only, drawn=drawn, **facts)
                yield Aim(end, words, move.highest_first, forced=not (facts["links"] or facts["pair"]))

    @staticmethod
    def _run_facts(game: "PyramidCommentary", run: range) -> dict[str, object]:
        positions, moves = game.line.positions, game.line.moves
        takes = [from_pyramid(positions[at], moves[at]) for at in run]
        pairs = (cards for at, cards in zip(run, takes, strict=True) if positions[at].covering(cards[-1]))
        return {
            "takes": takes,
            "cleared": [card for cards in takes for card in cards],
            "links": [card for cards in takes[1:] for card in cards if positions[run.start].covering(card)],
            "opened": sight.opened(positions[run.start], positions[run.stop]),
            "pair": next(pairs, None),
        }


class CountDraws(PyramidTechnique):
    name, level = "know-what-to-wait-for", Level.EASY
    weight = 14
    example = "9D 4C 8H 8S -- 8D", "5H 9C AS 5C 7D 9H", "8S 5H", "8D 5H"

    def reason(self, choice: Choice) -> Phrase | None:
        rules, ends = choice.rules, (choice.ours, choice.theirs)
        ours, theirs = (sight.useful_draws(rules, end) for end in ends)
        # With another 13 still to take, it is too soon to count.
        if ours < theirs + TELLING_LEAD or any(sight.takes(rules, end) for end in ends):
            return None
        ready, rival_ready = (sight.wanted(rules, end).keys() for end in ends)
        return phrase(
            "plans.chances",
            ready=_any_of(ready),
            rival_ready=_any_of(rival_ready),
            gained=_any_of(ready - rival_ready),
            gains=len(ready - rival_ready),
            ours=ours,
            theirs=theirs,
            deck=len(choice.position.deck),
            **choice.facts,
        )

    def aims(self, game: "PyramidCommentary", start: int) -> Iterator[Aim]:
        """Aims for choices and for waits. A wait is one plan, since nothing changes until it ends."""
        yield from super().aims(game, start)
        if end := game.end_of_wait(start):
            position = game.line.positions[start]
            yield Aim(end, Phrase("plans.wait", _wait_facts(game.rules, position)), position.uncovered)


class HighCardsFirst(PyramidTechnique):
    name, level = "high-cards-first", Level.MEDIUM
    weight = 0.6  # for each card that a high card holds up
    example = "5D 6C 4H 7C QS 5S", "AH 9C 8S 7D 6H 8C", "QS AH", "7C 5S AH"

    def applies(self, rules: HouseRules) -> bool:
        """With pairs alone, every card has just one kind of partner."""
        return rules["sums"] != "pairs"

    def reason(self, choice: Choice) -> Phrase | None:
        card, holds = sight.blocker(choice.position, choice.take)
        other, fewer = sight.blocker(choice.position, choice.rival)
        if not card or holds <= fewer or choice.rules.pairs_only or choice.can_follow_rival(card):
            return None
        facts = {"card": card, "partner": TARGET - card.rank, "holds": holds, **choice.facts}
        if other:
            return phrase("plans.blocker", other=other, fewer=fewer, **facts)
        return phrase("plans.high", **facts)


class CountPartners(PyramidTechnique):
    name, level = "count-the-partners", Level.HARD
    weight = 1.6
    example = "3C 4D JH 6C TS 5D 9S -- -- 9H", "4H 6S 2S JD 8H", "9S 4H", "9H 4H"

    def reason(self, choice: Choice) -> Phrase | None:
        rules, theirs = choice.rules, choice.theirs
        ours, stranded = (self._stranded(rules, end) for end in (choice.ours, theirs))
        # A card that is swapped for another of its rank is no gain.
        helped = [
            card
            for card in stranded
            if card not in (*ours, *self._stranded(rules, choice.end))
            and not choice.can_follow_rival(card)
            and sum(c.rank == card.rank for c in ours) < sum(c.rank == card.rank for c in stranded)
        ]
        left = sight.unseen(choice.position)
        in_deck = {card: left[TARGET - card.rank] for card in (*ours, *stranded)}
        card = min(helped, key=in_deck.__getitem__, default=None)
        if not card or any(in_deck[other] < in_deck[card] for other in ours if other not in stranded):
            return None
        return phrase(
            "plans.partner",
            card=card,
            partner=TARGET - card.rank,
            kept=sight.free_partners(rules, choice.ours, card) if card in choice.ours.standing else (),
            spent=sight.free_partners(rules, choice.position, card),
            **sight.partners_by_side(theirs, card),
            in_deck=in_deck[card],
            smaller=sight.has_smaller_cards(rules, theirs, card, left),
            **choice.facts,
        )

    def is_belied(self, reason: Phrase, game: "PyramidCommentary", end: int) -> bool:
        return reason.facts["card"] in self._stranded(game.rules, game.line.positions[end])

    @staticmethod
    def _stranded(rules: PyramidRules, position: Position) -> list[Card]:
        return [card for card in sight.needy(position) if not sight.free_partners(rules, position, card)]


class LookAhead(PyramidTechnique):
    name, level = "look-ahead", Level.EXPERT
    weight = 0.8
    example = "4D 9C JH 8C 3S TH 6S -- 5H 6D", "7H 4C 2S 7D 5C", "7H 6S", "7H 6D"

    def reason(self, choice: Choice) -> Phrase | None:
        rules, end = choice.rules, choice.end
        others = list(sight.runs(rules, choice.theirs, MOVES_AHEAD))
        following = [take.highest_first for take in choice.following]
        other, other_end = max(others, key=_cleared)
        anyway = {take for run, _ in others for take in run}
        gained = [take.highest_first for take in choice.following if take not in anyway]
        longer = len(following) > len(other) and len(end.standing) < len(other_end.standing)
        if longer and gained and end.deck:
            facts = {"following": following, "gained": gained[0], "theirs": len(other)}
            return phrase("plans.chain", **facts, **choice.facts)
        # Where drawing is free, or the 13 is a covered pair, nothing is forced.
        forced = other and rules.legal_moves(choice.theirs) == [other[0]]
        fewest = max(len(each.uncovered) for _, each in others)
        if forced and other[0] not in choice.following and fewest < len(end.uncovered):
            facts = {"following": following, "ours": len(end.uncovered), "theirs": fewest}
            return phrase("plans.forced", forced=other[0].highest_first, **facts, **choice.facts)
        return None


def _continuations(game: "PyramidCommentary", start: int) -> Iterator[tuple[int, Phrase | None]]:
    """Where a plan that opens with this take can end, and the wait that it then includes."""
    stop = game.end_of_run(start)
    for end in range(start + 1, stop + 1):
        yield end, None
    if (waited := game.end_of_wait(stop)) and waited - start <= MOST_MOVES:
        yield waited, Phrase("plans.then", _wait_facts(game.rules, game.line.positions[stop]))


def _wait_facts(rules: PyramidRules, position: Position) -> dict[str, object]:
    wanted, left = sight.wanted(rules, position), sight.unseen(position)
    return {
        "wanted": list(wanted.items()),
        "partners": [[card for card in position.uncovered if card.rank + rank == TARGET] for rank in wanted],
        "useful": sight.useful_draws(rules, position),
        "deck": len(position.deck),
        "uncovered": position.uncovered,
        "any_of": _any_of(wanted),
        "run_out": _any_of({TARGET - card.rank for card in position.uncovered} - {0, *left}),
    }


def _any_of(ranks: Iterable[int]) -> Phrase | None:
    values = sorted(ranks)
    return phrase("plans.any_of", values=values) if values else None


def _cleared(run: tuple[tuple[Take, ...], Position]) -> tuple[int, int]:
    return len(run[0]), -len(run[1].standing)


TECHNIQUES = (UncoverMost(), CountDraws(), HighCardsFirst(), CountPartners(), LookAhead())
