"""Score pads, and checked score sheets."""

import logging
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING

from cardprint.core.errors import CardprintError, within
from cardprint.core.names import as_many_names, tidy
from cardprint.core.options import HouseRules
from cardprint.core.problems import OtherJob, Setting, leave_out
from cardprint.core.reading import name_of
from cardprint.core.work import Progress
from cardprint.core.writing import Content, Folder, Written, write_set
from cardprint.games import AnyGame, game_named, scored_game_named
from cardprint.handouts.printing import print_set, ready_stationery
from cardprint.jobs.catalogue import GameInfo, house_rules
from cardprint.jobs.job import ARGUMENTS, SHARED, Job, Option, Order, Screen
from cardprint.kinds.table.game import TableGame
from cardprint.league.choices import League, Typed, as_typed
from cardprint.league.files import ScoreFiles, paths_in
from cardprint.league.people import People, require_known, spelt_alike
from cardprint.league.standings import ROUNDS, draw_up, each_once
from cardprint.page.document import Paragraph
from cardprint.page.style import Style
from cardprint.page.text import bare, plain
from cardprint.scores.games import read_games
from cardprint.scores.scorebook import Evening, ScoreBook, result_of
from cardprint.scores.spreadsheets import list_separator, read_worksheets, write_csv
from cardprint.scores.subjects import label
from cardprint.scores.tallies import side_name

if TYPE_CHECKING:
    from cardprint.handouts.stationery import Stationery

log = logging.getLogger("cardprint")
PAGES = range(1, 201)
# The room in an empty file.
CSV_ROUNDS, TALLY_ROUNDS, TALLY_GAMES, LOG_ROWS = 12, 10, 4, 18
LONGEST_TITLE, LONGEST_FILE_NAME = 60, 40
OTHER = GameInfo("other", (), "Any game that is scored in rounds.", 2, 24, ())
OTHER_SIZES, USUAL_PLAYERS = range(OTHER.min_players, OTHER.max_players + 1), 4


