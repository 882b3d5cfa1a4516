"""A table may only repeat a file's other games, or add them up, or be some other list."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from cardprint.core.names import identity
from cardprint.scores import words
from cardprint.scores.grid import Grid
from cardprint.scores.readings import Reading

log = logging.getLogger("cardprint")


def hold_games(tables: list[Reading]) -> Iterator[bool]:
    """Whether each is to be counted. One that only seems to be a summary is asked about."""
    games = [game for table in tables for game in table.counted]
    sums = [_added(game.totals for game in table.counted) for table in tables]
    known = {_key(game.totals) for game in games if len(game.entries) > 1}
    known |= {_key(own) for own, table in zip(sums, tables, strict=True) if table.grid.played[1:]}
    wins = _key(Counter(name for game in games if game.entries for name in game.winners))
    titled = [any(map(_sums_up, table.grid.says)) for table in tables]
    everything, is_any_labelled = _added(sums), any(_is_labelled(table.grid) for table in tables)
    are_all_titled, has_rounds = all(titled), any(game.entries for game in games)
    for table, own, is_titled in zip(tables, sums, titled, strict=True):
        grid, ledger, others = table.grid, table.grid.match.ledger, len(games) - len(table.counted)
        keys = [_key(line.figures) for line in grid.played]
        rest = _key({name: n - own[name] for name, n in everything.items() if others > 1 == len(keys)})
        is_sum = others > 0 and all(key in known or (key and key == rest) for key in keys)
        is_doubted = bool(keys) and 2 * len(rest & keys[0]) > len(rest) > 0
        if grid.match.has_marks:
            is_sum = table.is_a_guess and (is_sum or keys == [wins])
            is_season = others > 0 and (is_titled or "season" in ledger.sheet.lower())
            is_doubted = table.is_a_guess and (is_doubted or is_season or grid.match.is_log or has_rounds)
        else:
            is_stray = is_any_labelled and len(keys) == 1 and not _is_labelled(grid)
            is_doubted |= is_stray or _is_a_list(grid) or (is_titled and not are_all_titled)
        if is_sum:
            log.info("%s, row %d: checked, not counted, as it sums up other games.", ledger.place, grid.row)
            yield False
        elif is_doubted and not (table.is_proved and not table.faults):
            cause = f"the table on row {grid.row} may be a summary or some other list, and no games."
            readings = {"other": "It is, and is not counted", "games": "It holds games"}
            yield ledger.ask(ledger.spot(f"row {grid.row}"), cause, readings) == "games"
        else:
            yield True


def _added(games: Iterable[Mapping[str, int]]) -> Counter[str]:
    sums = Counter[str]()
    for totals in games:
        sums.update({identity(name): total for name, total in totals.items()})
    return sums


def _key(totals: Mapping[str, int]) -> frozenset[tuple[str, int]]:
    return frozenset((identity(name), total) for name, total in totals.items() if total)


def _is_labelled(grid: Grid) -> bool:
    return any(line.has_a_number or line.night.text for line in grid.played)


def _is_a_list(grid: Grid) -> bool:
    """Names down the side, with figures that nothing calls scores, such as ages or dues."""
    title, is_down = grid.parts.title, grid.lines[0].column > 0
    is_untitled = grid.is_listed and bool(title) and not words.is_known(title)
    return (is_untitled or is_down) and not _is_labelled(grid) and len(grid.parts.values) == 1


def _sums_up(title: str) -> bool:
    return bool(words.SUMS_UP.search(title) and not words.RUNNING.search(title))
