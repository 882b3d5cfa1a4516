"""Solitaire's techniques, in teaching order."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from cardprint.core.cards import KING, QUEEN
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.games.solitaire import aims, sight, skills
from cardprint.games.solitaire.errands import Errand
from cardprint.games.solitaire.excerpts import Excerpt
from cardprint.games.solitaire.rules import Move, Position, SolitaireRules
from cardprint.games.solitaire.sight import Play, buried, depth, ends, heir
from cardprint.kinds.patience.commentary import Aim, PatienceTechnique
from cardprint.kinds.rule_sheet import Illustration
from cardprint.kinds.tableau import fits_on
from cardprint.page.text import Phrase, phrase
from cardprint.page.voice import Voice

if TYPE_CHECKING:
    from cardprint.games.solitaire.commentary import SolitaireCommentary

# Merits: a technique that the reader has yet to meet is named only where no other will do. The level's own
# is named wherever it can be.
NOT_LEARNT, NEWEST = -1.5, 3


class SolitaireTechnique(PatienceTechnique["SolitaireCommentary", Move]):
    skill: int  # what the pupil learns from it
    excerpt: Excerpt

    def illustration(self, rules: HouseRules, say: Voice) -> Illustration:
        return self.excerpt.illustration(SolitaireRules(rules), say, self._words("example").name)

    def aims(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        if game.is_mid_turn(start):
            return
        learnt = game.pupil.skills
        newest = self.level is not Level.GENTLE and learnt < 2 * self.skill
        merit = NEWEST * newest if learnt & self.skill else NOT_LEARNT
        for aim in self.recognise(game, start):
            yield Aim(aim.end, aim.facts, aim.marked, aim.merit + merit)
            # An Ace or a 2 that comes to light goes up without a word.
            for end, play in enumerate(game.plays[aim.end : aim.end + 2], aim.end + 1):
                if not play or not play.is_routine:
                    break
                yield replace(aim, end=end, merit=aim.merit + merit + aims.EACH_ASIDE)

    def warning(self, game: "SolitaireCommentary", at: int, instead: Move) -> Phrase | None:
        position, played = game.line.positions[at], game.plays[at]
        mistake = sight.play_of(position, instead)
        return self.objection(position, mistake, played) if mistake else None

    @abstractmethod
    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterable[Aim]: ...

    def objection(self, position: Position, mistake: Play, played: Play | None) -> Phrase | None:
        """`played` is the line's own move, or none if it turns the stock."""
        return None


def _among_errands(
    game: "SolitaireCommentary", start: int, *readings: Callable[[Position, Errand], Aim | None]
) -> Iterator[Aim]:
    return (aim for reading in readings for aim in game.read(start, reading))


def _is_idle(position: Position, play: Play) -> bool:
    """Is it laid from the waste with no stack waiting for it?"""
    return play.is_laid and bool(buried(position)) and not heir(position, play.card)


class TurnUpFirst(SolitaireTechnique):
    name, level, skill = "turn-up-first", Level.GENTLE, skills.DIGS
    excerpt = Excerpt(("2C/7D", "8S", "3C 4C 5C 6C/7H"), "7H>2", named="7H 8S 7D")

    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        yield from aims.dig(game, start)
        yield from _among_errands(game, start, aims.send_up)

    def objection(self, position: Position, mistake: Play, played: Play | None) -> Phrase | None:
        if not played or played.hidden <= mistake.hidden or not played.onto:
            return None
        if sum(fits_on(played.card, end) for end in ends(position)) > 1:
            return None
        if mistake.onto != played.onto and not (mistake.up and mistake.card == played.onto):
            return None
        return phrase(
            "plans.takes_place",
            card=played.card,
            hidden=depth(played.hidden),
            fewer=sight.number(mistake.hidden),
        )


class MakeAPlace(SolitaireTechnique):
    name, level, skill = "make-a-place", Level.GENTLE, skills.MAKES_PLACES
    excerpt = Excerpt(("8S", "2D 3D 4D 5D 9D/6C"), "7H>1", named="7H 8S 6C", waste="7H")

    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        yield from _among_errands(game, start, aims.find_place, aims.uncover_place, aims.build_on, aims.stir)
        yield from aims.search_stock(game, start)

    def objection(self, position: Position, mistake: Play, played: Play | None) -> Phrase | None:
        if not (played and played.is_laid and mistake.up and mistake.card == played.card):
            return None
        card = heir(position, played.card)
        return card and phrase("plans.wastes_place", card=card, hidden=depth(buried(position)[card]))


