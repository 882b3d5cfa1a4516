"""The techniques of 13 Pyramid, in teaching order. Each can say why one take is better than another."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardprint.core.cards import Card
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.games.pyramid import lessons, sight
from cardprint.games.pyramid.choices import Choice, any_of, from_pyramid
from cardprint.games.pyramid.diagram import close_up
from cardprint.games.pyramid.rules import TARGET, Draw, Move, Position, PyramidRules, Take
from cardprint.kinds.patience.commentary import Aim, PatienceTechnique
from cardprint.kinds.rule_sheet import Illustration, allowed
from cardprint.page.text import Phrase, phrase
from cardprint.page.voice import Voice

if TYPE_CHECKING:
    from cardprint.games.pyramid.commentary import PyramidCommentary

MOVES_AHEAD = 2  # after the take itself
TELLING_LEAD = 2  # in useful cards of the deck

# The top of a pyramid, the deck, and two takes for the first card drawn: the better one first.
Example = tuple[str, str, str, str]


class PyramidTechnique(PatienceTechnique["PyramidCommentary", Move]):
    # What the pupil learns from it: one thing more to weigh, and how heavily.
    lesson: int
    weight: float
    example: Example

    @abstractmethod
    def reason(self, choice: Choice) -> Phrase | None:
        """What it has to say for the take and against the rival, from the cards in sight."""

    def aims(self, game: "PyramidCommentary", start: int) -> Iterator[Aim]:
        return game.aims_of_choice(self, start)

    def warning(self, game: "PyramidCommentary", at: int, instead: Move) -> Phrase | None:
        for choice in game.choices(at):
            if choice.rival == instead and (reason := game.reasons(choice).get(self)):
                # Where several techniques object, the one that the plan names does the talking.
                speaks = self is max(game.reasons(choice), key=game.standing)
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
        from cardprint.games.pyramid.rule_sheet import late_position

        pyramid, deck, *moves = self.example
        position = rules.apply(late_position(rules, pyramid, deck), Draw())
        take, rival = (
            next(each for each in sight.takes(rules, position) if str(each) == move) for move in moves
        )
        following, _ = max(sight.runs(rules, rules.apply(position, take), MOVES_AHEAD), key=_cleared)
        return Choice(rules, position, take, rival, following)


class UncoverMost(PyramidTechnique):
    name, level, finishes = "uncover-the-most", Level.GENTLE, True
    lesson, weight = lessons.UNCOVERED, 2.5
    example = "4D 2C JH 8S 8D --", "5H 9C 2S JD 5C", "8D+5H", "8S+5H"

    def reason(self, choice: Choice) -> Phrase | None:
        ours, theirs = choice.ours.uncovered, choice.theirs.uncovered
        if len(ours) <= len(theirs):
            return None
        opened = [card for card in sight.opened(choice.position, choice.ours) if card not in theirs]
        kept = [card for card in choice.position.uncovered if card in ours and card not in theirs]
        return phrase(
            "plans.uncover", opened=opened, kept=kept, ours=len(ours), theirs=len(theirs), **choice.facts
        )

    def aims(self, game: "PyramidCommentary", start: int) -> Iterator[Aim]:
        yield from super().aims(game, start)
        yield from game.aims_of_run(start)


class CountDraws(PyramidTechnique):
    name, level = "know-what-to-wait-for", Level.EASY
    lesson, weight = lessons.USEFUL_DRAWS, 14
    example = "9D 4C 8H 8S -- 8D", "5H 9C AS 5C 7D 9H", "8S+5H", "8D+5H"

    def reason(self, choice: Choice) -> Phrase | None:
        rules, ends = choice.rules, (choice.ours, choice.theirs)
        ours, theirs = (sight.useful_draws(rules, end) for end in ends)
        # With another 13 still to take, it is too soon to count.
        if ours < theirs + TELLING_LEAD or any(sight.takes(rules, end) for end in ends):
            return None
        ready, rival_ready = (sight.wanted(rules, end).keys() for end in ends)
        return phrase(
            "plans.chances",
            ready=any_of(ready),
            rival_ready=any_of(rival_ready),
            gained=any_of(ready - rival_ready),
            gains=len(ready - rival_ready),
            ours=ours,
            theirs=theirs,
            deck=len(choice.position.deck),
            **choice.facts,
        )

    def aims(self, game: "PyramidCommentary", start: int) -> Iterator[Aim]:
        yield from super().aims(game, start)
        yield from game.aims_of_wait(start)


class HighCardsFirst(PyramidTechnique):
    name, level = "high-cards-first", Level.MEDIUM
    lesson, weight = lessons.HIGH_CARDS, 2.5
    example = "5D 6C 4H QS 7C 5S", "AH 9C 8S 7D 6H 8C", "QS+AH", "7C+5S+AH"

    def applies(self, rules: HouseRules) -> bool:
        """With pairs alone, every card has just one kind of partner."""
        return rules["sums"] != "pairs"

    def reason(self, choice: Choice) -> Phrase | None:
        ours, theirs = (
            [
                card
                for card in from_pyramid(choice.position, take)
                if lessons.LOWEST_HIGH <= card.rank < TARGET
            ]
            for take in (choice.take, choice.rival)
        )
        if not ours or theirs or choice.rules.pairs_only:
            return None
        return phrase("plans.high", card=ours[0], partner=TARGET - ours[0].rank, **choice.facts)


class CountPartners(PyramidTechnique):
    name, level = "count-the-partners", Level.HARD
    lesson, weight = lessons.UNPARTNERED, 1.6
    example = "3C 4D JH 6C TS 5D 9S -- -- 9H", "4H 6S 2S JD 8H", "9S+4H", "9H+4H"

    def reason(self, choice: Choice) -> Phrase | None:
        rules, theirs = choice.rules, choice.theirs
        ours, stranded = (self._stranded(rules, end) for end in (choice.ours, theirs))
        # A card that is swapped for another of its rank is no gain.
        helped = [
            card
            for card in stranded
            if card not in ours
            and sum(c.rank == card.rank for c in ours) < sum(c.rank == card.rank for c in stranded)
        ]
        left = sight.unseen(choice.position)

        def in_deck(card: Card) -> int:
            return left[TARGET - card.rank]

        if not helped or min(map(in_deck, helped)) > min(
            (in_deck(card) for card in ours if card not in stranded), default=TARGET
        ):
            return None
        card = min(helped, key=in_deck)
        stays, trapped, place = (
            card in choice.ours.standing,
            sight.partners(theirs, card),
            theirs.places.index,
        )
        return phrase(
            "plans.partner",
            card=card,
            partner=TARGET - card.rank,
            kept=sight.free_partners(rules, choice.ours, card) if stays else (),
            spent=sight.free_partners(rules, choice.position, card),
            beneath=[other for other in trapped if place(other) < place(card)],
            above=[other for other in trapped if place(other) > place(card)],
            in_deck=in_deck(card),
            **choice.facts,
        )

    @staticmethod
    def _stranded(rules: PyramidRules, position: Position) -> list[Card]:
        return [card for card in sight.needy(position) if not sight.free_partners(rules, position, card)]


class LookAhead(PyramidTechnique):
    name, level = "look-ahead", Level.EXPERT
    lesson, weight = lessons.FORESIGHT, 0.8
    example = "4D 9C JH 8C 3S TH 6S -- 5H 6D", "7H 4C 2S 7D 5C", "7H+6S", "7H+6D"

    def reason(self, choice: Choice) -> Phrase | None:
        rules, end = choice.rules, choice.ours
        for take in choice.following:
            end = rules.apply(end, take)
        others = list(sight.runs(rules, choice.theirs, MOVES_AHEAD))
        following = [take.highest_first for take in choice.following]
        other, other_end = max(others, key=_cleared)
        if len(choice.following) > len(other) and len(end.standing) < len(other_end.standing):
            return phrase("plans.chain", following=following, theirs=len(other), **choice.facts)
        # Where drawing is free, or the 13 is a covered pair, nothing is forced.
        forced = rules.legal_moves(choice.theirs)
        fewest = max(len(each.uncovered) for _, each in others)
        if (
            other
            and forced == [other[0]]
            and other[0] not in choice.following
            and fewest < len(end.uncovered)
        ):
            facts = {"following": following, "ours": len(end.uncovered), "theirs": fewest}
            return phrase("plans.forced", forced=other[0].highest_first, **facts, **choice.facts)
        return None


def _cleared(run: tuple[tuple[Take, ...], Position]) -> tuple[int, int]:
    return len(run[0]), -len(run[1].standing)


TECHNIQUES = (UncoverMost(), CountDraws(), HighCardsFirst(), CountPartners(), LookAhead())
