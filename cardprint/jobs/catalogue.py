"""Which games there are, and what can be chosen."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from json import dumps
from textwrap import fill

from cardprint.core.levels import Level
from cardprint.core.options import HouseRules, RuleValue, spell
from cardprint.games import GAMES, game_named, games_named, share_rules
from cardprint.jobs.job import REPORTING, Job, counted
from cardprint.kinds.table.game import TableGame
from cardprint.page.style import Ink, Paper
from cardprint.page.text import bare

LEVELS, PAPERS, INKS = (tuple(map(str, choices)) for choices in (Level, Paper, Ink))


@dataclass(frozen=True)
class RuleInfo:
    name: str
    default: RuleValue
    values: str
    meaning: str


@dataclass(frozen=True)
class GameInfo:
    game: str
    aliases: tuple[str, ...]
    summary: str
    min_players: int
    max_players: int
    rules: tuple[RuleInfo, ...]
    techniques: tuple[str, ...] = ()

    @property
    def choices(self) -> dict[str, Sequence[RuleValue]]:
        return {option.name: option.values for option in game_named(self.game).options}

    @property
    def offers(self) -> set[str]:
        game = game_named(self.game)
        scores = isinstance(game, TableGame) and game.scorecard
        traits = {"levels": game.has_levels, "puzzles": game.puzzle, "scores": scores}
        return {name for name, has in traits.items() if has}

    def table_sizes(self, rules: HouseRules | None = None) -> range:
        game = game_named(self.game)
        return game.table_sizes(game.house_rules(rules or {}))


def house_rules(games: str | Iterable[str], rules: HouseRules | None = None) -> dict[str, HouseRules]:
    """Every option's value, checked, for one game or for each in a list."""
    named = games_named(games)
    if isinstance(games, str):
        return {named[0].name: named[0].house_rules(rules or {})}
    return dict(zip((game.name for game in named), share_rules(named, rules or {}), strict=True))


def in_words(game: str, chosen: HouseRules) -> list[str]:
    """Each of these house rules as a member's page states it."""
    from cardprint.handouts.stationery import house_rule
    from cardprint.handouts.templates import Templates
    from cardprint.handouts.wording import Wording

    own = game_named(game)
    say = Wording(Templates(None), (own.name, *own.shares_words_with), {})
    return [bare(say(house_rule(*rule))) for rule in own.chosen_rules(chosen).items()]


def games() -> list[GameInfo]:
    """The games, their players, their house rules and their techniques."""
    return [
        GameInfo(
            game.name,
            tuple(game.aliases),
            game.summary,
            game.players[0],
            game.players[-1],
            tuple(RuleInfo(rule.name, rule.default, rule.choices, rule.meaning) for rule in game.options),
            tuple(technique.name for technique in game.techniques),
        )
        for game in GAMES
    ]


def _described(game: GameInfo) -> str:
    players = counted(game.max_players, "player")
    if game.min_players < game.max_players:
        players = f"{game.min_players} to {players}"
    lines = [f"{' or '.join((game.game, *game.aliases))} ({players})", f"  {game.summary}"]
    if game.techniques:
        names = f"Techniques: {', '.join(game.techniques)}"
        lines.append(
            fill(names, 100, initial_indent="  ", subsequent_indent=" " * 14, break_on_hyphens=False)
        )
    for rule in game.rules:
        setting = f"    {rule.name}={spell(rule.default)}".ljust(28)
        lines.append(
            fill(f"{rule.meaning} ({rule.values})", 100, initial_indent=setting, subsequent_indent=" " * 28)
        )
    return "\n".join(lines) + "\n"


GAMES_JOB = Job(
    make=games,
    common={"json": REPORTING["json"]},
    report=lambda listed: map(_described, listed),
    json=lambda listed: (dumps(asdict(game)) for game in listed),
)
