"""Score pads, and checked score sheets."""

from collections.abc import Iterable, Iterator, Sequence
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING

from cardprint.core.errors import CardprintError, choose, within
from cardprint.core.names import as_many_names, checked_names
from cardprint.core.options import HouseRules
from cardprint.core.problems import Setting
from cardprint.core.work import Progress
from cardprint.core.writing import Content, Folder, Written, write_set
from cardprint.games import AnyGame, game_named, scored_game_named
from cardprint.handouts.printing import print_set, ready_stationery
from cardprint.jobs.catalogue import house_rules
from cardprint.jobs.job import ARGUMENTS, SHARED, Job, Option, Order, Screen
from cardprint.kinds.table.game import TableGame
from cardprint.league.patience_log import empty_log
from cardprint.league.tallies import empty_tally
from cardprint.page.document import Paragraph
from cardprint.page.style import Style
from cardprint.page.text import bare
from cardprint.scores.reading import Match
from cardprint.scores.scorebook import ScoreBook, books_in
from cardprint.scores.spreadsheets import read_each, read_worksheets, write_csv

if TYPE_CHECKING:
    from cardprint.handouts.stationery import Stationery

PAGES = range(1, 201)
CSV_ROUNDS = 12


def print_scorepad(
    game: str,
    *,
    players: int | None = None,
    names: Iterable[str] | None = None,
    pages: int = 1,
    csv: bool = False,
    rules: HouseRules | None = None,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """Blank score sheets or, with `csv`, an empty file to fill in for `score` or `standings`."""
    chosen = game_named(game)
    in_force = chosen.house_rules(rules or {})
    seats = pad_names(game, players=players, names=names, rules=rules)
    within(pages, PAGES, Setting("pages"))
    if csv:
        rows = _empty_file(chosen, in_force, seats, ready_stationery(out, club, style))
        return write_set(out, f"{chosen.name}-scores", {".csv": Content(write_csv(rows))})

    from cardprint.handouts.pads import Pads, slips

    stationery = ready_stationery(out, club, style)
    pads = Pads(chosen, in_force, seats, stationery)
    documents = {"pad": stationery.document(pads.say("pad.title"), pads.blank() * pages)}
    if pads.card and pads.is_stacked:
        own = slips(pads.card, seats, pads.say, large=pads.large)
        documents["slips"] = stationery.document(pads.say("pad.slips_title"), own)
    return print_set(out, chosen.name, documents, stationery, progress, paper_only=True)


def score(
    game: str,
    files: Iterable[Path | str],
    *,
    rules: HouseRules | None = None,
    encoding: str | None = None,
    names: Iterable[str] | None = None,
    shape: str | None = None,
    progress: Progress | None = None,
) -> list[ScoreBook]:
    """Read and check each game in the score files. All faults in all files are reported together."""
    chosen = scored_game_named(game)
    assert chosen.scorecard is not None
    match = Match(chosen, chosen.house_rules(rules or {}), chosen.scorecard)
    players = checked_names(names or ())
    shape = shape and choose(shape, (known.name for known in match.card.shapes), "shape")
    seen: set[Path] = set()

    def read(path: Path) -> list[ScoreBook]:
        if path.resolve() in seen:
            raise CardprintError(f"{path} is named twice, and would count twice. Name it once.")
        seen.add(path.resolve())
        return books_in(match, path, read_worksheets(path, encoding), players, shape)

    return read_each(read, map(Path, [files] if isinstance(files, str | Path) else files), progress)


def print_scores(
    books: Sequence[ScoreBook],
    *,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """Each game's pad filled in and, for several, the standings. A winner gets a certificate."""
    from cardprint.scores.pages import results

    if len({book.game for book in books}) != 1:
        raise CardprintError("Give the scores of one kind of game at a time.")
    stationery = ready_stationery(out, club, style)
    documents, files = results(books, stationery)
    return print_set(out, books[0].game, documents, stationery, progress, files)


def pad_names(
    game: str,
    *,
    players: int | None = None,
    names: Iterable[str] | None = None,
    rules: HouseRules | None = None,
) -> tuple[str, ...]:
    """A name for each seat, empty where it is to be written in."""
    chosen, given = game_named(game), as_many_names(names or (), players)
    if not isinstance(chosen, TableGame):
        return given
    seats = chosen.seats(len(given) or players, chosen.house_rules(rules or {}))
    return given or ("",) * seats


def _empty_file(
    game: AnyGame, rules: HouseRules, seats: Sequence[str], stationery: "Stationery"
) -> list[list[object]]:
    if not isinstance(game, TableGame):
        titles = stationery.voice(game, rules).knowing(players=len(seats)).blocks("pad.log_columns")
        return empty_log(seats, [bare(title.text) for title in titles[1:] if isinstance(title, Paragraph)])
    names = [name or f"Player {seat}" for seat, name in enumerate(seats, 1)]
    card, rounds = game.scorecard, range(1, CSV_ROUNDS + 1)
    if card is None:
        return empty_tally([[names[seat] for seat in team] for team in game.teams(rules, len(names))])
    if card.columns:
        rows = ([number, name, *[""] * len(card.columns)] for number in rounds for name in names)
        return [["Round", "Player", *card.columns], *rows]
    return [["Round", *names], *([number, *[""] * len(names)] for number in rounds)]


def _pad_as_json(order: Order, game: str, rules: HouseRules) -> Iterator[str]:
    for name, in_force in house_rules(game, rules).items():
        yield dumps({"game": name, "rules": in_force, "players": order.call(pad_names)})


def _results(books: Sequence[ScoreBook]) -> Iterator[str]:
    for book in books:
        totals = ", ".join(f"{name} {total}" for name, total in book.totals.items())
        outcome = f"{' and '.join(book.winners)} won" if book.finished else "The game goes on"
        yield f"{book.source}: {totals}. {outcome}."


SCOREPAD_JOB = Job(
    print=print_scorepad,
    own={
        "players": SHARED["players"],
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
        "shape": Option("What the cells hold, if in doubt: points, scores or totals.", "SHAPE"),
    },
    suits=lambda game: "scores" in game.offers,
    report=_results,
)
