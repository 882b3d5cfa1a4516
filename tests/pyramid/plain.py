"""The fewest moves that win, found by trying every move that the rules offer."""

from functools import cache
from math import inf


def plain_search(rules):
    @cache
    def fewest(position):
        if rules.is_won(position):
            return 0
        return 1 + min(
            (fewest(rules.apply(position, move)) for move in rules.legal_moves(position)), default=inf
        )

    return fewest
