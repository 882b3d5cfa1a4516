"""What each technique is worth, and how the levels rise: python benchmarks/techniques.py [GAME...]

The first table for a game adds its techniques one at a time, on deals that nobody selected. The second
measures freshly dealt deals of each level. All rates are those of model players.
"""

import argparse
import math
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from statistics import mean, stdev

from cardprint import api
from cardprint.core.cards import write_cards
from cardprint.core.codes import ALPHABET
from cardprint.core.errors import OutOfReachError
from cardprint.core.levels import Level
from cardprint.core.records import Record
from cardprint.core.seeds import undated_numbers
from cardprint.core.work import each
from cardprint.games import GAMES, patience_named
from cardprint.games.montana import player as montana
from cardprint.games.montana.techniques import pupil
from cardprint.games.pyramid import player as pyramid
from cardprint.games.solitaire import player as solitaire
from cardprint.kinds.game import PLAIN_SHUFFLE
from cardprint.kinds.patience.game import AnyPatience, Patience
from cardprint.search.chance import dice

LEVEL_COLUMNS = (
    "level",
    "beginner",
    "its pupil (least)",
    "pupil of the level below",
    "gap",
    "moves explained (least)",
    "notes a deal",
    "need luck",
)


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"{title}\n")
    for row in (columns, ["---"] * len(columns), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def gain(before: Sequence[float], after: Sequence[float]) -> str:
    """In points, with its standard error. The rates are of the same deals, so are compared deal by deal."""
    gains = [100 * (new - old) for old, new in zip(before, after, strict=True)]
    return f"{mean(gains):+.1f} ± {stdev(gains) / math.sqrt(len(gains)):.1f}"


def with_least(shares: Sequence[float]) -> str:
    return f"{mean(shares):.0%} ({min(shares):.0%})"


def pupil_win_rate(deal: Record, known: int, games: int) -> float:
    """The pupil's share of wins with the first `known` techniques, on games that choose no deal."""
    game = patience_named(deal.game)
    rules, start = game.engine(deal.rules), game.start(deal)
    if game.name == "montana":
        return montana.win_rate(rules, start, games, dice(f"montana/pupil/{deal.deck}"), pupil(known))
    luck = dice(f"{game.name}/pupil/{write_cards(deal.deck)}")
    if game.name == "pyramid":
        return pyramid.Pupil(rules, luck, known).win_rate(deal.deck, games)
    return solitaire.Pupil(rules, game.techniques[:known]).win_rate(start, games, luck)


def pupil_rates(deals: Sequence[Record], known: int, options: argparse.Namespace) -> list[float]:
    return each(lambda deal: pupil_win_rate(deal, known, options.games), deals, "", options.jobs, None)


def unselected(game: AnyPatience, options: argparse.Namespace) -> dict[str, list[Record]]:
    """Consecutive numbers of each recipe. One that only marks a shuffle as graded gives no new cards."""
    rules = game.house_rules(options.rules)
    numbers = list(islice(undated_numbers(options.seed, 0), options.deals))
    shuffles, *others = (
        (recipe, [game.dealt(game.code(recipe, number, rules)) for number in numbers])
        for recipe in range(PLAIN_SHUFFLE, len(ALPHABET))
        if recipe in game.recipes
    )
    composed = {f"composed, recipe {n}": deals for n, deals in others if deals[0].deck != shuffles[1][0].deck}
    return {"shuffles": shuffles[1], **composed}


def print_techniques(game: AnyPatience, options: argparse.Namespace) -> None:
    kinds, columns = unselected(game, options), []
    for deals in kinds.values():
        rates = [pupil_rates(deals, known, options) for known in range(len(game.techniques) + 1)]
        gains = (f"{mean(after):.1%} ({gain(before, after)})" for before, after in pairwise(rates))
        columns.append([f"{mean(rates[0]):.1%}", *gains])
    names = ["no technique", *(f"+ {technique.name}" for technique in game.techniques)]
    print_table(
        f"The pupil's wins (gain ± standard error) on {options.deals} deals, {options.games} games each.",
        ("the pupil knows", *kinds),
        zip(names, *columns, strict=True),
    )


def level_row(game: AnyPatience, level: Level, below: Level | None, options: argparse.Namespace) -> list[str]:
    try:
        deals = api.deal(
            game.name,
            seed=options.seed,
            level=level,
            count=options.per_level,
            rules=options.rules,
            jobs=options.jobs,
        )
    except OutOfReachError:
        return [level, "out of reach", *[""] * (len(LEVEL_COLUMNS) - 2)]
    own = pupil_rates(deals, game.known_at(level), options)
    lower = pupil_rates(deals, game.known_at(below) if below else 0, options)
    coaches = [game.coach(deal) for deal in deals]
    return [
        level,
        f"{mean(deal.win_rate for deal in deals):.0%}",
        with_least(own),
        f"{mean(lower):.0%}",
        gain(lower, own),
        with_least([coach.explained for coach in coaches]),
        f"{mean(len(coach.notes) for coach in coaches):.1f}",
        f"{sum(coach.needs_luck for coach in coaches)} of {len(deals)}",
    ]


def print_levels(game: AnyPatience, options: argparse.Namespace) -> None:
    print_table(
        f"{options.per_level} deals a level, {options.games} games each. Below gentle: no technique.",
        LEVEL_COLUMNS,
        [level_row(game, level, below, options) for below, level in pairwise((None, *Level))],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help="else every patience")
    parser.add_argument(
        "--deals", type=int, default=300, help="unselected, of each recipe; 0 skips the table"
    )
    parser.add_argument("--per-level", type=int, default=20, help="deals of each level; 0 skips the table")
    parser.add_argument("--games", type=int, default=100, help="that a pupil plays of each deal")
    parser.add_argument("--seed", default="techniques")
    parser.add_argument("--rule", action="append", default=[], metavar="OPTION=VALUE")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    if 1 in (options.deals, options.per_level):
        parser.error("a standard error needs at least 2 deals")
    options.rules = api.read_rules(options.rule)
    for game in [*map(patience_named, options.names)] or [
        game for game in GAMES if isinstance(game, Patience)
    ]:
        print(f"### {game.name}\n")
        if options.deals:
            print_techniques(game, options)
        if options.per_level:
            print_levels(game, options)


if __name__ == "__main__":
    main()
