"""Columns that stand among the players', but whose figures behave like nobody's scores."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations, pairwise, product
from typing import NamedTuple

from cardprint.core.names import identity
from cardprint.scores import words
from cardprint.scores.grid import Grid, Match

# A pattern in this many different lines is no accident, though it takes more for a run of noughts.
ENOUGH, ENOUGH_NOUGHTS = 3, 5
MOST_SUSPECTS = 3
SMALL = 10
RARE = 0.03
# What a column may work out from the other figures of its line, which come in rising order.
WORKED_OUT: dict[str, Callable[[Sequence[int]], float]] = {
    "is the highest of the others": max,
    "is the lowest of the others": min,
    "is the gap between the others": lambda row: row[-1] - row[0],
    "is the lead of the highest": lambda row: row[-1] - row[-2],
    "is the lead of the lowest": lambda row: row[1] - row[0],
    "is the others' average": lambda row: sum(row) / len(row),
}
Rows = list[dict[str, int]]


class Suspect(NamedTuple):
    """Why a column may be no player's, and whether that is beyond doubt."""

    habit: str
    is_sure: bool = False


def suspects(grid: Grid) -> dict[str, Suspect]:
    match = grid.match
    if match.ledger.names or len(grid.parts.used) > 1:
        return {}
    rows = [line.figures for line in grid.played if line.figures]
    # A row with a name in it numbers nothing, though it may still be a sum.
    found = {} if grid.is_listed else _at_the_edges(grid.players, rows, match)
    if len(rows) == 1 and list(rows[0].values())[:1] == [1] and not (grid.played[0].label or grid.is_listed):
        found[next(iter(rows[0]))] = Suspect("may number the rounds")
    found |= _running([name for name in grid.players if name not in found], rows)
    # A sum takes in a player whose scores only happen to make a pattern.
    for end, with_doubted in product((-1, 0), (False, True)):
        rest = [n for n in grid.players if n not in found or (with_doubted and not found[n].is_sure)]
        while len(rest) > 2 and (suspect := _worked_out(name := rest.pop(end), set(rest), rows)):
            found[name] = Suspect(suspect.habit, suspect.is_sure and end == -1)
    for name in grid.players:
        if any(
            word.fullmatch(part) for part in name.split() for word in (words.ROUND, words.POINTS, words.TOTAL)
        ):
            found.setdefault(name, Suspect("is headed like a count"))
        elif name in grid.apart:
            found.setdefault(name, Suspect("stands apart from the players"))
        elif name in (grid.players[0], grid.players[-1]) and _is_steady(name, rows, match):
            found.setdefault(name, Suspect("hardly varies"))
        elif words.UNIT.search(name):
            found.setdefault(name, Suspect("is headed with a unit"))
        elif rows[1:] and all(_wins_a_won_game(name, row, match) for row in rows):
            found.setdefault(name, Suspect("wins games that another had won"))
    strangers = [name for name in grid.players if identity(name) not in match.ledger.people]
    if 2 * len(strangers) < len(grid.players) and not grid.is_listed:
        # Beside members, a column that keeps to a pattern is no guest's.
        sure = {name: Suspect(found[name].habit, is_sure=True) for name in strangers if name in found}
        found = dict.fromkeys(strangers, Suspect("is no member's name")) | sure
    return {
        name: found[name]
        for name in strangers
        if name in found and f"column {name}" not in match.ledger.answers
    }


def _at_the_edges(players: Sequence[str], rows: Rows, match: Match) -> dict[str, Suspect]:
    """What numbers the rounds, or counts something else, stands outside the players and never among them."""
    found: dict[str, Suspect] = {}
    different = len({tuple(row.items()) for row in rows})
    are_games = 2 * sum(bool(match.winners(row)) for row in rows) > len(rows)
    for inwards in (players, players[::-1]) if different > 1 else ():
        for name in inwards:
            own = [row[name] for row in rows if name in row]
            if len(own) < max(2, len(rows) - 1):
                break
            slips = sum(after not in (1, before + 1) for before, after in pairwise([0, *own]))
            if inwards is players and own[0] == 1 < max(own) and slips <= min(2, max(0, len(own) - ENOUGH)):
                # The players come after the rounds' numbers.
                found[name], is_sure = Suspect("counts up"), not slips and len(own) >= ENOUGH
                found = {other: Suspect(suspect.habit, is_sure) for other, suspect in found.items()}
                break
            if not (habit := _habit(name, own, different, match, are_games=are_games)):
                break
            found.setdefault(name, Suspect(habit))
    return found


