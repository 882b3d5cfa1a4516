"""A table's cells under their headings, and the columns that say which round, game or night a row is."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.names import identity
from cardprint.kinds.table.scorecard import Scorecard, read_number
from cardprint.scores import words
from cardprint.scores.dates import TIME, is_date
from cardprint.scores.grid import Grid, Line, Match, Remark
from cardprint.scores.spreadsheets import NOTHING, Cell, is_error

KEYS = {
    "hand": words.HAND,
    "game": words.WHOLE_GAME,
    "table": words.GAME,
    "round": words.ROUND,
    "night": words.NIGHT,
    "winner": words.WINNER,
}
SUM = re.compile(r"-?\d+/-?\d+|.*=.*")
# Numbers that count up this far are no accident.
ENOUGH_ROUNDS = 3


class Strip(dict[int, Cell]):
    """The filled cells of a row, or of a column that is read as one."""

    def __missing__(self, key: int) -> Cell:
        return NOTHING

    @property
    def first(self) -> Cell:
        return next(iter(self.values()), NOTHING)

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.values()]


class Frame:
    """Strips under a heading, with the `keys` that say which round, game or night each is."""

    def __init__(self, head: Strip, titles: Strip, body: list[Strip], match: Match) -> None:
        self.head, self.titles, self.body, self.match = head, titles, body, match
        self.scored = [row for row in body if match.holds_scores(head.texts, row.texts)]
        self.under: dict[int, list[str]] = {key: [] for key in sorted(set().union(head, titles, *body))}
        for row in self.scored:
            for key, cell in () if _sum_label(row) or is_aside(row.first.text) else row.items():
                self.under[key].append(cell.text)
        self.keys: dict[str, int] = {}
        for key in self.under:
            role = self._role(key)
            if role in ("hand", "round") and self.heading(self.keys.get(role, -1)) == self.heading(key) != "":
                raise CardprintError("two games stand side by side. Put one below the other.")
            if role and (role not in self.keys or (role == "night" and any(map(is_date, self.under[key])))):
                self.keys[role] = key
        if not self.keys.keys() & {"hand", "round"}:
            firsts = [key for key in self.under if key not in self.keys.values() and self._leads(key)][:1]
            self.keys |= {"round": firsts[0]} if any(map(self._labels, firsts)) else {}
        self.above = dict.fromkeys(("night", "game", "table", "round"), NOTHING)

    def heading(self, key: int) -> str:
        return self.head[key].text or self.titles[key].text

    def headed(self, *headings: words.Words) -> list[int]:
        return [key for key in self.under if any(word.fullmatch(self.heading(key)) for word in headings)]

    def _role(self, key: int) -> str:
        heading, texts = self.heading(key), self.under[key]
        if identity(heading) in self.match.ledger.people:
            return ""
        # Among the scores, 5/13 is more likely a score with its total.
        dates = texts if key == min(self.under) else (text for text in texts if not SUM.fullmatch(text))
        if 2 * sum(map(words.is_night, dates)) > len(texts):
            return "night"
        if heading.lower().endswith("s") and texts[:2] not in (["1"], ["1", "1"], ["1", "2"]):
            return ""  # "Hands" may count them
        # "Week 2" says what it is under any heading.
        said = (re.sub(r"\W*\d+$", "", text) for text in texts if text[-1:].isdigit() and not text.isdigit())
        return next(filter(None, map(_role_named, (*said, heading))), "")

    def _leads(self, key: int) -> bool:
        """Whether it could be the first of the labels and the players, unlike a table's number."""
        heading, texts = self.heading(key), self.under[key]
        is_fixed = len(texts) >= ENOUGH_ROUNDS and len(set(texts)) == 1
        is_free = bool(words.PLAYER.fullmatch(heading)) or not words.is_known(heading)
        return bool(texts) and is_free and not is_fixed

    def _labels(self, key: int) -> bool:
        heading, texts = self.heading(key), self.under[key]
        numbers = [number for number in map(words.round_number, texts) if number is not None]
        steps = sum(after in (1, before, before + 1) for before, after in pairwise([0, *numbers]))
        is_worded = any(not self.match.is_score(text) for text in texts)
        if not heading or words.PLAYER.fullmatch(heading):
            is_numbered = 2 * steps > len(numbers) or max(numbers, default=0) < 10
            return (is_worded or is_numbered) and not all(map(is_name, texts))
        is_count = (
            numbers[:1] == [1] and steps == len(numbers) and identity(heading) not in self.match.ledger.people
        )
        return is_count and (bool(words.SHORT_ROUND.fullmatch(heading)) or (is_worded and len(numbers) > 1))

    def line(self, row: Strip) -> Line:
        own, total = dict.fromkeys(KEYS, NOTHING), _sum_label(row)
        for role, key in () if total else self.keys.items():
            own[role] = row[key]._replace(text=TIME.sub("", row[key].text)) if role == "night" else row[key]
            if role in self.above:
                self.above[role] = or_above(own[role], self.above[role])
        night, game, table, bout = self.above.values()
        label, winner = own["hand" if "hand" in self.keys else "round"].text, own.pop("winner").text
        tag = " ".join(cell.text for cell in own.values() if cell.text)
        # Where hands are numbered, a round is a whole game.
        name = f"{game.text} {bout.text}".strip() if "hand" in self.keys else game.text
        return Line(row.first.row, total or label, night, name, table.text, tag, winner, bool(total))

    def beside(self, row: Strip, scores: Collection[int]) -> list[tuple[str | None, Cell]]:
        """A row's other cells and their headings, or None in the margin. What comes first is a label."""
        first, keys = min(scores), self.keys.values()
        return [
            (self.heading(key) or ("" if key < first or key in keys else None), cell)
            for key, cell in row.items()
            if key not in scores and (key not in keys or any(map(str.isalpha, cell.text)))
        ]

    def note(self, row: Strip, grid: Grid) -> None:
        text = " ".join(row.texts)
        if words.heads_a_night(row.texts):
            self.above["night"] = row.first
            return
        grid.aside.append(f"{quoted(row.first.text)} on row {row.first.row}")
        grid.says += [] if any(read_number(one) is not None for one in row.texts) else [text]
        for line in grid.lines[-1:]:
            line.notes.append(Remark(row.first.row, text))

    def is_nobody(self, key: int) -> bool:
        """Whether its heading is a word of the pad, or it holds words and never a score."""
        heading, texts, card = self.heading(key), self.under[key], self.match.card
        if identity(heading) in self.match.ledger.people:
            return False
        if is_pad_word(self.head[key].text) or card.titles_a_mark(self.head[key].text):
            return True
        if not texts or any(map(self.match.is_score, texts)):
            return not texts and not heading
        names = {*map(identity, self.head.texts)}
        is_prose = all(identity(text) in names or re.search(r"[^\W\d]{2}|\d:\d\d", text) for text in texts)
        is_telling = len(self.scored) > 1 or "night" in self.keys or identity(texts[0]) in names
        return bool(words.ANNULS.search(heading)) or (is_prose and is_telling)


