"""The one way from a file's sheets to its games."""

import logging
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from cardprint.core.errors import CardprintError, placed, quoted, together
from cardprint.core.names import checked_names, identity
from cardprint.core.options import HouseRules
from cardprint.core.problems import OtherJob, Part, Problem, Setting
from cardprint.core.reading import name_of
from cardprint.games import AnyGame
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import read_number
from cardprint.scores.grid import Grid, Remark
from cardprint.scores.ledger import Ledger
from cardprint.scores.patience_log import read_log
from cardprint.scores.reading import Match, NoTableError, Reading, best_reading
from cardprint.scores.scorebook import Evening, NoScoresError, ScoreBook, result_of
from cardprint.scores.spreadsheets import Row
from cardprint.scores.subjects import Own, own_sheets
from cardprint.scores.tables import Table, find_tables, joined, runs
from cardprint.scores.tallies import read_tallies

MOST_NOTED = 8
log = logging.getLogger("cardprint")


def read_games(
    game: AnyGame,
    rules: HouseRules,
    file: str,
    sheets: Mapping[str, list[Row]],
    *,
    answers: Mapping[str, str],
    members: Collection[str] = (),
    left_out: Collection[str] = (),
    by_hand: bool = False,
) -> list[Evening]:
    """The games in a file, by night. Raises every fault and question together.

    With `by_hand`, only games that were kept hand by hand will do, and each result has its book."""
    from cardprint.league.files import read_evenings

    owns = own_sheets(game, rules, file, sheets, answers, members)
    if not isinstance(game, TableGame) or game.scorecard is None:
        return _marked(
            game, file, [(own, Ledger(file, own.sheet, own.answers, members, left_out)) for own in owns]
        )
    path, worksheets = Path(file), {own.sheet: own.rows for own in owns}
    rules, answers = (owns[0].rules, owns[0].answers) if owns else (rules, answers)
    if not by_hand and (evenings := read_evenings(game, rules, path, worksheets)) is not None:
        return evenings
    books = books_in(
        Match(game, rules, game.scorecard),
        path,
        worksheets,
        checked_names(answers.get("names", "")),
        answers.get("shape"),
        account_level=logging.INFO if by_hand else logging.DEBUG,
    )
    return [Evening(path.stem, tuple(result_of(game, book) for book in books), loose=True)]


def _marked(game: AnyGame, file: str, sheets: list[tuple[Own, Ledger]]) -> list[Evening]:
    """The games on sheets of marks: tallies, lists of winners and logs."""
    are_read = [
        read_tallies(game, own.rules, own.rows, ledger)
        if isinstance(game, TableGame)
        else read_log(game, own.rows, ledger)
        for own, ledger in sheets
    ]
    if not any(are_read):
        remedy = Problem("try: ", OtherJob("scorepad", game.name, (Setting("csv"),)), kind="empty-file")
        raise placed(file, NoScoresError("No results were found. To get a file to fill in, ", remedy))
    evenings = [evening for _, ledger in sheets for evening in ledger.evenings()]
    if faults := [fault for _, ledger in sheets for fault in ledger.faults]:
        raise together(faults)
    for (_, ledger), is_read in zip(sheets, are_read, strict=True):
        ledger.warn()
        if not is_read:
            log.warning("%s: set aside, as it holds no results.", ledger.place)
    return evenings


