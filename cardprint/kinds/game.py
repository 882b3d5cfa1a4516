"""What every game provides, and what follows from that: its codes and the checking of its records."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, Protocol, runtime_checkable

from cardprint.core.codes import DealCode
from cardprint.core.errors import CardprintError, FalseClaimError, choose, either, quoted
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules, Option, departures, option_name, rules_in_force
from cardprint.core.records import Record
from cardprint.core.rules import Line, Move, Position, Rules, replay
from cardprint.kinds.dealing_slip import DealingSlip
from cardprint.kinds.rule_sheet import Illustrations, RuleCard, RuleSheet
from cardprint.kinds.technique import Question, Technique
from cardprint.page.art.emblems import Emblem
from cardprint.page.document import Block, Voice

if TYPE_CHECKING:
    from cardprint.kinds.puzzle import Puzzle


@dataclass(frozen=True)
class Sheet:
    """Blocks that begin a new page, under a masthead. `title` names the template block for that."""

    title: str
    blocks: Sequence[Block]
    size: float = 13


@runtime_checkable
class HasSheets(Protocol):
    def sheets(self, record: Record, say: Voice) -> Mapping[str, Sequence[Sheet]]:
        """A deal's sheets, by the file that they go in: deals, hints and solutions."""


# Every game's recipe 0 is a plain shuffle, with no promise attached.
PLAIN_SHUFFLE = 0
# In a code, setting 0 is the number of players, and the options follow in the order of `Game.options`.
PLAYERS_SETTING = 0
DEALT_FIELDS = ("deck", "reshuffles", "hands", "stock", "leader", "hearts_broken")
ANY = "any"


