"""The fewest moves that win, found by trying every move that the rules offer."""

from functools import cache
from math import inf


def plain_search(rules):
    @cache
    def fewest(table):
        if rules.is_won(table):
            return 0
        return 1 + min((fewest(rules.apply(table, move)) for move in rules.legal_moves(table)), default=inf)

    return fewest
