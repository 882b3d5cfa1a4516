"""A sheet of final totals, with a row a game and a column a player, as against the rounds of one game."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.names import identity
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import Objections, Scorecard, is_blank, read_number
from cardprint.scores import words
from cardprint.scores.dates import ISO_ADVICE, is_date
from cardprint.scores.ledger import Headed, Ledger, is_summary, nights, sections
from cardprint.scores.scorebook import Result
from cardprint.scores.spreadsheets import Cell, Row

SAYS_SO = re.compile(r"\bfinal totals\b", re.IGNORECASE)
ROUND = words.any_of(r"(round|rnd|rd)s?\W*(no|nr|number)?")
UNCLEAR = (
    'a row here could be a whole game, or one round of a game. For whole games, type "Final totals" in a '
    "row above the names; for rounds, number them in a column headed Hand."
)
ABSENT = words.any_of(r"abs(ent)?|away|n/?a|dnp|x")
OTHER = words.any_of(r"hands|rounds|players|venue|time|scorer|year|month|winners|id")
# A total, or a mistyped one.
FIGURE = re.compile(r"\W*\w?\d.*|[=#].*|Err:\d+")


@dataclass
class TotalsRow:
    """A row of figures, with the cell of each player."""

    row: Row
    section: Headed
    night: Cell
    cells: dict[str, Cell]

    @cached_property
    def totals(self) -> dict[str, int]:
        numbers = ((name, read_number(cell.text)) for name, cell in self.cells.items() if cell.text)
        return {name: number for name, number in numbers if number is not None}

    @property
    def label(self) -> str:
        """Whatever stands before the players' cells."""
        return " ".join(self.row.cells[: min(cell.column for cell in self.cells.values())])

    def under(self, heading: words.Words) -> str:
        return self.row.at(self.section.column(heading)).text


def are_whole_games(
    game: TableGame[Any, Any], rules: HouseRules, titles: list[Row], lines: list[TotalsRow]
) -> bool | None:
    """Whether more rows end a game than could be a round of one, or None if there is no telling."""
    card = game.scorecard
    assert card is not None
    if not lines:
        return False
    ended = [len(line.totals) > 1 and bool(game.winners(rules, [*line.totals.values()])) for line in lines]
    could_be = [_is_a_round(card, rules, *pair) for pair in zip(lines, [None, *lines], strict=False)]
    games, rounds = sum(ended), sum(could and not end for could, end in zip(could_be, ended, strict=True))
    if rounds > games and card.shapes[0].proves_a_round:
        return False
    if any(SAYS_SO.search(text) for row in titles for text in row.texts):
        return True
    numbers = {line.under(ROUND) for line in lines} - {""}
    several_nights = len({line.night.text for line in lines} - {""}) > 1
    labels = {
        (line.night.text, line.under(words.WHOLE_GAME)) for line in lines if line.under(words.WHOLE_GAME)
    }
    is_labelled = several_nights or len(labels) == len(lines)
    if numbers and (games <= rounds or (len(numbers) == 1 and all(could_be) and not is_labelled)):
        return None if rounds and several_nights and len(numbers) == 1 else False
    if not rounds:
        if len(lines) == 1 and could_be[0]:
            return is_labelled or bool(lines[0].night.text) or None
        return bool(games) or is_labelled or all(_could_be_totals(card, rules, line) for line in lines)
    if (games > rounds and (is_labelled or ended[0])) or (games == rounds and several_nights):
        return True
    return None if is_labelled or games >= rounds or (games and lines[0].night.text) else False


def _is_a_round(card: Scorecard, rules: HouseRules, line: TotalsRow, above: TotalsRow | None) -> bool:
    """Whether a row could be one round, as it stands or by what it adds to the row above."""
    before = above.totals if above else {}
    written = [[cell.text] for cell in line.cells.values()]
    rises = [[str(total - before.get(name, 0))] for name, total in line.totals.items()]
    for shape in (shape for shape in card.shapes if shape.cells == 1 and line.totals):
        objections = Objections()
        shape.score(rises if shape.is_running else written, rules, objections)
        if not objections.faults or (shape.proves_a_round and objections.may_be_a_round):
            return True
    return False


def _could_be_totals(card: Scorecard, rules: HouseRules, line: TotalsRow) -> bool:
    objections = Objections()
    card.check_totals([*line.totals.values()], rules, objections)
    return card.shapes[0].proves_a_round and len(line.totals) > 2 and not objections.faults


