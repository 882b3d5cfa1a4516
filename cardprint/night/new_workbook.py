"""Laying a night's seating out in its workbook, with the checks on what is typed there."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from openpyxl.formatting.formatting import ConditionalFormattingList
from openpyxl.formatting.rule import FormulaRule
from openpyxl.formula.translate import Translator, TranslatorError
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from cardprint.core.names import identity
from cardprint.handouts.stationery import Stationery
from cardprint.night.draft import Draft, write
from cardprint.night.night import PRINT_STYLE, Night, Sitting, entrants
from cardprint.night.workbook import BYE, CHECK, CODES, NAME_TITLES, PLAYER, ROUND, SEAT, TABLE, hand_title
from cardprint.page.document import Paragraph
from cardprint.page.text import bare

USUAL_HANDS, MOST_HANDS = 20, 40  # room for a long game to the usual target, and to any
# In characters: what Excel allows a formula, and what leaves the largest workbook light enough to read.
LONGEST_FORMULA, ALL_FORMULAS = 8192, 8_000_000
PALE, NO_FILL, CENTRED = "FFFFFDF0", "00000000", Alignment(horizontal="center")
PLAIN, BOLD = Font(name="Calibri", sz=11), Font(name="Calibri", sz=11, b=True)
RED = Font(name="Calibri", sz=11, b=True, color="FFB00000")
LOOKS: dict[str, dict[str, object]] = {
    "heading": {"font": BOLD, "alignment": Alignment(wrap_text=True, vertical="top")},
    "number": {"alignment": CENTRED},
    "text": {"number_format": "@"},
    "score": {"alignment": CENTRED, "fill": PatternFill("solid", PALE)},
    "check": {"font": RED},
}
SUM = "{sum}"


class Line(NamedTuple):
    """A player's row. Someone with a bye has no seat."""

    round: int
    table: int | str
    name: str
    seat: int = 0
    codes: str = ""


