"""Score pads, and checked score sheets."""

from collections.abc import Iterable, Iterator, Sequence
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING

from cardprint.core.errors import CardprintError, choose, together, within
from cardprint.core.names import checked_names
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem, Setting
from cardprint.core.work import Progress, each
from cardprint.core.writing import Content, Folder, Written, write_set
from cardprint.games import AnyGame, game_named, scored_game_named
from cardprint.handouts.printing import print_set, ready_stationery
from cardprint.jobs.catalogue import house_rules
from cardprint.jobs.job import Job, Order, Screen
from cardprint.jobs.options import ARGUMENTS, SHARED, Option
from cardprint.kinds.table.game import TableGame
from cardprint.league.patience_log import empty_log
from cardprint.league.tallies import empty_tally
from cardprint.page.document import Paragraph
from cardprint.page.style import Style
from cardprint.page.text import bare, phrase
from cardprint.scores.reading import Match
from cardprint.scores.scorebook import ScoreBook, read_books
from cardprint.scores.season import standings
from cardprint.scores.spreadsheets import write_csv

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

    from cardprint.handouts.pads import Pads
    from cardprint.handouts.score_slips import slips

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
    match, players = (
        Match(chosen, chosen.house_rules(rules or {}), chosen.scorecard),
        checked_names(names or ()),
    )
    shape = shape and choose(shape, (known.name for known in match.card.shapes), "shape")
    paths = list(map(Path, [files] if isinstance(files, str | Path) else files))
    seen: set[Path] = set()

    def read(path: Path) -> list[ScoreBook] | CardprintError:
        if path.resolve() in seen:
            return CardprintError(f"{path} is named twice, and would count twice. Name it once.")
        seen.add(path.resolve())
        try:
            return read_books(match, path, encoding, players, shape)
        except CardprintError as error:
            return error

    found = each(read, paths, "Reading", 1, progress)
    if faults := [fault for fault in found if isinstance(fault, CardprintError)]:
        raise together(faults)
    return [book for books in found if isinstance(books, list) for book in books]


def print_scores(
    books: Sequence[ScoreBook],
    *,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """Each game's pad filled in and, for several, the standings. A winner gets a certificate."""
    from cardprint.scores import pages as results

    if len({book.game for book in books}) != 1:
        raise CardprintError("Give the scores of one kind of game at a time.")
    game, stationery = scored_game_named(books[0].game), ready_stationery(out, club, style)
    say, low_wins = stationery.voice(game, books[0].rules), bool(game.scorecard and game.scorecard.low_wins)
    sheets = (results.score_sheet(book, stationery, low_wins=low_wins) for book in books)
    documents, files = {"scores": stationery.document(say("results.title"), sheets)}, {}
    feats = {name: phrase("results.won_game", total=books[0].totals[name]) for name in books[0].winners}
    if len(books) > 1:
        table = standings(books, low_wins=low_wins)
        sheet = results.standings_sheet(table, len(books), say.knowing(low_wins=low_wins))
        documents["standings"] = stationery.document(say("results.standings_title"), [sheet])
        files["-standings.csv"] = Content(write_csv(results.standings_rows(table, say)))
        champions = (row for row in table if row.place == 1 and row.wins)
        feats = {
            row.player: phrase("results.won_season", wins=row.wins, games=row.games) for row in champions
        }
    if feats:
        certificates = (results.certificate(name, feat, say, stationery) for name, feat in feats.items())
        documents["certificate"] = stationery.document(say("results.certificate_title"), certificates)
    return print_set(out, game.name, documents, stationery, progress, files)


def pad_names(
    game: str,
    *,
    players: int | None = None,
    names: Iterable[str] | None = None,
    rules: HouseRules | None = None,
) -> tuple[str, ...]:
    """A name for each seat, empty where it is to be written in."""
    chosen, given = game_named(game), checked_names(names or ())
    if given and players not in (None, len(given)):
        raise CardprintError(
            Setting("players"),
            f" says {players}, but there are {len(given)} names. ",
            Problem("Leave ", Setting("players"), " out.", kind="leave-out", setting=Setting("players")),
            parameter="players",
        )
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