def _is_steady(name: str, rows: Rows, match: Match) -> bool:
    """Whether figures that scatter as the others' do would hardly ever keep so close together."""
    own = [row.get(name, 0) for row in rows]
    others = [n for row in rows for other, n in row.items() if other != name]
    if len(set(own)) < 2 or len(own) < ENOUGH or min(own) <= 0 or not others:
        return False
    # Winning totals all lie near the target, and a running total may well stand still for a while.
    if match.winners(rows[0]):
        may_be_natural = any(row[name] == max(row.values()) for row in rows)
    else:
        may_be_natural = max(own) - min(own) >= ENOUGH or len(own) == ENOUGH
    share = min(1, (max(own) - min(own) + 1) / (max(others) - min(others) + 1))
    return not may_be_natural and len(own) * share ** (len(own) - 1) < RARE


def _wins_a_won_game(name: str, row: dict[str, int], match: Match) -> bool:
    return not match.card.low_wins and name in match.winners(row) and bool(match.winners(row | {name: 0}))


def _habit(name: str, own: list[int], different: int, match: Match, *, are_games: bool) -> str:
    """A heading in the plural may well count something, so less of a pattern will do."""
    has_proof = match.card.shapes[0].proves_a_round
    is_plural, noughts_are_usual = name.endswith("s"), match.card.usual_noughts == 1
    if not any(own):
        is_long = different >= ENOUGH_NOUGHTS and (are_games or not noughts_are_usual)
        return "is always 0" if is_plural or is_long or (are_games and not noughts_are_usual) else ""
    if len(set(own)) == 1:
        may_last = different < ENOUGH or (noughts_are_usual and not are_games)
        is_a_score = may_last and own[0] >= SMALL and not match.winners({name: own[0], "": 0})
        return "" if is_a_score and not is_plural else "never changes"
    if different >= ENOUGH and own == list(range(own[0], own[0] + len(own))):
        return "counts up"
    if different > ENOUGH and all(number and not number % 5 for number in own):
        return "has only round numbers"
    small = range(noughts_are_usual and not is_plural, 2 * SMALL if is_plural or has_proof else SMALL)
    return "has only small numbers" if are_games and all(number in small for number in own) else ""


def _running(players: Sequence[str], rows: Rows) -> dict[str, Suspect]:
    columns = {name: tuple(row[name] for row in rows) for name in players if all(name in row for row in rows)}
    sums = {tuple(accumulate(own)) for own in columns.values() if any(own[:-1])}
    totals = [name for name, own in columns.items() if own in sums and len(set(own)) > 1]
    # Whoever keeps a running total keeps one for everybody, so a lone one may be chance.
    suspect = Suspect("adds up another", len(rows) >= ENOUGH and 2 * len(totals) == len(players))
    return dict.fromkeys(totals, suspect) if len(rows) >= ENOUGH or totals[1:] else {}


def _worked_out(name: str, others: set[str], rows: Rows) -> Suspect | None:
    pairs = [(row[name], sorted(row[n] for n in others.intersection(row))) for row in rows if name in row]
    pairs = [(own, rest) for own, rest in pairs if rest]
    if 2 * len(pairs) <= len(rows):
        return None
    sums = [sum(rest) for _, rest in pairs]
    for due in (sums, list(accumulate(sums))):
        right = [(own, *rest) for (own, rest), n in zip(pairs, due, strict=True) if own == n]
        # To match a lone figure is no feat.
        telling = {row for row in right if sum(map(bool, row)) > 2}
        if 2 * len(right) > len(pairs) and (telling or len({row[0] for row in right} - {0}) > 1):
            return Suspect(
                "sums the others", len(right) == len(pairs) and (len(telling) > 1 or len(set(right)) > ENOUGH)
            )
    for habit, work in WORKED_OUT.items() if len({own for own, _ in pairs} - {0}) > 1 else ():
        if all(rest[1:] and abs(own - work(rest)) < 1 for own, rest in pairs):
            return Suspect(habit, len(pairs) > ENOUGH)
    return None


def line_ups(found: dict[str, Suspect], *, has_proof: bool) -> Iterator[set[str]]:
    """Each choice of columns to leave out, fewest first. A proof may overrule any pattern."""
    sure = {name for name, suspect in found.items() if suspect.is_sure}
    unsure = [name for name in found if name not in sure]
    for count in range(len(unsure) + 1) if len(unsure) <= MOST_SUSPECTS else (0, len(unsure)):
        yield from (sure | set(more) for more in combinations(unsure, count))
    if sure and has_proof:
        yield set()
