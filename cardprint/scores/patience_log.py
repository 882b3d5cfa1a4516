"""The club log of a patience, shaped like its printed pad: a row for each person's try at a deal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from cardprint.core.codes import read_code
from cardprint.core.errors import CardprintError, quoted
from cardprint.core.names import identity
from cardprint.games import AnyGame, game_of
from cardprint.kinds.table.scorecard import LOST, WON, is_blank, read_number
from cardprint.scores import words
from cardprint.scores.dates import is_date
from cardprint.scores.ledger import Ledger, is_summary, nights, or_above, sections
from cardprint.scores.scorebook import Result
from cardprint.scores.spreadsheets import Cell, Row

DEAL = words.any_of(r"(deal|code|game)( ?\W*(date|code|no|number)\b.*)?")
RESULT = words.any_of(r"(won|win|solved|result|out)( ?\W*(y|yes|lost|loss)\b.*)?")
# In a tally any mark is a win. Under "Won?", a cross is yes to some people and no to others.
CROSSES = ("x", "×")
YES = {*WON, "true", "solved", "yep", "yeah", "✅", "☑"} - {*CROSSES, "✗"}
NO = {*LOST, "false", "lose", "loss", "nope", "not", "stuck", "gave up", "✗", "✘", "❌"}
LIKE_A_CODE = re.compile(r"(?=.*\d)\w{3,5}-\w{3,5}-\w{3,5}(-\w+)?|\d(?=.*[a-z])\w{11,}", re.IGNORECASE)
ROWS = 18


@dataclass
class Deal:
    """Each player's first try: its row, and whether they won."""

    night: Cell
    codes: tuple[str, ...]  # its own, if that was written
    tries: dict[str, tuple[int, bool]] = field(default_factory=dict)


def empty_log(names: Sequence[str], more_columns: Sequence[str]) -> list[list[object]]:
    head: list[object] = ["Name", "Deal (date or code)", "Won?", *more_columns]
    repeated = [*names] * max(1, ROWS // len(names)) if names else [""] * ROWS
    rows: list[list[object]] = [[name, *[""] * (len(head) - 1)] for name in repeated]
    return [head, *rows]


def read_log(game: AnyGame, rows: list[Row], ledger: Ledger) -> bool:
    """Enter each deal in the ledger, with 1 for a win and 0 for a loss. False if the rows are no log."""
    found = sections(rows, _is_heading)
    night_of = nights(rows, found, [part.column(words.NIGHT) for part in found])
    tries: list[tuple[Cell, Cell, Cell, bool]] = []
    for part in found:
        columns = [part.column(heading) for heading in (words.PLAYER, DEAL, RESULT)]
        answers = {_word(row.at(columns[-1]).text) for row in part.body}
        deal = Cell(0, 0, "")
        for row in part.body:
            name, own, answer = map(row.at, columns)
            night = night_of[row.number]
            # A new date ends the deal above.
            deal = or_above(own, deal if deal.row >= night.row else night)
            if is_summary(row) or (len(row.filled) == 1 and not answer.text):
                continue
            if (won := _has_won(name, answer, answers, ledger)) is not None:
                tries.append((name, deal._replace(text=_in_full(game, deal, ledger)), night, won))
    days, _ = ledger.days([deal for _, deal, _, _ in tries])
    deals: dict[object, Deal] = {}
    for name, deal, night, won in tries:
        # "Deal 1" is another deal each night, but a code or a date is always the same one.
        is_named = is_date(deal.text) or LIKE_A_CODE.fullmatch(deal.text)
        key = days.get(deal.text) or identity(deal.text), "" if is_named else night.text
        codes = (deal.text,) if LIKE_A_CODE.fullmatch(deal.text) and not is_date(deal.text) else ()
        own_tries = deals.setdefault(key, Deal(night if night.text else deal, codes)).tries
        player = ledger.player(name.row, name.text)
        first, _ = own_tries.setdefault(player, (name.row, won))
        if first != name.row and deal.row <= first:
            ledger.refuse(
                name.row, f"{player} is also on row {first}, and no new deal is named. Write it in."
            )
        elif first != name.row:
            ledger.doubt(name.row, f"{player} has this deal on row {first} too. Only that first try counts.")
    for each in deals.values():
        totals = {player: int(won) for player, (_, won) in each.tries.items()}
        source = ledger.source(min(row for row, _ in each.tries.values()))
        ledger.games.append(
            (each.night, Result(source, totals, tuple(filter(totals.get, totals)), set_deals=each.codes))
        )
    if deals:
        ledger.tell("log", len(deals), "deal")
    return bool(found)


def _is_heading(row: Row) -> bool:
    return all(any(map(heading.fullmatch, row.texts)) for heading in (words.PLAYER, RESULT))


def _word(answer: str) -> str:
    number = read_number(answer)
    return {0: "no", 1: "yes", None: answer}.get(number, answer).lower().strip(".!\ufe0f ")


def _has_won(name: Cell, answer: Cell, answers: set[str], ledger: Ledger) -> bool | None:
    """Whether a try was won, or None if it can't count. Among ticks, a cross is a loss."""
    word = _word(answer.text)
    if is_blank(answer.text):
        if name.text:
            ledger.doubt(
                name.row, "not counted, as it doesn't say whether the deal was won. Write yes or no."
            )
    elif not name.text:
        ledger.refuse(name.row, "there is a result here, but no name. Write it in.")
    elif word in YES or word in NO:
        return word in YES
    elif word in CROSSES and answers & {"✓", "✔", "✅", "☑"} and not answers & NO:
        return False
    else:
        ledger.refuse(
            name.row, f"for {name.text}, {quoted(answer.text)} could be won or lost. Write yes or no."
        )
    return None


def _in_full(game: AnyGame, deal: Cell, ledger: Ledger) -> str:
    """A code as it is printed, and any other name for a deal as it stands."""
    try:
        code = read_code(deal.text)
        if (owner := game_of(code)) not in (game, game.puzzle):
            ledger.refuse(deal.row, f"{code} is a deal of {owner.name}. Keep a log for each game.")
    except CardprintError as error:
        if LIKE_A_CODE.fullmatch(deal.text) and not is_date(deal.text):
            ledger.refuse(deal.row, error.problem)
        return deal.text
    return str(code)