@lru_cache(maxsize=4096)
def _role_named(text: str) -> str:
    return next((role for role, word in KEYS.items() if word.fullmatch(text)), "")


def _sum_label(row: Strip) -> str:
    first = row.first.text
    found = (text for _, _, text in row.values() if not text.isdigit() and words.TOTAL.fullmatch(text))
    return first if words.SUMS.fullmatch(first) else next(found, "")


def or_above(cell: Cell, above: Cell) -> Cell:
    """People write a date or a deal once, for all the rows that follow."""
    return cell if cell.text and cell.text.lower() not in words.DITTO else above


@lru_cache(maxsize=4096)
def is_aside(first: str) -> bool:
    # In a player's cell, "won" is a score.
    return first.lower() != "won" and bool(words.ASIDE.fullmatch(first) or words.SUMMARY.fullmatch(first))


@lru_cache(maxsize=4096)
def is_pad_word(text: str) -> bool:
    return words.is_known(text) or any(w.fullmatch(text) for w in (words.NIGHT, words.OTHER, words.SUMMARY))


@lru_cache(maxsize=4096)
def is_name(text: str) -> bool:
    is_word = any(map(str.isalpha, text)) and not words.is_label(text)
    return is_word and not words.is_known(text) and not is_error(text)


def is_counted(title: str, card: Scorecard) -> bool:
    return any(column.lower() in title.lower() for column in card.columns) or card.titles_a_mark(title)
