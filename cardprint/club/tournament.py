"""A tournament night: who sits where, and which deals they play."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cardprint.club.seating import Room, seat
from cardprint.core.chance import Stream
from cardprint.core.errors import CardprintError
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.core.seeds import undated_numbers
from cardprint.kinds.game import PLAIN_SHUFFLE
from cardprint.kinds.table.game import TableGame


@dataclass(frozen=True)
class Sitting:
    """One table in one round, both from 1. The players sit clockwise, from the dealer's left."""

    round: int
    table: int
    players: tuple[str, ...]
    deals: tuple[Record, ...]

    def to_json(self) -> str:
        codes = [deal.code for deal in self.deals]
        return json.dumps({"round": self.round, "table": self.table, "players": self.players, "codes": codes})


def plan(
    game: TableGame[Any, Any], rules: HouseRules, names: Sequence[str], rounds: int, deals: int, seed: str
) -> Iterator[list[Sitting]]:
    """The sittings of each round."""
    if len(names) < game.players[0]:
        raise CardprintError(
            f"A {game.name} tournament needs at least {game.players[0]} names, not {len(names)}."
        )
    allowed = game.table_sizes(rules)
    if len(allowed) == 1 and len(names) % allowed[0]:
        raise CardprintError(
            f"With partners every table has {allowed[0]} players, so {len(names)} can't be seated."
        )
    room = Room(allowed, game.usual_players, len(game.teams(rules, game.usual_players)) < game.usual_players)

    def dealt(round_: int, size: int) -> Iterator[Record]:
        # Plain shuffles, since rounds that are picked to teach would not be fair.
        for index in range(round_ * deals, (round_ + 1) * deals):
            number = next(undated_numbers(f"tournament/{size}/{seed}", index))
            yield replace(game.study(game.code(PLAIN_SHUFFLE, number, rules, size)), seed=seed)

    for round_, tables in enumerate(seat(names, rounds, room, Stream(f"seating/{seed}"))):
        by_size = {size: tuple(dealt(round_, size)) for size in set(map(len, tables))}
        yield [
            Sitting(round_ + 1, number, table, by_size[len(table)]) for number, table in enumerate(tables, 1)
        ]
