"""Random true games, written down in every shape and read back."""

import csv
import random
from itertools import accumulate

import pytest

from cardprint import api

NAMES = ["North", "East", "Mary Ann", "RD", "Søren"]
EIGHTS = "crazy-eights-scored"


def hearts_round(rng, players):
    """The cells of the plain form, and the scores."""
    taken = [0] * players
    for points in [26] if rng.random() < 0.15 else [13, *[1] * 13]:
        taken[rng.randrange(players)] += points
    return [[points] for points in taken], [26 - points for points in taken] if 26 in taken else taken


def eights_round(rng, players):
    left = [rng.randint(1, 25) for _ in range(players)]
    left[rng.randrange(players)] = 0
    return [[points] for points in left], [0 if points else sum(left) for points in left]


def peanuts_round(rng, players):
    counts = [[rng.randint(0, 22), rng.randint(0, 8)] for _ in range(players)]
    return counts, [middle - 2 * left for middle, left in counts]


ROUNDS = {"hearts": (hearts_round, 100), EIGHTS: (eights_round, 100), "peanuts": (peanuts_round, 52)}


class Game:
    def __init__(self, name, rng):
        play, target = ROUNDS[name]
        self.name, self.players, self.cells, self.scores = name, NAMES[: rng.randint(3, 5)], [], []
        self.titles = ["Middle", "Peanuts"] if name == "peanuts" else ["Points"]
        for _ in range(rng.randint(3, 8)):
            cells, scores = play(rng, len(self.players))
            self.cells.append(cells)
            self.scores.append(scores)
            self.running = list(zip(*map(accumulate, zip(*self.scores, strict=True)), strict=True))
            if max(map(abs, self.running[-1])) >= target:
                break
        self.totals = dict(zip(self.players, self.running[-1], strict=True))
        self.figures = self.scores if name == "peanuts" else [[own[0] for own in row] for row in self.cells]


def numbered(game, rows):
    return [["Round", *game.players], *([number, *row] for number, row in enumerate(rows, 1))]


def columns(game):
    return numbered(game, game.figures)


def bare(game):
    return [row[1:] for row in columns(game)]


def with_totals(game):
    rows = columns(game)
    return [*rows[:3], ["Half time", *game.running[:2][-1]], *rows[3:], ["Total", *game.running[-1]]]


def sideways(game):
    rows = ([f"Hand {number}", *row] for number, row in enumerate(game.figures, 1))
    return list(zip(["Name", *game.players], *rows, ["Total", *game.running[-1]], strict=True))


def running(game):
    return numbered(game, game.running)


def under_the_winner(game):
    return numbered(
        game, [[(score or "") if game.name == EIGHTS else score for score in row] for row in game.scores]
    )


def listed(game):
    rounds = enumerate(game.cells, 1)
    turns = ([n, name, *own] for n, row in rounds for name, own in zip(game.players, row, strict=True))
    return [["Round", "Player", *game.titles], *turns]


def like_the_pad(game):
    top = ["Player", *(cell for name in game.players for cell in (name, *[""] * len(game.titles)))]
    rows = (
        [number, *(cell for own, total in zip(*sums, strict=True) for cell in (*own, total))]
        for number, sums in enumerate(zip(game.cells, game.running, strict=True), 1)
    )
    return [top, ["Round", *[*game.titles, "Total"] * len(game.players)], *rows]


def cluttered(game):
    head, *rows = columns(game)
    rows = [["", 4, *row, game.players[row[0] % 3], "good fun"] for row in rows]
    return [
        ["Club night"],
        ["Date", 2027],
        [],
        ["", "Table", *head, "Geber", "Notes"],
        *rows,
        [],
        ["Kept by Bo"],
    ]


WRITERS = [columns, bare, with_totals, sideways, running, under_the_winner, listed, like_the_pad, cluttered]
every_shape = pytest.mark.parametrize("write", WRITERS)
every_game = pytest.mark.parametrize("name", ROUNDS)


@pytest.fixture
def file(tmp_path):
    def save(rows):
        with (tmp_path / "night.csv").open("w", encoding="utf-8", newline="") as out:
            csv.writer(out).writerows(rows)
        return tmp_path / "night.csv"

    return save


def games(name, write, count=8):
    rng = random.Random(f"{name} {write.__name__}")
    for _ in range(count):
        game = Game(name, rng)
        yield game, list(map(list, write(game))), rng


def spoil(rows, rng, texts):
    """Change one number, and give its place."""
    places = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if isinstance(cell, int)]
    row, column = rng.choice(places)
    rows[row][column] = rng.choice([rows[row][column] + rng.choice([-10, -1, 1, 3, 100]), *texts])
    return row, column


@every_game
@every_shape
def test_a_true_game_is_read_back(file, name, write):
    for game, rows, _ in games(name, write):
        # Nothing in the figures need tell Peanuts' running totals from net scores, so a title does.
        title = [["Running totals"]] if (name, write) == ("peanuts", running) else []
        try:
            books = api.score(name, [file([*title, *rows])])
        except api.CardprintError as error:
            # Somebody's few scores happened to make a pattern, or everybody's to climb.
            assert len(game.scores) < 4 or "shape=scores" in str(error), rows
            shape = "scores" if "shape=scores" in str(error) else None
            books = api.score(name, [file([*title, *rows])], names=game.players, shape=shape)
        assert [book.totals for book in books] == [game.totals], rows


@every_game
@pytest.mark.parametrize("write", [columns, bare, with_totals, sideways, listed, like_the_pad, cluttered])
def test_games_one_below_another_stay_apart(file, name, write):
    (one, above, _), (other, below, _) = games(name, write, 2)
    title = [["Net scores"]] if (name, write) == ("peanuts", bare) else []
    books = api.score(name, [file([*title, *above, [], *below])])
    assert [book.totals for book in books] == [one.totals, other.totals]


@every_game
@every_shape
def test_a_spoilt_cell_never_changes_the_result_in_silence(file, caplog, name, write):
    """One number for another can only be noticed where the game or the file has a sum to check it by."""
    has_sums = name == "hearts" or write in (sideways, like_the_pad)
    for game, rows, rng in games(name, write, 12):
        row, column = spoil(rows, rng, ["", "x", "#REF!", "1O", "2.5", "see below"])
        if (isinstance(rows[row][column], int) and not has_sums) or (name, write) == ("peanuts", running):
            continue
        caplog.clear()
        try:
            books = api.score(name, [file(rows)])
        except api.CardprintError:
            continue
        is_warned = any(
            f"row {row + 1}:" in r.getMessage() for r in caplog.records if r.levelname == "WARNING"
        )
        assert [book.totals for book in books] == [game.totals] or is_warned, rows
