"""A club's standing choices, and its programme for the term."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from cardprint.core.levels import Level
from cardprint.core.options import HouseRules, option_name
from cardprint.games import game_named, games_named
from cardprint.page.style import Style

CLUB_FILE, TEMPLATE_FOLDER = "club.toml", "club-templates"
MINUTES, HOUR = range(30, 181), 60


def templates_in(folder: Path) -> Path | None:
    return folder / TEMPLATE_FOLDER if (folder / TEMPLATE_FOLDER).is_dir() else None


@dataclass(frozen=True)
class Slot:
    """One deal or puzzle of the programme. No two of a kind have the same `day`, so none can repeat."""

    game: str
    is_puzzle: bool
    level: Level | None
    players: int
    day: datetime.date
    technique: str | None = None  # that a puzzle practises
    names_level: bool = field(default=True, repr=False)  # or else it follows from the week's number


@dataclass(frozen=True)
class Contest:
    """A meeting's club night: rounds at changing tables, with `hands` to a game and `deals` of them set."""

    game: str
    rounds: int
    hands: int | None
    deals: int


@dataclass(frozen=True)
class Meeting:
    """`rule_sheets` names the games whose rules are handed out whether or not they are new."""

    week: int
    date: datetime.date
    slots: tuple[Slot, ...]
    lessons: tuple[tuple[str, str], ...] = ()  # each a game and one of its techniques
    rule_sheets: tuple[str, ...] = ()
    contest: Contest | None = None
    own_rules: Mapping[str, HouseRules] = field(default_factory=dict, hash=False)  # by game, for this week
    shuffled: tuple[str, ...] = ()  # the table games that are played with no set deal

    @property
    def games(self) -> list[str]:
        named = (*(slot.game for slot in self.slots), *(game for game, _ in self.lessons), *self.rule_sheets)
        return list(dict.fromkeys((*named, *self.shuffled, *([self.contest.game] if self.contest else ()))))


class RulesByGame(dict[str, HouseRules]):
    """Answers to any name of any game, whether or not the club has rules for it."""

    def __missing__(self, typed: str) -> HouseRules:
        return self.get(game_named(typed).name, {})


@dataclass(frozen=True, kw_only=True)
class Club:
    """`members` is how many there are, `names` those that are known, and `large_print` how many need it."""

    name: str = ""
    style: Style = field(default_factory=Style)
    members: int = 0
    names: tuple[str, ...] = ()
    large_print: int = 0
    full_sets: bool = False
    minutes: int = HOUR  # that a meeting lasts
    pairs: bool = False  # two members share each patience deal and deck
    rules: Mapping[str, HouseRules] = field(default_factory=dict)
    meetings: tuple[Meeting, ...] = ()
    starts: datetime.date | None = None  # when the first meeting would be if no week were skipped
    file: str = field(default="", compare=False)  # its name tells two clubs that share an output folder apart

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", RulesByGame(self.rules))

    def overridden(self, *, name: str | None = None, **style: Any) -> "Club":
        """The club with another name, or other fields of its style. None keeps the club's choice."""
        given = {key: value for key, value in style.items() if value is not None}
        return replace(self, name=self.name if name is None else name, style=replace(self.style, **given))

    def rules_at(self, meeting: Meeting, game: str) -> HouseRules:
        """Every option of a game, as it is played at that meeting."""
        return game_named(game).house_rules({**self.rules[game], **meeting.own_rules.get(game, {})})

    def rules_for(self, games: str | Iterable[str], chosen: HouseRules | None = None) -> HouseRules:
        """The `rules` to pass for one game, or for a list: the club's, except where `chosen` differs."""
        chosen = chosen or {}
        if isinstance(games, str):
            return {**self.rules[games], **chosen}
        overruled = set(map(option_name, chosen))
        standing = (
            (game.name, *rule) for game in games_named(games) for rule in self.rules[game.name].items()
        )
        kept = {f"{game}.{name}": value for game, name, value in standing if name not in overruled}
        return {**kept, **chosen}