class PlayUpWhenSafe(SolitaireTechnique):
    name, level, skill = "play-up-when-safe", Level.GENTLE, skills.KEEPS_DOWN
    finishes = True
    excerpt = Excerpt(("6S 5H", "9C 9D JD/3C"), "4S>1", named="5H 4S 3C", waste="4S", up=(0, 0, 4, 0))

    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        return _among_errands(game, start, aims.play_safe)

    def objection(self, position: Position, mistake: Play, played: Play | None) -> Phrase | None:
        # Those that already lie on a card, or on the bare table, are in no need.
        settled = sight.in_sight(position).difference(buried(position), position.waste)
        needy = [card for card in sight.lodgers(position, mistake.card) if card not in settled]
        if not mistake.up or mistake.safe or mistake.hidden or not needy:
            return None
        if played and played.up and (played.card == mistake.card or played.safe):
            return None
        return phrase("plans.too_soon", card=mistake.card, lodgers=needy)


class LeaveLowCards(SolitaireTechnique):
    name, level, skill = "leave-low-cards", Level.EASY, skills.LEAVES_LOW
    excerpt = Excerpt(("2C 9D/4S", "JD 6D 7C/9H"), "draw", named="3H 4S", waste="3H")

    def applies(self, rules: HouseRules) -> bool:
        return rules["passes"] not in (1, 2)

    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        position = game.line.positions[start]
        for aim in _among_errands(game, start, aims.find_place, aims.build_on, aims.play_safe, aims.send_up):
            for at, end in game.low_cards_left.items():
                if start <= at < aim.end and end in ends(position):
                    words = {part: aim.words(part) for part in ("aim", "why", "look")}
                    card = position.waste[-1] if at == start else None
                    facts = phrase("plans.leave", card=card, end=end, low=sight.fitting_on(end), **words)
                    yield replace(aim, facts=facts, marked=(*aim.marked, end))

    def objection(self, position: Position, mistake: Play, played: Play | None) -> Phrase | None:
        if played or not _is_idle(position, mistake) or not sight.is_low(mistake.card):
            return None
        return phrase("plans.blocks", card=mistake.card, onto=mistake.onto)


class RoomForAKing(SolitaireTechnique):
    name, level, skill = "room-for-a-king", Level.MEDIUM, skills.MINDS_KINGS
    excerpt = Excerpt(
        ("7H", "2D/8S", "3C 4C 5C 9D/KS"), "7H>2", named="7H 8S KS", unpictured=("JC", "JS", "4H", "4D")
    )

    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        yield from _among_errands(game, start, aims.empty_column)
        yield from (aim for aim in game.read(start, aims.find_place) if aim.marked[0].rank == QUEEN)

    def objection(self, position: Position, mistake: Play, played: Play | None) -> Phrase | None:
        if played and (played.card == mistake.card or played.hidden or played.up):
            return None
        kings = [card for card in (*buried(position), *position.waste[-1:]) if card.rank == KING]
        if mistake.empties and mistake.onto and not kings:
            return phrase("plans.no_king", onto=mistake.onto)
        queen = next((card for card in buried(position) if card.rank == QUEEN), None)
        if queen and mistake.card.rank == KING and _is_idle(position, mistake):
            last_room = sum(not column.shown for column in position.columns) == 1
            return (
                phrase("plans.wrong_king", queen=queen, wanted=sight.place_for(queen)) if last_room else None
            )
        return None


class SplitAStack(SolitaireTechnique):
    name, level, skill = "split-a-stack", Level.HARD, skills.SPLITS
    excerpt = Excerpt(("9C JD 7S/5D 4C", "6S 5H"), "4C>2", named="4C 5H 5D", up=(0, 4, 0, 0))

    def applies(self, rules: HouseRules) -> bool:
        return bool(rules["split-stacks"])

    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        return aims.split(game, start)


class BuildABridge(SolitaireTechnique):
    name, level, skill = "build-a-bridge", Level.EXPERT, skills.BRIDGES
    excerpt = Excerpt(("9H", "2D 3D 4D JS/6C"), "8S>1", named="8S 9H 6C", waste="8S")

    def applies(self, rules: HouseRules) -> bool:
        return rules["passes"] != 1

    def recognise(self, game: "SolitaireCommentary", start: int) -> Iterator[Aim]:
        position = game.line.positions[start]
        for errand in game.errands(start):
            known = [link.card for link in errand.links[1:] if link.card in game.seen[start]]
            if known and (aim := aims.find_place(position, errand)):
                yield replace(aim, facts=Phrase("plans.bridge", {**aim.facts.facts, "known": known}))

    def objection(self, position: Position, mistake: Play, played: Play | None) -> Phrase | None:
        card = mistake.card
        twin = next((end for end in ends(position) if end.rank == card.rank), None)
        if played or not twin or twin.suit.is_red != card.suit.is_red or not _is_idle(position, mistake):
            return None
        return phrase("plans.doubles", twin=twin, wanted=sight.fitting_on(card))


TECHNIQUES = (
    TurnUpFirst(),
    MakeAPlace(),
    PlayUpWhenSafe(),
    LeaveLowCards(),
    RoomForAKing(),
    SplitAStack(),
    BuildABridge(),
)


def skills_of(known: int) -> int:
    """What the pupil has learnt from the first so many."""
    return sum(technique.skill for technique in TECHNIQUES[:known])
