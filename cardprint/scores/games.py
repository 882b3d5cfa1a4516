"""The one way from a file's sheets to its games."""

import logging
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import compress, count, repeat, takewhile
from pathlib import PurePath

from cardprint.core.errors import CardprintError, placed, quoted, together
from cardprint.core.names import identity
from cardprint.core.options import HouseRules
from cardprint.core.problems import OtherJob, Problem, Setting
from cardprint.games import AnyGame
from cardprint.scores import words
from cardprint.scores.caveats import heeded
from cardprint.scores.grid import Grid, Match
from cardprint.scores.layouts import grids_of
from cardprint.scores.ledger import Ledger
from cardprint.scores.marks import read_marks
from cardprint.scores.questions import Choice, answer
from cardprint.scores.readings import Reading, open_topic, readings_of, survivors
from cardprint.scores.scorebook import (
    Evening,
    NoScoresError,
    OtherGameError,
    Result,
    ScoreBook,
    partners,
    result_of,
)
from cardprint.scores.scorer import Played
from cardprint.scores.spreadsheets import NOTHING, Row
from cardprint.scores.subjects import Subject
from cardprint.scores.summaries import hold_games
from cardprint.scores.tables import Table, is_unmarked

MOST_NOTED = 8
NO_LOG = (
    'No results were found. They need yes or no for each try at a deal, under headings "Name, Deal, Won?". '
    "A count of wins can't be ranked, as it doesn't say who tried which deal."
)
NO_TALLY = (
    'No results were found. They need a mark for each win, under headings such as "Player, 1, 2, 3", or a '
    'list headed "Winner, Others". A table of games played and won doesn\'t say who played whom.'
)
# The readings of a table that nothing rules out, the likeliest first.
Rivals = list[Reading]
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
    filled, questions = {tab: rows for tab, rows in sheets.items() if rows}, dict[str, CardprintError]()
    subjects: dict[str, Subject] = {}
    for tab, rows in filled.items():
        ledger = Ledger(file, tab if len(filled) > 1 else "", answers, members, left_out, by_hand, questions)
        subjects[tab] = Subject(Match(game, rules, ledger), rows, [tab, PurePath(file).stem])
    if questions:
        raise together(questions.values())
    tables = [found for tab, own in subjects.items() for found in _read(own.tables, tab, own.match)]
    ledgers, read = (
        [own.ledger for own in subjects.values()],
        {one.grid.match.ledger.sheet for one, *_ in tables},
    )
    is_unused = Match(game, rules).has_marks and any(map(is_unmarked, filled.values()))
    if not (tables or is_unused or any(fault for ledger in ledgers for fault in ledger.faults)):
        raise _nothing_found(Match(game, rules), file, subjects.values())
    # In a league, the names may be those of another file.
    if tables and by_hand:
        _check_names([one.grid for one, *_ in tables])
    tables = list(compress(tables, hold_games([one for one, *_ in tables])))
    numbers = count(1) if sum(len(one.counted) for one, *_ in tables) > 1 else repeat(0)
    for table in tables:
        _enter(table, numbers)
    evenings = [evening for ledger in ledgers for evening in ledger.evenings()]
    if faults := dict.fromkeys(fault for ledger in ledgers for fault in ledger.faults):
        raise together(faults)
    for own in subjects.values():
        for text in dict.fromkeys(quoted(claim.text) for claim in own.others):
            log.warning(
                "%s: %s names another game, so those scores were passed over.", own.ledger.place, text
            )
        if own.ledger.sheet not in read and not own.others:
            log.warning("%s: set aside, as it holds no scores.", own.ledger.place)
        own.ledger.warn()
    return evenings


def _nothing_found(match: Match, file: str, subjects: Iterable[Subject]) -> CardprintError:
    for own in subjects:
        for claim in own.others:
            name = answer(claim.topic, "name", file)
            remedy = (
                Problem(" If it is only a name, say so: ", name, kind="only-a-name") if claim.word else ""
            )
            return OtherGameError(f"{own.ledger.place}: {quoted(claim.text)} names another game.", remedy)
    lack = NO_LOG if match.is_log else NO_TALLY if match.has_marks else "No scores were found."
    remedy = Problem("try: ", OtherJob("scorepad", match.game.name, (Setting("csv"),)), kind="empty-file")
    return placed(file, NoScoresError(f"{lack} To get a file to fill in, ", remedy))


def _read(tables: list[Table], tab: str, match: Match) -> Iterator[Rivals]:
    # The sheet's own title stands over all its tables, unlike what follows "Game 1".
    top = (text for table in tables[:1] for row in table.titles[:MOST_NOTED] for text in row.texts)
    titles = [*takewhile(lambda text: not words.NEW_GAME.search(text), top), tab]
    parts = [ways for table in tables for ways in _grids(table, titles, match)]
    if match.has_marks:
        corners = [row.texts[0] for table in tables[:1] for row in table.head]
        found = read_marks([ways[0] for ways in parts], [*titles, *corners], match)
    else:
        found = (list(readings_of(ways)) for ways in parts)
    return map(survivors, filter(None, found))