class NightWorkbook:
    """A night that was seated again is laid out in the workbook that it came from."""

    def __init__(self, sittings: Sequence[Sitting], stationery: Stationery) -> None:
        self.sittings, self.night, self.before = sittings, sittings[0].night, sittings[0].night.before
        self.stationery, self.say = stationery, stationery.voice(self.night.game, self.night.rules)
        self.parts, self.boxes = self.night.columns, self.night.card.boxes(self.night.rules)
        self.draft, self.lines = Draft(self.before), list(_lines(sittings))
        self.sheet, self.top = self.draft.scores, self.before.heading.number + 1 if self.before else 2
        self.columns = {title: at + 1 for title, at in self.before.column_of.items()} if self.before else {}
        self.scores = [at + 1 for at in self.before.score_columns] if self.before else []

    def to_bytes(self) -> bytes:
        self._add_looks()
        self._clear()
        self._headings()
        self._move_rows()
        for row, line in enumerate(self.lines, self.top):
            self._line(row, line)
        self._checks()
        self._allow()
        if self.night.is_numbered:
            self._names(self.draft.book.create_sheet("Names", 1))
        self._about(self.draft.about)
        return self.draft.to_bytes()

    def _add_looks(self) -> None:
        for kind, look in LOOKS.items():
            side = Side("dotted" if kind == "score" else None)
            for name, top in ((f"Night {kind}", Side()), (f"Night {kind}, first", Side("thin"))):
                if name not in self.draft.book.named_styles:
                    border = Border(side, side, top, Side("medium" if kind == "heading" else None))
                    self.draft.book.add_named_style(
                        NamedStyle(name, border=border, **{"font": PLAIN, **look})
                    )

    def _clear(self) -> None:
        """Take away what is tied to the old rows: our rules for the scores, merging and hiding."""
        sheet = self.sheet

        def is_theirs(ranges: Any) -> bool:
            return any(cells.min_col not in self.scores for cells in ranges)

        allowed = sheet.data_validations
        allowed.dataValidation = [rule for rule in allowed.dataValidation if is_theirs(rule.sqref)]
        colours, sheet.conditional_formatting = sheet.conditional_formatting, ConditionalFormattingList()
        for own in colours:
            for rule in own.rules if is_theirs(own.sqref) else ():
                sheet.conditional_formatting.add(str(own.sqref), rule)
        for cells in [cells for cells in sheet.merged_cells.ranges if cells.max_row >= self.top]:
            sheet.unmerge_cells(str(cells))
        for row in sheet.row_dimensions.values():
            row.hidden = False

    def _headings(self) -> None:
        """Add the columns that are missing, and fit those for hands to the length of a game."""
        sheet, step, columns_were = self.sheet, len(self.parts), (dict(self.columns), list(self.scores))
        self._add_columns(ROUND, TABLE, PLAYER)
        typed = len(self.scores) if self.before and self.before.begun else 0
        wanted = max(typed, (self.night.hands or _room_for(self.night)) * step)
        while len(self.scores) != wanted:
            if is_short := len(self.scores) < wanted:
                sheet.insert_cols(at := max([self.columns[PLAYER], *self.scores]) + 1)
                self._heading(at, hand_title(len(self.scores), self.parts))
                self.scores.append(at)
            else:
                sheet.delete_cols(at := self.scores.pop())
            self.columns = {t: c + (c >= at) * (1 if is_short else -1) for t, c in self.columns.items()}
        self._add_columns(CHECK, SEAT, *([CODES] if any(one.deals for one in self.sittings) else []))
        if (self.columns, self.scores) != columns_were or not self.draft.keeps_looks:
            sheet.column_dimensions.clear()
            sheet.column_dimensions[self._letter(CHECK)].width = 44
            longest = max(len(line.name) for line in self.lines)
            sheet.column_dimensions[self._letter(PLAYER)].width = max(16, longest + 2)
            sheet.freeze_panes = f"{get_column_letter(self.scores[0])}{self.top}"

    def _add_columns(self, *titles: str) -> None:
        for title in titles:
            if title not in self.columns:
                self.columns[title] = self.sheet.max_column + bool(self.columns)
                self._heading(self.columns[title], title)

    def _heading(self, column: int, title: str) -> None:
        write(cell := self.sheet.cell(self.top - 1, column), title)
        cell.style = "Night heading"

    def _move_rows(self) -> None:
        """Each row goes whole to its player's new place in its round. What else was typed goes below them."""
        if not (before := self.before):
            return
        sheet, seats = self.sheet, dict(before.rows)
        order = [seats.pop((line.round, identity(line.name)), 0) for line in self.lines]
        ours, players = {*self.columns.values(), *self.scores}, set(before.rows.values())
        for (round_, _), row in seats.items():
            if any(cell.column not in ours and cell.data_type != "f" and cell.value for cell in sheet[row]):
                whose = f"{sheet.cell(row, self.columns[PLAYER]).value}: not in round {round_}"
                for column in ours:
                    write(sheet.cell(row, column), whose if column == self.columns[CHECK] else "")
                order.append(row)
        others = (row.number for row in before.sheets[before.sheet] if row.number not in players)
        order += (row for row in others if row >= self.top)
        last = get_column_letter(sheet.max_column)
        sheet.insert_rows(self.top, len(order))
        for row, old in enumerate(order, self.top):
            if old:
                sheet.move_range(f"A{old + len(order)}:{last}{old + len(order)}", row - old - len(order))
            for cell in sheet[row] if old in players and old != row else ():
                if cell.data_type == "f" and isinstance(cell.value, str) and cell.column not in ours:
                    with suppress(TranslatorError):
                        cell.value = Translator(cell.value, f"A{old}").translate_formula(f"A{row}")
        sheet.delete_rows(self.top + len(order), sheet.max_row)

    def _line(self, row: int, line: Line) -> None:
        cells = {title: self.sheet.cell(row, column) for title, column in self.columns.items()}
        values = {ROUND: line.round, TABLE: line.table, CHECK: "", SEAT: line.seat or "", CODES: line.codes}
        for title, cell in cells.items():
            # A chart's number stays where it is, and gets its name from another sheet.
            if title != PLAYER or cell.value is None:
                write(cell, values.get(title, line.name))
        kinds = {PLAYER: "text", CODES: "text", CHECK: "check"}
        looks = [(cell, kinds.get(title, "number")) for title, cell in cells.items()]
        looks += ((self.sheet.cell(row, at), "score" if line.seat else "number") for at in self.scores)
        for cell, kind in looks:
            # The organiser's own colours stay.
            if not cell.has_style or cell.fill.fgColor.rgb in (NO_FILL, PALE):
                cell.style = f"Night {kind}" if line.seat > 1 else f"Night {kind}, first"

    def _checks(self) -> None:
        """A hand that can't be turns red, and is named in words. A table's rows share out the naming."""
        hands, bottom = range(len(self.scores) // len(self.parts)), self.top + len(self.lines) - 1
        alarm = {"font": Font(b=True, color=RED.color), "fill": PatternFill(bgColor="FFFFE0E0")}
        for hand in hands:
            cells = " ".join(f"{at}{self.top}:{at}{bottom}" for at in self._letters(hand))
            is_wrong = self._check(hand, self.top, "1", "1", "$") + '<>""'
            self.sheet.conditional_formatting.add(cells, FormulaRule([is_wrong], **alarm))
        words = [
            [_as_formula(self._words(block, hand=hand + 1, sum=SUM)) for block in ("blank", "wrong")]
            for hand in hands[:MOST_HANDS]
        ]
        longest = len(self._check(len(words) - 1, bottom, *words[-1])) + 1
        named, a_row = (
            hands[: min(len(words), ALL_FORMULAS // len(self.sittings) // longest)],
            LONGEST_FORMULA // longest,
        )
        for row, line in enumerate(self.lines, self.top):
            if line.seat and (own := named[(line.seat - 1) * a_row : line.seat * a_row]):
                formula = "&".join(self._check(hand, row, *words[hand]) for hand in own)
                self.sheet.cell(row, self.columns[CHECK]).value = f"={formula}"

    def _check(self, hand: int, row: int, blank: str, wrong: str, fixed: str = "") -> str:
        """A table's cells are found by their round and table, so that the rows may be in any order."""
        keys = (fixed + self._letter(title) for title in (ROUND, TABLE))
        table = ",".join(f"{key}:{key},{key}{row}" for key in keys)
        columns = [f"{fixed}{at}:{fixed}{at}" for at in self._letters(hand)]
        own = [f"{table},{column}" for column in columns]
        total, players = f"SUMIFS({columns[0]},{table})", f"COUNTIFS({table})"
        is_wrong = self.boxes.wrong.format(*own, sum=total, players=players)
        verdict = "IF({},{},{})".format(is_wrong, wrong.replace(SUM, f'"&{total}&"'), '""')
        if not self.boxes.may_be_blank:
            figures = ",".join(f'{column},"<>"' for column in columns[: self.night.counts])
            verdict = f"IF(COUNTIFS({table},{figures})<{players},{blank},{verdict})"
        typed = "+".join(f'COUNTIFS({column},"<>")' for column in own)
        return f'IF({typed}=0,"",{verdict})'

    def _allow(self) -> None:
        bottom = self.top + len(self.lines) - 1
        advice = self.night.what_to_type(self.stationery)
        for part, allowed in enumerate(self.boxes.allowed):
            if isinstance(allowed, range):
                rule = DataValidation("whole", allowed[0], allowed[-1])
            else:
                rule = DataValidation("list", '"' + ",".join(map(str, allowed)) + '"')
            rule.allow_blank = rule.showErrorMessage = True
            rule.error = next(advice)[:255]
            for at in map(get_column_letter, self.scores[part :: len(self.parts)]):
                rule.add(f"{at}{self.top}:{at}{bottom}")
            self.sheet.add_data_validation(rule)

    def _names(self, sheet: Any) -> None:
        for column, title in zip("ABC", (*NAME_TITLES, self._words("names_lead")), strict=True):
            write(sheet[f"{column}1"], title)
            sheet[f"{column}1"].style = "Night heading"
            sheet.column_dimensions[column].width = 60 if column == "C" else 24
        for row, name in enumerate(entrants(self.sittings), 2):
            write(sheet.cell(row, 1), name)
            sheet.cell(row, 2).style = "Night text"

    def _about(self, sheet: Any) -> None:
        style = {name: getattr(self.stationery.style, name) for name in PRINT_STYLE}
        self.draft.agree(replace(self.night, style=style))
        if self.before and self.before.about and self.draft.keeps_looks:
            return
        for cells in sheet.iter_cols(max_col=3):
            sheet.column_dimensions[cells[0].column_letter].width = 22
            for cell in cells:
                cell.alignment = Alignment(horizontal="left")
        if not (self.before and self.before.about):
            blocks = self.say.blocks("workbook.how_to", command=self.night.game.name)
            for row, block in enumerate((b for b in blocks if isinstance(b, Paragraph)), sheet.max_row + 2):
                write(sheet.cell(row, 1), bare(block.text))

    def _letter(self, title: str) -> str:
        return str(get_column_letter(self.columns[title]))

    def _letters(self, hand: int) -> list[str]:
        step = len(self.parts)
        return [get_column_letter(at) for at in self.scores[hand * step : (hand + 1) * step]]

    def _words(self, block: str, **facts: object) -> str:
        return bare(self.say(f"workbook.{block}", **facts))


def _lines(sittings: Sequence[Sitting]) -> Iterator[Line]:
    for round_, own in groupby(sittings, lambda sitting: sitting.round):
        for sitting in own:
            codes = " ".join(deal.code or "" for deal in sitting.deals)
            for seat, name in enumerate(sitting.players, 1):
                yield Line(round_, sitting.table, name, seat, codes if seat == 1 else "")
        yield from (Line(round_, BYE, name) for name in sittings[0].night.byes.get(round_, ()))


def _as_formula(words: str) -> str:
    return '"' + words.replace('"', '""') + ' "'


def _room_for(night: Night) -> int:
    if night.card.boxes(night.rules).is_slow:
        return MOST_HANDS
    ending = night.card.ending_rule
    longer = int(night.rules[ending]) / int(night.game.house_rules({})[ending]) if ending else 1
    return min(MOST_HANDS, round(USUAL_HANDS * max(1, longer)))