def print_scorepad(
    game: str,
    *,
    players: int | None = None,
    names: Iterable[str] | None = None,
    pages: int = 1,
    csv: bool = False,
    title: str | None = None,
    note: str | None = None,
    rules: HouseRules | None = None,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """Blank score sheets or, with `csv`, an empty file to fill in for `score` or `standings`.

    The game "other" is any that cardprint doesn't know, and its pad has your `title`."""
    seats = pad_names(game, players=players, names=names, rules=rules)
    within(pages, PAGES, Setting("pages"))
    title, stationery = _checked_title(game, title), ready_stationery(out, club, style, note)
    if csv:
        if _is_other(game):
            fault = "cardprint can't check the scores of a game that it doesn't know. "
            raise CardprintError(fault, leave_out("csv"), parameter="csv")
        chosen = game_named(game)
        in_force = chosen.house_rules(rules or {})
        head, *rows = _empty_file(chosen, in_force, seats, stationery)
        padded = ([*row, *[""] * (len(head) - len(row))] for row in rows)
        data = write_csv([[*head, label(chosen, in_force)], *padded], list_separator())
        stationery.warn_of_english()
        return write_set(out, f"{chosen.name}-scores", {".csv": Content(data)})

    from cardprint.handouts.pads import Pads, other_pad

    def printed(stationery: "Stationery") -> list[Written]:
        slips = {}
        if _is_other(game):
            # Only letters and figures are safe in a file's name on every system.
            name = "-".join((OTHER.game, *re.findall(r"[^\W_]+", title.lower()[:LONGEST_FILE_NAME])))
            sheet = other_pad(title, seats, stationery)
        else:
            chosen = game_named(game)
            pads = Pads(chosen, chosen.house_rules(rules or {}), seats, stationery)
            name, sheet = chosen.name, pads.blank()
            if pads.has_slips:
                slips["slips"] = stationery.document(pads.say("pad.slips_title"), pads.slips())
        documents = {"pad": stationery.document(plain(sheet.title), [sheet] * pages), **slips}
        return print_set(out, name, documents, stationery, progress, paper_only=True)

    return stationery.translated(printed)


def _is_other(game: str) -> bool:
    return game.strip().lower() == OTHER.game


def _checked_title(game: str, typed: str | None) -> str:
    title = tidy(typed or "")
    if title and not _is_other(game):
        fault = "A game that cardprint knows has a title already. For one of your own, try: "
        raise CardprintError(fault, OtherJob("scorepad", OTHER.game), parameter="title")
    if len(title) > LONGEST_TITLE:
        fault = f"The title is over {LONGEST_TITLE} characters long. Shorten it."
        raise CardprintError(fault, parameter="title")
    return title


def score(
    game: str,
    files: Iterable[Path | str],
    *,
    rules: HouseRules | None = None,
    encoding: str | None = None,
    names: Iterable[str] | None = None,
    shape: str | None = None,
    same: Typed = (),
    different: Typed = (),
    leave_out: Iterable[str] = (),
    answer: Typed = (),
    members: Collection[str] = (),
    progress: Progress | None = None,
) -> list[ScoreBook]:
    """Read and check each game in the score files, once. All faults in all files are reported together."""
    chosen, paths = scored_game_named(game), paths_in(files)
    in_force = chosen.house_rules(rules or {})
    typed = as_typed(chosen, shape, names, same=same, different=different, leave_out=leave_out, answer=answer)
    for folder in filter(Path.is_dir, paths):
        raise CardprintError(f"{folder} is a folder. Name its files, or try: ", OtherJob("standings", game))
    found = ScoreFiles(chosen, paths, League(), typed)
    for twice in (notice.about[0] for notice in found.notices if notice.kind == "named_twice"):
        raise CardprintError(f"{twice} is named twice, and would count twice. Name it once.")

    def read(path: Path) -> list[Evening]:
        sheets, said, left_out = read_worksheets(path, encoding), found.answers[path], found.left_out[path]
        return read_games(
            chosen,
            in_force,
            name_of(path),
            sheets,
            answers=said,
            members=members,
            left_out=left_out,
            by_hand=True,
        )

    written = found.read(read, progress)
    require_known(typed, written)
    evenings, repeats = each_once(chosen, written, People(typed, members), found.answers.__getitem__)
    for notice in (*found.notices, *repeats):
        log.warning(notice.problem)
    return [result.book for one in evenings for result in one.results if result.book]


def print_scores(
    books: Sequence[ScoreBook],
    *,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """Each game's pad filled in and, for several, the standings. A winner gets a certificate."""
    from cardprint.league.pages import LeagueSheets

    if len({book.game for book in books}) != 1:
        raise CardprintError("Give the scores of one kind of game at a time.")
    game, stationery = scored_game_named(books[0].game), ready_stationery(out, club, style)
    evenings = spelt_alike([Evening("", tuple(result_of(game, book) for book in books))])
    sheets = LeagueSheets(draw_up(game, books[0].rules, evenings, League(by=ROUNDS)), stationery)
    return print_set(out, game.name, sheets.documents(), stationery, progress, sheets.files())


def pad_names(
    game: str,
    *,
    players: int | None = None,
    names: Iterable[str] | None = None,
    rules: HouseRules | None = None,
) -> tuple[str, ...]:
    """A name for each seat, empty where it is to be written in."""
    given = as_many_names(names or (), players)
    if _is_other(game):
        if rules:
            fault = "A game that cardprint doesn't know has no house rules. Put your own words in "
            raise CardprintError(fault, Setting("note"), ".")
        count = len(given) or (USUAL_PLAYERS if players is None else players)
        within(count, OTHER_SIZES, "The number of players")
        return given or ("",) * count
    chosen = game_named(game)
    if not isinstance(chosen, TableGame):
        return given
    seats = chosen.seats(len(given) or players, chosen.house_rules(rules or {}))
    return given or ("",) * seats


def _empty_file(
    game: AnyGame, rules: HouseRules, seats: Sequence[str], stationery: "Stationery"
) -> Sequence[Sequence[object]]:
    if not isinstance(game, TableGame):
        titles = stationery.voice(game, rules).knowing(players=len(seats)).blocks("pad.log_columns")
        more = [bare(title.text) for title in titles[1:] if isinstance(title, Paragraph)]
        tries = [*seats] * max(1, LOG_ROWS // len(seats)) if seats else [""] * LOG_ROWS
        return [["Name", "Deal (date or code)", "Won?", *more], *([name] for name in tries)]
    names = [name or f"Player {seat}" for seat, name in enumerate(seats, 1)]
    card, rounds = game.card(rules), range(1, CSV_ROUNDS + 1)
    if game.scorecard is None:
        teams = game.teams(rules, len(names))
        sides = [[side_name([names[seat] for seat in team])] for team in teams]
        head = ["Team" if teams[0][1:] else "Player", *range(1, TALLY_ROUNDS + 1), "Wins"]
        return [head, *sides, *[[], *sides] * (TALLY_GAMES - 1)]
    if card.columns:
        return [["Round", "Player", *card.headings], *([number, name] for number in rounds for name in names)]
    return [["Round", *names], *([number] for number in rounds)]


def _rules_asked(order: Order, game: str) -> HouseRules:
    """The club file has none for a game that cardprint doesn't know."""
    return order.chosen_rules if _is_other(game) else order.club.rules_for(game, order.chosen_rules)


def _print_pad(order: Order, game: str) -> list[Written]:
    return order.call(print_scorepad, rules=_rules_asked(order, game))


def _pad_as_json(order: Order, game: str) -> Iterator[str]:
    rules = _rules_asked(order, game)
    players = order.call(pad_names, rules=rules)
    for name, in_force in ({OTHER.game: rules} if _is_other(game) else house_rules(game, rules)).items():
        yield dumps({"game": name, "rules": in_force, "players": players})


def _results(books: Sequence[ScoreBook]) -> Iterator[str]:
    for book in books:
        totals = ", ".join(f"{name} {total}" for name, total in book.totals.items())
        outcome = f"{' and '.join(book.winners)} won" if book.finished else "The game goes on"
        yield f"{book.source}: {totals}. {outcome}."


ASKED = "When cardprint asks"
ANSWERS = {
    "shape": Option("What the cells hold: points, scores or totals.", "SHAPE", heading=ASKED),
    "names": Option("Which columns are players.", '"A,B,C"', heading=ASKED),
    "same": Option("One person, spelt as the second; repeat it for more.", '"Jon=John"', list[str], ASKED),
    "different": Option("Two people with names alike; repeat it for more.", '"Jon=John"', list[str], ASKED),
    "leave_out": Option(
        "A file or a game not to count; repeat it for more.", '"FILE[:row N]"', list[str], ASKED
    ),
    "answer": Option(
        "Any other answer, as the question spells it.", '"[FILE:]TOPIC=VALUE"', list[str], ASKED
    ),
}
SCOREPAD_JOB = Job(
    print=_print_pad,
    calls=[print_scorepad],
    also=[OTHER],
    own={
        "title": Option(
            'The name of your game, if GAME is "other".',
            "TEXT",
            label="The name of the game",
            suits=lambda game: game is OTHER,
        ),
        "players": replace(
            SHARED["players"], choices=lambda game: OTHER_SIZES if game is OTHER else game.table_sizes()
        ),
        "names": SHARED["names"],
        "pages": Option("How many sheets, up to 200.", "N", int, label="Number of sheets"),
        "csv": Option("Write an empty file to type the scores into.", type=bool),
    },
    json=_pad_as_json,
    screen=Screen("Score sheets", "Blank sheets, ready to fill in at the table.", "hearts", paper_only=True),
)
SCORE_JOB = Job(
    make=score,
    print=print_scores,
    own={
        "files": Option("CSV, TSV, xlsx or ods, up to 2 MB each.", "FILE...", list[Path], ARGUMENTS),
        **ANSWERS,
    },
    suits=lambda game: "scores" in game.offers,
    report=_results,
)