class Game(ABC, Generic[Position, Move]):
    """Codes hold `number`, `usual_players`, the order of `options` and their defaults: these never change."""

    name: str
    number: int
    summary: str
    emblem: Emblem
    rule_sheet: RuleSheet
    options: Sequence[Option]
    recipes: Container[int]
    aliases: Sequence[str] = ()
    shares_words_with: Sequence[str] = ()  # where to look for a template block that it lacks
    players: range = range(1, 2)
    usual_players: int = 1
    puzzle: "Puzzle[Any, Any] | None" = None
    has_levels: bool = True
    pencil_alone: bool = False  # its deal sheet can be played with no cards
    deck_each: bool = False  # every player at a table needs a deck
    techniques: Sequence[Technique] = ()  # in teaching order
    successors: Mapping[str, str] = MappingProxyType({})  # the nearest technique to each that was dropped

    @abstractmethod
    def engine(self, rules: HouseRules) -> Rules[Position, Move]: ...

    @abstractmethod
    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        """A record of the cards alone. This is frozen: no search and no model player has a say in it."""

    @abstractmethod
    def study(self, code: DealCode) -> Record:
        """The code's cards, with everything that gets printed about them."""

    @abstractmethod
    def select(self, level: Level | None, rules: HouseRules, players: int, numbers: Iterable[int]) -> Record:
        """The first deal of this level among the numbers, studied. No level asks for a plain shuffle."""

    @abstractmethod
    def check_claims(self, record: Record) -> str:
        """Say what was confirmed, or raise FalseClaimError."""

    def illustrations(self, rules: HouseRules, say: Voice) -> Illustrations:
        return self.rule_sheet.illustrations(self.engine(rules), say)

    def rule_card(self, rules: HouseRules, say: Voice) -> RuleCard:
        return self.rule_sheet.rule_card(self.engine(rules), say)

    def house_rules(self, chosen: HouseRules) -> HouseRules:
        return rules_in_force(self.options, chosen, self.name)

    def chosen_rules(self, chosen: HouseRules) -> HouseRules:
        """Just the options that were chosen, checked and spelt as the game spells them."""
        named = {option_name(typed).removeprefix(f"{self.name}.") for typed in chosen}
        return {name: value for name, value in self.house_rules(chosen).items() if name in named}

    def read_level(self, typed: str | None) -> Level | None:
        word = Level.EASY if typed is None else choose(typed, [*Level, ANY], "level")
        return None if word == ANY else Level(word)

    def reaches(self, level: Level, rules: HouseRules) -> bool:
        """Whether deals of this level turn up under these house rules."""
        return True

    def questions(
        self, technique: Technique, rules: HouseRules, numbers: Iterable[int], say: Voice
    ) -> Iterator[Question]:
        """Practice for a course, where there are no puzzles on this technique. Each is about other cards."""
        yield from ()

    def slips(self, record: Record) -> Sequence[DealingSlip]:
        """A dealing slip for each pack, if any card is hidden."""
        return ()

    def table_sizes(self, rules: HouseRules) -> range:
        """How many can play under these house rules."""
        return self.players

    def minutes(self, rules: HouseRules) -> int:
        """The time to allow for playing one deal, in planning a meeting."""
        return 10

    def setup_minutes(self, rules: HouseRules) -> int:
        """The time to allow for setting up a printed deal: usually to sort a deck, and stack it by a slip."""
        return 20

    def hands_a_game(self, rules: HouseRules) -> int:
        """The number of deals to allow for a whole game."""
        return 1

    def teams(self, rules: HouseRules, players: int) -> Sequence[Sequence[int]]:
        """The seats that win or lose together."""
        return [(seat,) for seat in range(players)]

    def technique_named(self, typed: str) -> Technique:
        by_name = {technique.name: technique for technique in self.techniques}
        if (name := "-".join(typed.lower().replace("_", " ").split())) in self.successors:
            logging.getLogger("cardprint").warning(
                f"{name} is no longer taught, so you have the nearest technique: {self.successors[name]}."
            )
            name = self.successors[name]
        if name not in by_name:
            raise CardprintError(
                f"{self.name} has no technique called {quoted(typed)}. Choose {either(by_name)}.",
                parameter="technique",
                suggestion=next(iter(get_close_matches(name, by_name)), None),
            )
        return by_name[name]

    def seats(self, players: int | None, rules: HouseRules) -> int:
        if players in self.players and players not in (sizes := self.table_sizes(rules)):
            raise CardprintError(
                f"With partners there are {either(sizes)} players, not {players}.", parameter="players"
            )
        if players is None or players in self.players:
            return players or self.usual_players
        fewest, most = self.players[0], self.players[-1]
        allowed = "1 player" if most == 1 else f"{fewest} to {most} players"
        raise CardprintError(f"{self.name} is for {allowed}, not {players}.", parameter="players")

    def start(self, record: Record) -> Position:
        return self.engine(record.rules).start(record)

    def line(self, record: Record) -> Line[Position, Move]:
        rules = self.engine(record.rules)
        return replay(rules, rules.start(record), record.moves or ())

    def code(self, recipe: int, number: int, rules: HouseRules, players: int = 1) -> DealCode:
        changed = departures(self.options, rules)
        settings = [(PLAYERS_SETTING, players)] if players != self.usual_players else []
        for setting, option in enumerate(self.options, 1):
            if option.name in changed:
                settings.append((setting, option.values.index(changed[option.name])))
        return DealCode(self.number, recipe, number, tuple(settings))

    def dealt(self, code: DealCode) -> Record:
        """The cards that a code names."""
        settings = dict(code.settings)
        players = settings.get(PLAYERS_SETTING, self.usual_players)
        chosen = {
            option.name: option.values[settings[setting]]
            for setting, option in enumerate(self.options, 1)
            if 0 <= settings.get(setting, -1) < len(option.values)
        }
        rules = self.house_rules(chosen)
        known = code.recipe in self.recipes and players in self.players
        if not known or self.code(code.recipe, code.number, rules, players) != code:
            raise unknown_code(code)
        return replace(self.cards(code.recipe, code.number, rules, players), code=str(code))

    def check_code(self, record: Record, code: DealCode) -> None:
        if code.game != self.number:
            raise FalseClaimError(f"The code {code} is not a code for {self.name}.")
        dealt = self.dealt(code)
        for field in ("rules", *DEALT_FIELDS):
            if getattr(record, field) not in (None, getattr(dealt, field)):
                raise FalseClaimError(f"The record's \"{field}\" and its code, {code}, don't match.")


def unknown_code(code: DealCode) -> CardprintError:
    return CardprintError(
        f"The code {code} is mistyped, or comes from a newer cardprint. Check it, or upgrade."
    )
