"""Telling the players' columns from those that only look like them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from typing import NamedTuple

from cardprint.kinds.table.scorecard import read_number
from cardprint.scores import words

# A pattern in this many different rounds is no accident.
ENOUGH_ROUNDS = 3
MOST_SUSPECTS = 4


class Suspect(NamedTuple):
    """Why a column may be no player's, and whether that is beyond doubt."""

    habit: str
    is_sure: bool = False


COUNTS, STAYS, SUMS, RUNS = "counts up", "never changes", "sums the others", "adds up another column"


def suspects(columns: dict[int, list[str]], label: int | None) -> dict[int, Suspect]:
    """From each column's cells in the rounds. One round, however often repeated, shows no pattern."""
    rounds = len(set(zip(*columns.values(), strict=True)))
    if rounds < 2:
        return {}
    is_enough = rounds >= ENOUGH_ROUNDS
    found = _at_the_edges(columns, label, is_enough=is_enough)
    numbers = {c: tuple(read_number(t) or 0 for t in texts) for c, texts in columns.items() if c not in found}
    running = {tuple(accumulate(own)): c for c, own in reversed(numbers.items()) if sum(map(bool, own)) > 1}
    totals = [column for column, own in numbers.items() if running.get(own, column) < column]
    # Whoever keeps a running total keeps one for everybody, so a lone one may be chance.
    if is_enough or len(totals) > 1:
        found |= dict.fromkeys(totals, Suspect(RUNS, is_enough and 2 * len(totals) == len(numbers)))
    rest = [column for column in columns if column not in found]
    for column in rest[-1:] + rest[:1]:
        others = [columns[other] for other in rest if other != column]
        typos = len(wrong_sums(columns[column], others)) if len(others) > 1 else len(columns[column])
        if len(columns[column]) - typos > max(1, typos):
            found[column] = Suspect(SUMS, is_enough and not typos and column == rest[-1])
            break
    return found


def _at_the_edges(columns: dict[int, list[str]], label: int | None, *, is_enough: bool) -> dict[int, Suspect]:
    """What numbers the rounds or the table stands outside the players, never among them."""
    found: dict[int, Suspect] = {}
    for inwards in (list(columns), list(reversed(columns))):
        for column in inwards:
            texts, first = columns[column], words.round_number(columns[column][0])
            is_leading = label is None and inwards[0] == min(columns)
            if first and words.counts_up(texts) and (is_enough or (is_leading and first == 1)):
                found.setdefault(column, Suspect(COUNTS))
                if is_leading and first == 1 and is_enough and not _evens_out(columns):
                    label = column
            elif first and len(set(texts)) == 1:
                found[column] = Suspect(STAYS)
            elif is_leading and _numbers_with_a_typo(texts):
                found[column] = Suspect(COUNTS)
            else:
                break
    # The players come after the rounds' numbers.
    return {c: Suspect(suspect.habit, label is not None and c <= label) for c, suspect in found.items()}


def _evens_out(columns: dict[int, list[str]]) -> bool:
    """Whether every round comes to the same, as it would not if one column only numbered them."""
    return (
        len({sum(read_number(text) or 0 for text in row) for row in zip(*columns.values(), strict=True)}) == 1
    )


def wrong_sums(texts: Sequence[str], others: Sequence[Sequence[str]]) -> list[int]:
    """The rounds in which a column is not the sum of the others, be it round by round or running."""
    sums = [sum(read_number(text) or 0 for text in row) for row in zip(*others, strict=True)]
    ways = (
        [place for place, (text, due) in enumerate(zip(texts, way, strict=False)) if read_number(text) != due]
        for way in (sums, accumulate(sums))
    )
    return min(ways, key=len)


def line_ups(found: dict[int, Suspect]) -> Iterator[set[int]]:
    """Each choice of columns to leave out, fewest first."""
    sure = {column for column, suspect in found.items() if suspect.is_sure}
    unsure = [column for column in found if column not in sure]
    counts = range(len(unsure) + 1) if len(unsure) <= MOST_SUSPECTS else (0, len(unsure))
    for count in counts:
        yield from (sure | set(more) for more in combinations(unsure, count))


def _numbers_with_a_typo(texts: Sequence[str]) -> bool:
    """1, 2, 4, 5 or 1, 2, 2, 4 or 1, 2, 1, 2."""
    numbers = [read_number(text) or 0 for text in texts]
    steps = sum(number in (1, before + 1) for before, number in zip([0, *numbers], numbers, strict=False))
    return numbers[0] == 1 and all(numbers) and steps >= max(ENOUGH_ROUNDS, len(numbers) - 2)