def read_totals(game: TableGame[Any, Any], rules: HouseRules, rows: list[Row], ledger: Ledger) -> bool:
    """Enter each game in the ledger. False if the rows are something else, such as one game's hands."""
    assert game.scorecard is not None
    if not (found := headed_by_names(rows, game.scorecard)):
        return False
    columns = [night_column(part) for part in found]
    night_of = nights(rows, found, columns)
    lines: list[TotalsRow] = []
    for part, column in zip(found, columns, strict=True):
        tops = {ledger.player(top.row, top.text): top for top in player_columns(part, column, ledger)}
        for row in part.body:
            cells = {name: row.at(top.column) for name, top in tops.items()}
            line = TotalsRow(row, part, night_of[row.number], cells)
            if _is_a_game(line, lines, ledger):
                lines.append(line)
    titles = [row for row in rows if row.number < found[0].head.number]
    verdict = are_whole_games(game, rules, titles, lines)
    if verdict is None:
        # What else looked wrong may be right, if these are rounds.
        ledger.refuse_only(lines[0].row.number, UNCLEAR)
    elif verdict:
        for row in filter(lambda row: sum(map(str.isdecimal, row.texts)) > 2, titles):
            ledger.doubt(row.number, "set aside, as there are no names above it.")
        is_dated = 2 * sum(is_date(line.night.text) for line in lines) > len(lines)
        for line in lines:
            if is_dated and line.night.text and not is_date(line.night.text):
                ledger.refuse(line.night.row, f"{quoted(line.night.text)} is not a date. {ISO_ADVICE}")
            else:
                _count(game, rules, line, ledger)
        ledger.tell("final totals", len(lines), "game")
    return verdict is not False


def _is_a_game(line: TotalsRow, above: list[TotalsRow], ledger: Ledger) -> bool:
    """Whether a row is a game. Any other is checked if it adds up those above, and else is set aside."""
    row, totals = line.row, line.totals
    if not totals and not any(cell.is_broken or cell.text.startswith("=") for cell in line.cells.values()):
        if len(row.filled) > 1 and any(not is_blank(cell.text) for cell in line.cells.values()):
            ledger.doubt(row.number, "set aside, as it holds no totals.")
        return False
    if words.SUMMARY.fullmatch(row.texts[0]):
        return False
    is_labelled = is_summary(row)
    is_last = row is next(filter(has_figures, reversed(line.section.body)), None)
    is_large = sum(totals.values()) >= sum(sum(game.totals.values()) for game in above[-2:])
    # A row with a date or a number of its own is a game, whatever it adds up to.
    if not is_labelled and (len(above) < 2 or not (is_last or is_large) or any(map(str.isdigit, line.label))):
        return True
    spans = [
        above,
        [other for other in above if other.section is line.section],
        [other for other in above if other.night.text == line.night.text],
    ]
    # One game again is a repeat, and no sum.
    spans = [span for span in spans if is_labelled or len(span) > 1]
    sums = [{name: sum(game.totals.get(name, 0) for game in span) for name in totals} for span in spans]
    due = max(sums, key=lambda due: len(due.items() & totals.items()))
    wrong = [name for name in totals if totals[name] != due[name]]
    if not is_labelled and 2 * len(wrong) >= len(totals):
        return True
    for name in wrong:
        ledger.refuse(row.number, f"the total for {name} is {totals[name]}, but it comes to {due[name]}.")
    return False


def _count(game: TableGame[Any, Any], rules: HouseRules, line: TotalsRow, ledger: Ledger) -> None:
    assert game.scorecard is not None
    row, totals, objections = line.row.number, line.totals, Objections()
    for name, cell in line.cells.items():
        if name in totals or not cell.text or ABSENT.fullmatch(cell.text):
            continue
        if is_blank(cell.text):
            ledger.doubt(row, "a dash was read as not playing. Write 0 for a player who scored nothing.")
        else:
            advice = "Type the total, or leave the cell empty if they didn't play."
            objections.fault(None, f"for {name}, {quoted(cell.text)} is not a whole number. {advice}")
    if not objections.faults:
        try:
            game.seats(len(totals), rules)
            game.scorecard.check_totals(list(totals.values()), rules, objections)
        except CardprintError as error:
            objections.fault(
                None, Problem(error.problem, " Give each table a row, with a total for each player.")
            )
    players = list(totals)
    for seat, fault in objections.faults:
        ledger.refuse(row, fault if seat is None else Problem(f"for {players[seat]}, ", fault))
    if objections.faults:
        return
    winners = tuple(players[seat] for seat in game.winners(rules, list(totals.values())))
    named = line.under(words.WINNER)
    if winners and identity(named) in {*map(identity, line.cells)} - {*map(identity, winners)}:
        ledger.refuse(row, f"the winner is given as {named}, but by these totals it is {winners[0]}.")
    ledger.games.append((line.night, Result(ledger.source(row), totals, winners)))


def has_figures(row: Row) -> bool:
    return sum(read_number(text) is not None for text in row.texts) > 1


def headed_by_names(rows: list[Row], card: Scorecard) -> list[Headed]:
    """The parts of a sheet that have names above figures, or none if it was kept hand by hand."""
    found: list[Headed] = []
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
    known = words.is_known(text) or any(word.fullmatch(text) for word in (words.NIGHT, OTHER, words.SUMMARY))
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


def _columns(part: Headed) -> dict[Cell, list[str]]:
    """What the games have under each heading."""
    games = [row for row in part.body if has_figures(row) and not is_summary(row)]
    tops = map(part.head.at, range(max(len(row.cells) for row in (part.head, *part.body))))
    return {top: [text for row in games if (text := row.at(top.column).text)] for top in tops}


def night_column(part: Headed) -> int:
    """The column that holds dates, whatever its heading, or else one headed like "Week"."""
    dated = (top.column for top, texts in _columns(part).items() if 2 * sum(map(is_date, texts)) > len(texts))
    return next(dated, part.column(words.NIGHT))


def player_columns(part: Headed, night: int, ledger: Ledger) -> list[Cell]:
    """The heading of each player's column."""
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
