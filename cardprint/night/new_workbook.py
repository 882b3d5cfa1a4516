"""The workbook in which a night's scores are typed."""

import datetime
import io
import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_range
from xlsxwriter.worksheet import Worksheet

from cardprint.handouts.stationery import Stationery
from cardprint.handouts.wording import Wording
from cardprint.kinds.table.scorecard import read_number
from cardprint.night import workbook as titles
from cardprint.night.night import Night, Sitting, entrants
from cardprint.night.workbook import NAME_TITLES, about_rows
from cardprint.page.document import Paragraph
from cardprint.page.text import bare

FIRST_SCORE = 3
USUAL_HANDS, MOST_HANDS = 20, 40  # room for a long game to the usual target, and to any
HANDS_A_CHECK, LONGEST_FORMULA = 20, 8192
LOOKS: dict[str, dict[str, object]] = {
    "number": {"align": "center"},
    "text": {"num_format": "@"},
    "score": {"align": "center", "left": 4, "right": 4, "bg_color": "#FFFDF0"},
    "check": {"bold": True, "font_color": "#B00000"},
}
SUM = "{sum}"
ROW_NUMBER = re.compile(r"\b([A-Z]{1,2})(\d+)\b")


class NightWorkbook:
    def __init__(self, sittings: Sequence[Sitting], stationery: Stationery) -> None:
        self.sittings, self.night = sittings, sittings[0].night
        self.say = stationery.voice(self.night.game, self.night.rules)
        self.parts, self.boxes = self.night.columns, self.night.card.boxes(self.night.rules)
        typed = max(len(own) for sitting in sittings for own in sitting.scores or [()]) // len(self.parts)
        self.hands = max(typed, self.night.hands or _room_for(self.night))
        self.check_column = FIRST_SCORE + self.hands * len(self.parts)
        self.complaints = [
            [_as_formula(self._words(block, hand=hand + 1, sum=SUM)) for block in ("blank", "wrong")]
            for hand in range(min(self.hands, MOST_HANDS))
        ]
        self.file = io.BytesIO()
        self.book = xlsxwriter.Workbook(self.file, {"in_memory": True})
        # The same night gives the same bytes, which is how an unused workbook is known.
        self.book.set_properties({"created": datetime.datetime(2000, 1, 1)})
        self.heading = self.book.add_format({"bold": True, "bottom": 2, "text_wrap": True, "valign": "top"})
        self.alarm = self.book.add_format({"bold": True, "font_color": "#B00000", "bg_color": "#FFE0E0"})
        # By whether the row is a table's first, which has a line above it.
        self.rows = [
            {kind: self.book.add_format({"top": is_first, **look}) for kind, look in LOOKS.items()}
            for is_first in (0, 1)
        ]

    def to_bytes(self) -> bytes:
        self._scores(self.book.add_worksheet("Scores"))
        if self.night.is_numbered:
            self._names(self.book.add_worksheet("Names"))
        self._about(self.book.add_worksheet("Night"))
        self.book.close()
        return self.file.getvalue()

    def _scores(self, sheet: Worksheet) -> None:
        hands = (
            f"{titles.HAND} {hand + 1} {part}".strip() for hand in range(self.hands) for part in self.parts
        )
        last = (titles.CHECK, titles.SEAT, *([titles.CODES] if any(s.deals for s in self.sittings) else []))
        sheet.write_row(0, 0, (titles.ROUND, titles.TABLE, titles.PLAYER, *hands, *last), self.heading)
        sheet.freeze_panes(1, FIRST_SCORE)
        sheet.set_column(0, self.check_column, 8)
        sheet.set_column(2, 2, max(12, *(len(name) + 2 for name in entrants(self.sittings))))
        sheet.set_column(self.check_column, self.check_column, 44)
        sheet.set_selection(1, FIRST_SCORE, 1, FIRST_SCORE)
        row = 1
        for round_, sittings in groupby(self.sittings, lambda sitting: sitting.round):
            top = row
            for sitting in sittings:
                self._table(sheet, row, sitting)
                row += len(sitting.players)
            self._allow(sheet, top, row - 1)
            for name in self.night.byes.get(round_, ()):
                self._player(sheet, row, (round_, titles.BYE, name), self.rows[1])
                row += 1

    def _table(self, sheet: Worksheet, top: int, sitting: Sitting) -> None:
        for seat, name in enumerate(sitting.players):
            row, looks = top + seat, self.rows[seat == 0]
            self._player(sheet, row, (sitting.round, sitting.table, name), looks)
            typed = dict(enumerate(sitting.scores[seat] if sitting.scores else (), FIRST_SCORE))
            for column in range(FIRST_SCORE, self.check_column):
                number = read_number(text := typed.get(column, ""))
                _write(sheet, row, column, text if number is None else number, looks["score"])
            sheet.write_number(row, self.check_column + 1, seat + 1, looks["number"])
        if sitting.deals:
            codes = " ".join(deal.code or "" for deal in sitting.deals)
            _write(sheet, top, self.check_column + 2, codes, self.rows[1]["text"])
        self._check(sheet, top, len(sitting.players))

    def _player(self, sheet: Worksheet, row: int, cells: tuple[int, int | str, str], looks: Any) -> None:
        for column, (cell, kind) in enumerate(zip(cells, ("number", "number", "text"), strict=True)):
            _write(sheet, row, column, cell, looks[kind])

    def _check(self, sheet: Worksheet, top: int, players: int) -> None:
        """A hand that can't be turns red, and is named in words at the end of its table's first row."""
        bottom, step, counts = top + players - 1, len(self.parts), self.night.counts

        def check(hand: int) -> str:
            first = FIRST_SCORE + hand * step
            whole = xl_range(top, first, bottom, first + step - 1)
            columns = [xl_range(top, column, bottom, column) for column in range(first, first + step)]
            blank, wrong = (words.replace(SUM, f'"&SUM({columns[0]})&"') for words in self.complaints[hand])
            verdict = f'IF({self.boxes.wrong.format(*columns, players=players)},{wrong},"")'
            if not self.boxes.may_be_blank:
                figures = xl_range(top, first, bottom, first + counts - 1)
                verdict = f"IF(COUNTBLANK({figures})>0,{blank},{verdict})"
            return f'IF(COUNTA({whole})=0,"",{verdict})'

        checks = [check(hand) for hand in range(len(self.complaints))]
        a_check = min(HANDS_A_CHECK, LONGEST_FORMULA // (len(checks[-1]) + 1))
        for row, first in zip(range(top, bottom + 1), range(0, len(checks), a_check), strict=False):
            formula = "&".join(checks[first : first + a_check])
            sheet.write_formula(row, self.check_column, formula, self.rows[row == top]["check"], "")
        for start in range(FIRST_SCORE, FIRST_SCORE + step):
            cells = (
                xl_range(top, column, bottom, column) for column in range(start, self.check_column, step)
            )
            # The rows are fixed, and the columns follow the cell that is being coloured.
            is_wrong = ROW_NUMBER.sub(r"\1$\2", checks[0]) + '<>""'
            rule = {
                "type": "formula",
                "criteria": is_wrong,
                "format": self.alarm,
                "multi_range": " ".join(cells),
            }
            sheet.conditional_format(top, start, bottom, start, rule)

    def _allow(self, sheet: Worksheet, top: int, bottom: int) -> None:
        for part, (title, allowed) in enumerate(zip(self.parts, self.boxes.allowed, strict=True)):
            rule: dict[str, object] = {"validate": "list", "source": list(allowed)}
            if isinstance(allowed, range):
                rule = {
                    "validate": "integer",
                    "criteria": "between",
                    "minimum": allowed[0],
                    "maximum": allowed[-1],
                }
            rule["error_message"] = what_to_type(self.say, title, allowed)[:255]
            for column in range(FIRST_SCORE + part, self.check_column, len(self.parts)):
                sheet.data_validation(top, column, bottom, column, rule)

    def _names(self, sheet: Worksheet) -> None:
        sheet.write_row(0, 0, (*NAME_TITLES, self._words("names_lead")), self.heading)
        sheet.set_column(0, 1, 24, self.rows[0]["text"])
        sheet.set_column(2, 2, 60)
        for row, name in enumerate(entrants(self.sittings), 1):
            _write(sheet, row, 0, name, None)

    def _about(self, sheet: Worksheet) -> None:
        sheet.set_column(0, 2, 22, self.book.add_format({"align": "left"}))
        blocks = self.say.blocks("workbook.how_to", command=self.night.game.name)
        advice = ((bare(block.text),) for block in blocks if isinstance(block, Paragraph))
        for row, cells in enumerate([*about_rows(self.night), (), *advice]):
            for column, cell in enumerate(cells):
                _write(sheet, row, column, cell, None)

    def _words(self, block: str, **facts: object) -> str:
        return bare(self.say(f"workbook.{block}", **facts))


def _write(sheet: Worksheet, row: int, column: int, cell: int | str, look: Any) -> None:
    if isinstance(cell, int):
        sheet.write_number(row, column, cell, look)
    elif cell:
        # XlsxWriter would take text between these tags for its own markup. Reading drops the space.
        sheet.write_string(row, column, f"{cell} " if cell.endswith("</r>") else cell, look)
    else:
        sheet.write_blank(row, column, None, look)


def _as_formula(words: str) -> str:
    return '"' + words.replace('"', '""') + ' "'


def what_to_type(say: Wording, column: str, allowed: Sequence[int | str]) -> str:
    most = max((value for value in allowed if isinstance(value, int)), default=0)
    return bare(say("workbook.allowed", column=column.lower(), most=most))


def _room_for(night: Night) -> int:
    ending = night.card.ending_rule
    longer = int(night.rules[ending]) / int(night.game.house_rules({})[ending]) if ending else 1
    return (
        MOST_HANDS
        if night.card.boxes(night.rules).is_slow
        else min(MOST_HANDS, round(USUAL_HANDS * max(1, longer)))
    )
