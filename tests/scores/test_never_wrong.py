"""Known games, kept in many ways, give the right result or a question. SEEDS=100:2000 tries more of them."""

import csv
import os
import random
from fractions import Fraction
from functools import partial

import pytest
import xlsxwriter

from cardprint import api
from cardprint.core.errors import CardprintError
from tests.scores.answering import outcomes
from tests.scores.sheets import HEARTS, KINDS, SEATS

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:20").split(":")))
SPELLINGS = {"Renee": "Renée", "RENEE": "Renée"}


def save(case, folder, luck):
    folder.mkdir()
    for name, content in case.files.items():
        if name.endswith(".xlsx"):
            with xlsxwriter.Workbook(folder / name, {"in_memory": True}) as book:
                for title, rows in content.items():
                    sheet = book.add_worksheet(title)
                    for number, row in enumerate(rows):
                        sheet.write_row(number, 0, row)
        else:
            width = luck.choice([0, max(map(len, content))])
            with (folder / name).open("w", encoding=luck.choice(["utf-8", "utf-8-sig"]), newline="") as out:
                rows = ([*row, *[""] * (width - len(row))] for row in content)
                csv.writer(out, delimiter=luck.choice(",,;\t")).writerows(rows)


def true_table(case):
    """Each player's games and wins and, where there are scores, the percentages of opponents beaten."""
    table, sign = {}, -1 if case.game == HEARTS else 1
    for game in case.games:
        for name, total in game.totals.items():
            halves = sum(
                (sign * total > sign * other) + (sign * total >= sign * other)
                for other in game.totals.values()
            )
            points = Fraction(50 * (halves - 1), len(game.totals) - 1) if case.game in SEATS else 0
            games, wins, so_far = table.get(name, (0, 0, 0))
            table[name] = games + 1, wins + (name in game.winners), so_far + points
    return table


def ranked(case, folder, **settings):
    return {
        SPELLINGS.get(one.player, one.player): (one.games, one.wins, one.points if case.game in SEATS else 0)
        for one in api.standings(case.game, folder, **settings).placings
    }


def scored(case, folder, **settings):
    books = api.score(case.game, sorted(folder.iterdir()), **settings)
    return [(book.totals, list(book.winners)) for book in books]


def verdict(job, truth):
    """Whether the job was right at once, asked a question that leads to the truth, or how it failed."""
    for chosen, result in outcomes(job):
        if result == truth:
            return "asked" if chosen else "right"
        if not chosen:
            return "refused" if isinstance(result, CardprintError) else "wrong"
    return "no choice is right"


def trials(kind, seed, folder):
    luck = random.Random(f"{kind.__name__} {seed}")
    save(case := kind(luck), folder, luck)
    yield case, partial(ranked, case, folder), true_table(case)
    if case.has_rounds:
        yield case, partial(scored, case, folder), [(game.totals, game.winners) for game in case.games]


@pytest.mark.parametrize("kind", KINDS)
def test_the_result_is_right_or_a_question_and_an_ordinary_sheet_raises_none(kind, tmp_path):
    for seed in SEEDS:
        for case, job, truth in trials(kind, seed, tmp_path / str(seed)):
            allowed = ("right", "asked") if case.doubts else ("right",)
            assert verdict(job, truth) in allowed, tmp_path / str(seed)