def books_in(
    match: Match,
    path: Path,
    worksheets: dict[str, list[Row]],
    names: tuple[str, ...] = (),
    shape: str | None = None,
    *,
    account_level: int = logging.INFO,
) -> list[ScoreBook]:
    """Logs what it read. Raises CardprintError with every fault in the file, a line each."""
    file, sheets = name_of(path), {title: rows for title, rows in worksheets.items() if rows}
    found: list[tuple[str, Reading]] = []
    faults: list[CardprintError] = []
    passed_over: list[str] = []
    for sheet, rows in sheets.items():
        place = f"{file}, sheet {quoted(sheet)}" if len(sheets) > 1 else file
        tables = find_tables(rows, match.card)
        passed_over += [] if tables else [f"{place}: set aside, as it holds no scores."]
        for run in runs(tables):
            row = f"{place}, row {(run[0].head or run[0].body)[0].number}"
            try:
                for reading in _games(run, match, names, shape):
                    if any(_sums_up(reading.grid, earlier) for _, earlier in found[-MOST_NOTED:]):
                        log.info("%s: checked, and not counted, as these are a game's totals again.", row)
                    else:
                        found.append((place, reading))
            except NoTableError:
                passed_over.append(f"{row}: set aside, as no players with scores were found here.")
            except CardprintError as error:
                faults.append(placed(row, error))
    for place, reading in found:
        faults += [
            placed(f"{place}, row {row}", CardprintError(text))
            for row, text in sorted(reading.faults, key=lambda fault: fault.row)
        ]
    if faults:
        raise together(faults)
    if not any(reading.entries for _, reading in found):
        columns = " and ".join(match.card.columns)
        plain = f"columns headed Round, Player, {columns}" if columns else "a row of names"
        raise placed(
            file, NoScoresError(f"No scores were found. There should be {plain}, with the scores below.")
        )
    for warning in passed_over:
        log.warning("%s", warning)
    found = [(place, reading) for place, reading in found if reading.entries]
    books = []
    for number, (place, reading) in enumerate(found, 1):
        players, part = reading.grid.players, f"game {number}" if len(found) > 1 else ""
        log.log(account_level, Problem(f"{place}, {part}: " if part else f"{place}: ", *_account(reading)))
        _warn(place, reading.doubts)
        winners = tuple(players[seat] for seat in reading.winners)
        books.append(
            ScoreBook(file, match.game.name, match.rules, players, tuple(reading.entries), winners, part)
        )
    return books


def _games(run: list[Table], match: Match, names: tuple[str, ...], shape: str | None) -> list[Reading]:
    """Under a repeated heading the game goes on, unless it was over."""
    whole = best_reading(joined(run), match, names, shape)
    if len(run) > 1 and whole.faults:
        apart = [best_reading(table, match, names, shape) for table in run]
        if all(reading.winners for reading in apart[:-1]):
            return apart
    elif len(run) > 1 and not any(line.label.text for line in whole.grid.lines):
        doubt = "the game was read as going on here. If a new one starts, leave an empty row above the names."
        whole.doubts.append(Remark(run[1].head[0].number, doubt))
    return [whole]


def _sums_up(grid: Grid, game: Reading) -> bool:
    """Whether a table only gives that game's result."""
    if len(grid.lines) != 1 or len(game.entries) < 2:
        return False
    shares = grid.lines[0].shares.items()
    given = {identity(grid.players[seat]): read_number(share.values[0].text) for seat, share in shares}
    return given == dict(zip(map(identity, game.grid.players), game.totals, strict=True))


def _account(reading: Reading) -> Iterator[Part]:
    grid, rounds = reading.grid, len(reading.entries)
    yield f"read {rounds} round{'s' * (rounds != 1)} for {', '.join(grid.players)}: "
    yield f"{grid.layout}, with {reading.shape.says}."
    checked: list[Part] = [
        quoted(line.label.text) if line.label.text else f"the totals on row {line.row}"
        for line in reading.checked
    ]
    if any(share.total.text or share.score.text for line in grid.lines for share in line.shares.values()):
        checked.append("the sums beside each round")
    for done, things in (
        ("Checked, not counted", list(dict.fromkeys(checked))),
        ("Set aside", list(grid.aside)),
    ):
        if things:
            more = f"; and {len(things) - MOST_NOTED} more" if things[MOST_NOTED:] else ""
            listed = [part for thing in things[:MOST_NOTED] for part in ("; ", thing)][1:]
            yield Problem(f" {done}: ", *listed, f"{more}.")


def _warn(place: str, doubts: list[Remark]) -> None:
    alike: dict[str, list[Remark]] = {}
    for doubt in sorted(doubts, key=lambda doubt: (doubt.row, str(doubt.text))):
        alike.setdefault(str(doubt.text), []).append(doubt)
    for own in alike.values():
        rows = dict.fromkeys(str(doubt.row) for doubt in own)
        log.warning(Problem(f"{place}, row{'s' * (len(rows) > 1)} {', '.join(rows)}: ", own[0].text))