def _grids(table: Table, titles: list[str], match: Match) -> Iterator[list[Grid]]:
    try:
        parts = grids_of(table, match)
    except CardprintError as error:
        match.ledger.refuse(table.row, error.problem)
        return
    if not parts:
        match.ledger.doubt(table.row, "set aside, as no players with scores were found here.")
    for ways in parts:
        for grid in ways:
            grid.says += titles
        if len(grids := [own for grid in ways if (own := heeded(grid))]) == len(ways):
            yield grids


def _check_names(grids: list[Grid]) -> None:
    seen, ledger = {identity(name) for grid in grids for name in grid.players}, grids[0].match.ledger
    for name in (name for key, name in ledger.names.items() if key not in seen):
        fault = Problem(Setting("names"), f" has {quoted(name)}, but no scores have that name.")
        ledger.refuse(grids[0].row, fault)


def _ask(ledger: Ledger, topic: str, options: list[Reading]) -> None:
    said = [one.assumes[topic] for one in options]
    cause = Problem(said[0].question)
    for row, fault in [fault for one in options for fault in one.faults][:1]:
        cause = Problem(cause, f" One way has a fault on row {row}: ", fault)
    if ledger.by_hand and topic.startswith("column "):
        fewest = ",".join(min(options, key=lambda one: len(one.grid.players)).grid.players)
        listing = " The players can also be listed, as in ", Setting("names", fewest), "."
        cause = Problem(cause, Problem(*listing, kind="list-players"))
    choices = [
        Choice(
            f"{way.words}, so {one.outcome()}",
            Setting(topic, way.value) if topic == "shape" else answer(topic, way.value, ledger.file),
        )
        for one, way in zip(options, said, strict=True)
    ]
    ledger.question(topic, cause, choices)


def _enter(rivals: Rivals, numbers: Iterator[int]) -> None:
    reading, grid = rivals[0], rivals[0].grid
    match, ledger = grid.match, grid.match.ledger
    for said in filter(None, map(words.WHO_WINS.search, grid.says)):
        if (said[1].lower() == "low") != match.card.low_wins:
            claim = f"it says {quoted(said[0])}, which is not so at {match.game.name}."
            ledger.refuse(grid.row, f"{claim} If these are that game's scores, take those words out.")
    if asked := open_topic(rivals):
        _ask(ledger, *asked)
        return
    if ledger.by_hand and reading.shape is None:
        remedy = Problem('rank them with "', OtherJob("standings", match.game.name), '"', kind="whole-games")
        ledger.refuse(grid.row, Problem("these are games' final totals, and not rounds, so ", remedy, "."))
        return
    if reading.shape is None:
        games = f"{len(reading.counted)} game{'s' * (len(reading.counted) != 1)}"
        read = f"{'results' if match.has_marks else 'final totals'} of {games} from row {grid.row}."
        log.info("%s: read the %s%s", ledger.place, read, _noted("Set aside", grid.aside))
    elif reading.assumes["rows"].value == "games":
        ledger.doubt(grid.row, "each line below was counted as a game of one round, won by the best score.")
    for game in reading.games:
        first, part = game.lines[0], f"game {number}" if game.totals and (number := next(numbers)) else ""
        if game.is_left_out(ledger):
            continue
        for row, fault in game.faults:
            ledger.refuse(row, fault, first.spot if part or not ledger.by_hand else "")
        for row, doubt in (*grid.doubts, *game.doubts):
            ledger.doubt(row, doubt)
        if game.faults or not game.totals:
            continue
        teams, codes = partners(match.game, match.rules, [*game.totals]), (game.code,) if game.code else ()
        result = Result(f"{ledger.place}, {first.spot}", game.totals, game.winners, teams, None, codes)
        if reading.shape:
            players, entries = tuple(game.totals), tuple(game.entries)
            book = ScoreBook(ledger.file, match.game.name, match.rules, players, entries, game.winners, part)
            result = result_of(match.game, book)
            place = f"{ledger.place}, {part}" if part else ledger.place
            is_told = ledger.by_hand or any(way.value == "other" for way in reading.assumes.values())
            log.log(logging.INFO if is_told else logging.DEBUG, "%s: %s", place, _account(reading, game))
        ledger.games.append((NOTHING if ledger.by_hand else first.night, result))


def _account(reading: Reading, game: Played) -> str:
    assert reading.shape is not None
    grid, rounds = reading.grid, len(game.entries)
    account = f"read {rounds} round{'s' * (rounds != 1)} for {', '.join(game.totals)}: "
    account += f"{grid.layout}, with {reading.shape.says}."
    checked = [quoted(line.label) if line.label else f"the totals on row {line.row}" for line in game.checked]
    checked += ["the sums beside each round"] if (grid.parts.score, grid.parts.total) != (None, None) else []
    return account + _noted("Checked, not counted", checked) + _noted("Set aside", grid.aside)


def _noted(done: str, things: list[str]) -> str:
    more = f"; and {len(things) - MOST_NOTED} more" if things[MOST_NOTED:] else ""
    return f" {done}: {'; '.join(things[:MOST_NOTED])}{more}." if things else ""
