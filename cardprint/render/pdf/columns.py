"""Sharing a page's width among the columns of a table or a grid, so that no word has to be split."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise


def shared(width: float, weights: Sequence[float], needs: Sequence[float]) -> list[float]:
    """In proportion to the weights, except that a column takes what it needs from those that can spare it."""
    widths = [width * weight / sum(weights) for weight in weights]
    if sum(needs) > width:
        return widths
    wide: set[int] = set()
    while short := {column for column, need in enumerate(needs) if widths[column] < need - 0.001}:
        wide |= short
        spare = width - sum(needs[column] for column in wide)
        rest = sum(weight for column, weight in enumerate(weights) if column not in wide)
        widths = [needs[n] if n in wide else spare * weight / rest for n, weight in enumerate(weights)]
    return widths


def parted(width: float, needs: Sequence[float], lead: int, cuts: Iterable[int]) -> list[list[int]]:
    """The columns of each part of something too wide for its page, in as few and as even parts as can be.

    Every part begins with the `lead` columns, which say what a row is. Others start only at the `cuts`.
    """
    edges = sorted({lead, *(cut for cut in cuts if cut > lead), len(needs)})
    groups = [range(*pair) for pair in pairwise(edges)]
    parts = [list(range(len(needs)))]
    for count in range(2, len(groups) + 1):
        if all(sum(needs[column] for column in part) <= width for part in parts):
            break
        ends = (len(groups) * part // count for part in range(count + 1))
        parts = [[*range(lead), *chain(*groups[first:last])] for first, last in pairwise(ends)]
    return parts
