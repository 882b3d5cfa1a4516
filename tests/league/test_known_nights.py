"""Known nights, kept as nights really go, give the right league or a question. SEEDS=100:400 tries more."""

import csv
import os
import random
import shutil
from collections import Counter
from fractions import Fraction
from functools import partial

import openpyxl
import pytest

from cardprint import api
from cardprint.night.seating import planner
from tests.night.nights import sort_by_name
from tests.scores.answering import outcomes

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:5").split(":")))
CLUB = ["John", "Bea", "Cyril", "Diane", "Edgar", "Flo", "Gus", "Hattie", "Ivy", "Kim"]
RIGHT, SLIP = "John", "Jhon"
GAMES = {"hearts": {}, "peanuts": {}, "crazy-eights": {"partners": True}}


def hand_of(game, seats, luck):
    """Each seat's cells, and its merit, of which more is better."""
    if game == "hearts":
        taken = Counter(luck.choices(range(seats), k=12))
        queen = luck.randrange(seats)
        taken.update({queen: 13, queen - 1 if queen else 1: 1})
        return [([taken[seat]], -taken[seat]) for seat in range(seats)]
    if game == "peanuts":
        caller, middle = luck.randrange(seats), luck.choices(range(12, 30), k=seats)
        left = [0 if seat == caller else luck.randint(1, 5) for seat in range(seats)]
        return [([up, down], up - 2 * down) for up, down in zip(middle, left, strict=True)]
    out = luck.randrange(seats)
    return [([1 if seat == out else ""], int(seat % 2 == out % 2)) for seat in range(seats)]


class Night:
    """A night as it is played, and as its scorekeeper keeps it. `games` has the truth, by round and table."""

    def __init__(self, game, folder, date, luck):
        self.game, self.luck, self.games, self.notes = game, luck, {}, set()
        self.hands, self.may_ask, self.byes = luck.randint(1, 2), False, []
        self.left_behind, self.is_corrected = [], False
        names = [luck.choice([RIGHT, SLIP]), *luck.sample(CLUB[1:], luck.randint(6, 8))]
        terms = {"rounds": luck.randint(2, 3), "hands": self.hands, "deals": 0, "date": date}
        self.start(api.tournament(game, names, seed=str(luck.random()), rules=GAMES[game], **terms), folder)
        events = [self.leave, self.arrive, self.mend_name, self.sort, self.add_column, self.redate]
        events += [self.copy, self.copy, self.correct, self.correct]
        for round_ in range(1, terms["rounds"] + 1):
            while waiting := [t for t in self.book.rounds[round_] if (round_, t.table) not in self.games]:
                self.play(luck.choice(waiting))
                if luck.random() < 0.9:
                    luck.choice(events)()
            self.byes += self.book.byes.get(round_, ())
        self.mend_name()
        # If each of two workbooks had a correction that the other lacks, neither would be the right one.
        if self.left_behind and not self.is_corrected and luck.random() < 0.7:
            self.correct_in_the_wrong_workbook()

    @property
    def book(self):
        return api.read_night(self.path)

    def start(self, sittings, folder):
        files = api.print_tournament(sittings, out=folder)
        self.path = next(file.path for file in files if file.path.suffix == ".xlsx")

    def edit(self, change):
        """`change` is given each row, as its cells by their headings."""
        book = openpyxl.load_workbook(self.path)
        head, *rows = book["Scores"].rows
        for row in rows:
            change({title.value: cell for title, cell in zip(head, row, strict=True)})
        book.save(self.path)

    def play(self, table):
        hands = [hand_of(self.game, len(table.players), self.luck) for _ in range(self.hands)]
        self.games[table.round, table.table] = {
            name.replace(SLIP, RIGHT): sum(hand[seat][1] for hand in hands)
            for seat, name in enumerate(table.players)
        }
        if self.luck.random() < 0.5:
            saw = [hand.cells for hand in table.hands] or [()] * self.hands
            cells = (tuple(str(cell) for own, _ in hand for cell in own) for hand in hands)
            on_the_page = partial(api.TypedHand, table.round, table.table, table.players)
            assert not api.enter_scores(self.path, map(on_the_page, range(1, 4), cells, saw))
            return

        def type_in(row):
            if (row["Round"].value, row["Table"].value) == (table.round, table.table):
                seat = table.players.index(row["Player"].value)
                boxes = (cell for title, cell in row.items() if title.startswith("Hand"))
                for box, value in zip(boxes, (v for hand in hands for v in hand[seat][0]), strict=True):
                    box.value = None if value == "" else value

        self.edit(type_in)

    def correct(self):
        self.play(self.book.table(*self.luck.choice(sorted(self.games))))
        self.is_corrected = True

    def correct_in_the_wrong_workbook(self):
        right, self.path = self.path, self.luck.choice(self.left_behind)
        self.play(self.luck.choice([table for table in self.book.tables if table.hands]))
        self.path, self.may_ask = right, True

    def reseat(self, **change):
        sittings = api.reseat(self.game, self.path, **change)
        if self.luck.random() < 0.5:
            api.replace_night(self.path, sittings)
        else:
            self.left_behind.append(self.path)
            self.start(sittings, self.path.parent)

    def leave(self):
        """Someone goes before their table plays, or after it has."""
        book = self.book
        last = max(book.rounds)
        waiting = [name for table in book.rounds[last] if not table.hands for name in table.players]
        if waiting and len(book.seats(last)) > 5:
            self.reseat(leaves=[self.luck.choice(waiting)])

    def arrive(self):
        book = self.book
        if max(book.rounds) not in book.begun and (new := [n for n in CLUB[1:] if n not in book.players]):
            self.reseat(arrives=new[:1])

    def mend_name(self):
        def retype(row):
            row["Player"].value = row["Player"].value and row["Player"].value.replace(SLIP, RIGHT)

        if self.luck.random() < 0.5:
            api.rename_players(self.path, {SLIP: RIGHT})
        else:
            self.is_corrected |= SLIP in self.book.players
            self.edit(retype)

    def redate(self):
        if date := self.book.date:
            api.redate_night(self.path, date.replace(day=date.day + 1))

    def sort(self):
        sort_by_name(self.path)

    def add_column(self):
        def note(row):
            row["Paid"].value = f"{row['Player'].value} in {row['Round'].value}"
            self.notes.add(row["Paid"].value)

        if not self.notes:
            book = openpyxl.load_workbook(self.path)
            book["Scores"].insert_cols(at := self.luck.choice([4, 5, book["Scores"].max_column + 1]))
            book["Scores"].cell(1, at, "Paid")
            book.save(self.path)
            self.edit(note)

    def copy(self):
        name = f"{self.luck.choice(['a copy', 'spare'])} {self.luck.randrange(10**6)}"
        if self.luck.random() < 0.6:
            both = [self.path, shutil.copy(self.path, self.path.with_name(f"{name}.xlsx"))]
            self.path, spare = self.luck.sample(both, 2)
            self.left_behind.append(spare)
        else:
            with self.path.with_name(f"{name}.csv").open("w", encoding="utf-8", newline="") as out:
                csv.writer(out).writerows(openpyxl.load_workbook(self.path, data_only=True)["Scores"].values)
        self.may_ask = True


