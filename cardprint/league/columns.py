"""The headings of a sheet of final totals: which rows they are, and which columns are players'."""

import re

from cardprint.core.errors import quoted
from cardprint.core.names import identity
from cardprint.kinds.table.scorecard import Scorecard, is_blank, read_number
from cardprint.league.dates import is_date
from cardprint.league.ledger import NIGHT, Ledger, Section, is_summary, sections
from cardprint.scores import words
from cardprint.scores.spreadsheets import Cell, Row

ABSENT = words.any_of(r"abs(ent)?|away|n/?a|dnp|x")
OTHER = words.any_of(r"hands|rounds|players|venue|time|scorer|year|month|winners|id")
# A total, or a mistyped one.
FIGURE = re.compile(r"\W*\w?\d.*|[=#].*|Err:\d+")


def has_figures(row: Row) -> bool:
    return sum(read_number(text) is not None for text in row.texts) > 1


def headed_by_names(rows: list[Row], card: Scorecard) -> list[Section]:
    """None at all, if a heading shows that the sheet was kept hand by hand."""
    found: list[Section] = []
    for part in sections(rows, _is_heading):
        # A remark across a few cells leaves the figures below it to the names above.
        if found and _figures_under(part.head, part.body) < _figures_under(found[-1].head, part.body) - 1:
            found[-1].body += [part.head, *part.body]
        else:
            found.append(part)
    found = [part for part in found if any(map(has_figures, part.body))]
    return [] if any(_is_by_hand(part.head, card) for part in found) else found


def _figures_under(head: Row, body: list[Row]) -> int:
    first = next(filter(has_figures, body), Row(0, []))
    return sum(
        read_number(first.at(top.column).text) is not None for top in head.filled if _is_a_name(top.text)
    )


def _is_heading(row: Row) -> bool:
    if len(row.filled) < 2 or any(read_number(text) is not None for text in row.texts):
        return False
    names = [cell for cell in row.filled if _is_a_name(cell.text) and not cell.is_broken]
    is_remark = is_summary(row) or is_date(row.texts[0]) or words.WINNER.fullmatch(row.texts[0])
    return len(names) > 1 and not is_remark and sum(bool(ABSENT.fullmatch(text)) for text in row.texts) < 2


def _is_a_name(text: str) -> bool:
    known = words.is_known(text) or any(word.fullmatch(text) for word in (NIGHT, OTHER, words.SUMMARY))
    return not (known or is_blank(text) or is_date(text))


def _is_by_hand(head: Row, card: Scorecard) -> bool:
    """The players are down the side, the hands are numbered, or a player has several cells."""
    return any(
        words.PLAYER.fullmatch(text)
        or words.HAND.fullmatch(text)
        or words.round_number(text) is not None
        or text.title() in card.columns
        for text in head.texts
        if not OTHER.fullmatch(text)
    )


def _columns(part: Section) -> dict[Cell, list[str]]:
    """What the games have under each heading."""
    games = [row for row in part.body if has_figures(row) and not is_summary(row)]
    tops = map(part.head.at, range(max(len(row.cells) for row in (part.head, *part.body))))
    return {top: [text for row in games if (text := row.at(top.column).text)] for top in tops}


def night_column(part: Section) -> int:
    """One that holds dates, whatever its heading, or else one headed like "Week"."""
    dated = (top.column for top, texts in _columns(part).items() if 2 * sum(map(is_date, texts)) > len(texts))
    return next(dated, part.column(NIGHT))


def player_columns(part: Section, night: int, ledger: Ledger) -> list[Cell]:
    """Their headings."""
    players: dict[str, Cell] = {}
    for top, texts in _columns(part).items():
        column = f"the column {quoted(top.text)}"
        is_count = len(texts) > 1 and texts[0] == "1" and words.counts_up(texts)
        if top.column == night or (top.text and not _is_a_name(top.text)):
            continue
        if not top.text:
            if not is_count and texts != ["1"] and any(read_number(text) is not None for text in texts):
                ledger.refuse(top.row, f"there is no name above column {top.column + 1}. Write one in.")
        elif not any(map(FIGURE.fullmatch, texts)) and not all(map(_is_absent, texts)):
            ledger.doubt(top.row, f"{column} was set aside, as it holds no totals.")
        elif is_count:
            ledger.refuse(top.row, f"{column} counts up, so it may be no player's. Head it Game.")
        elif players.setdefault(identity(top.text), top) is not top:
            ledger.refuse(top.row, f"two players are called {quoted(top.text)}. Add an initial to one.")
    return list(players.values())


def _is_absent(text: str) -> bool:
    return is_blank(text) or bool(ABSENT.fullmatch(text))