def true_table(nights):
    """Each player's games, byes and points."""
    table = {name: [0, 0, 0] for name in CLUB}
    for night in nights:
        for merits in night.games.values():
            for seat, (name, own) in enumerate(merits.items()):
                step = 2 if night.game == "crazy-eights" else len(merits)
                rivals = [merit for at, merit in enumerate(merits.values()) if (at - seat) % step]
                table[name][0] += 1
                table[name][2] += Fraction(50 * sum((own > m) + (own >= m) for m in rivals), len(rivals))
        for name in night.byes:
            table[name.replace(SLIP, RIGHT)][1] += 1
            table[name.replace(SLIP, RIGHT)][2] += 50
    return {name: row for name, row in table.items() if any(row)}


def ranked(game, folder, **answers):
    table = api.standings(game, folder, rules=GAMES[game], **answers)
    return {one.player: [one.games, one.byes, one.points] for one in table.placings}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_league_is_right_or_a_question_and_no_note_is_lost(seed, tmp_path, text_only, monkeypatch):
    monkeypatch.setattr(planner, "MOST_PATIENCE", 100)
    luck = random.Random(seed)
    game = luck.choice(list(GAMES))
    dates = luck.sample([None, "2027-01-04", "2027-01-18"], luck.choice([1, 1, 2]))
    nights = [Night(game, tmp_path, date, luck) for date in dates]
    for night in nights:
        rows = openpyxl.load_workbook(night.path)["Scores"].values
        assert night.notes <= {cell for row in rows for cell in row}
    truth = true_table(nights)
    for answers, table in outcomes(partial(ranked, game, tmp_path)):
        assert any(night.may_ask for night in nights) if answers else table == truth
        if table == truth:
            return
    pytest.fail("No answers lead to the right table.")
