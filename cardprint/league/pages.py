"""The standings of a night or a league, with its certificates and filled-in sheets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from cardprint.core.writing import Content
from cardprint.games import game_named
from cardprint.handouts.stationery import Stationery
from cardprint.kinds.table.game import TableGame
from cardprint.league.choices import AVERAGE, PLACES
from cardprint.league.standings import ROUNDS, Standings
from cardprint.page.document import (
    Block,
    Document,
    Heading,
    Listing,
    Masthead,
    Panel,
    Paragraph,
    Section,
    Table,
)
from cardprint.page.text import Phrase, Text, bare, phrase, plain
from cardprint.scores.pages import certificate, score_sheet
from cardprint.scores.scorebook import low_wins
from cardprint.scores.spreadsheets import write_csv

MOST_NOTICES, MOST_DECIMALS = 12, 4
# These concern only the organiser's folder, and no member's points.
OFF_THE_PAGE = ("skipped", "named_twice", "replaced")
CSV_TITLES = (
    *(f"results.{title}" for title in ("place", "player", "games", "wins", "points")),
    *(f"league.{title}" for title in ("byes", "moved", "same_cards")),
)
ROUNDS_TITLES = (*CSV_TITLES[:4], "results.rounds", "results.points", "results.average")
WIDTHS = {"place": 0.9, "player": 2.8, "moved": 1.3, "points": 1.2}


@dataclass(frozen=True)
class Board:
    """The standings in the words and figures of their page. A column is a title, and then a cell a player."""

    title: str
    subtitle: str
    lead: str
    columns: dict[str, tuple[str, ...]]


class LeagueSheets:
    def __init__(self, table: Standings, stationery: Stationery) -> None:
        self.table, self.stationery, game = table, stationery, game_named(table.game)
        self.books = [r.book for evening in table.evenings for r in evening.results if r.book]
        rules = self.books[0].rules if self.books and table.nights == 1 else table.rules
        self.say = stationery.voice(game, rules).knowing(
            # An average is of the points that places earn.
            by=PLACES if table.by == AVERAGE else table.by,
            best=table.best,
            low_wins=low_wins(game),
            patience=not isinstance(game, TableGame),
            games=table.games,
            nights=table.nights,
            latest=table.latest,
            dated=not isinstance(table.latest, str),
            after_round=table.after_round,
            decided=table.is_decided,
            byes=table.by != AVERAGE and any(row.byes for row in table.placings),
            uneven=len({row.games + row.byes for row in table.placings}) > 1,
        )
        self.by_rounds = table.by == ROUNDS
        self.is_one_game = self.by_rounds and table.games == 1
        self.title = "results.standings_title" if self.by_rounds else "league.title"
        self.is_tally = isinstance(game, TableGame) and game.scorecard is None

    def documents(self) -> dict[str, Document]:
        say, document = self.say, self.stationery.document
        documents = {"scores": document(say("results.title"), self._sheets())} if self.by_rounds else {}
        if not self.is_one_game:
            documents["standings"] = document(say(self.title), [self._standings(), *self._same_cards()])
        if self.table.nights == 1 and self.books and not self.by_rounds:
            documents["sheets"] = document(say("results.title"), self._sheets())
        title = "results.certificate_title" if self.by_rounds else "league.certificate_title"
        if certificates := [certificate(n, title, feats, say, self.stationery) for n, feats in self._feats()]:
            documents["certificate"] = document(say(title), certificates)
        return documents

    def files(self) -> dict[str, Content]:
        """The standings for a spreadsheet, with the same columns every time."""
        if self.is_one_game:
            return {}
        titles = ROUNDS_TITLES if self.by_rounds else CSV_TITLES
        rows: list[Sequence[object]] = [[bare(self.say(title)) for title in titles]]
        for row in self.table.placings:
            same_cards = row.same_cards and _number(row.same_cards.percent)
            figures: tuple[object, ...] = (_number(row.points), row.byes, row.moved, same_cards)
            if self.by_rounds:
                figures = row.rounds, int(row.points), round(float(row.points / row.rounds), 1)
            rows.append((row.place, row.player, row.games, row.wins, *figures))
        return {"-standings.csv": Content(write_csv(rows))}

    def _sheets(self) -> list[Section]:
        """Tallies are short, and share their pages."""
        sheets = [
            score_sheet(
                book,
                self.stationery,
                at_night=evening.seated,
                stopped=bool(result.winners) and not book.winners,
            )
            for evening in self.table.evenings
            for result in evening.results
            if (book := result.book)
        ]
        if not self.is_tally:
            return sheets
        tallies = tuple(Panel(sheet.blocks) for sheet in sheets)
        return [replace(sheets[0], blocks=tallies, title=bare(self.say("results.title")))]

    def board(self) -> Board:
        say = self.say
        lead = (bare(block.text) for block in self._lead() if isinstance(block, Paragraph))
        columns = {
            block.split(".")[1]: tuple(map(bare, (say(block), *cells)))
            for block, cells in self._columns().items()
            if cells
        }
        return Board(bare(say("league.title")), bare(say("league.subtitle")), " ".join(lead), columns)

    def _standings(self) -> Section:
        return self._section(self.title, (*self._lead(), self._table(self._columns()), *self._notices()))

    def _lead(self) -> tuple[Block, ...]:
        if self.by_rounds:
            return (Paragraph(self.say("results.standings_lead")),)
        return (*self.say.blocks("league.lead"), *self.say.blocks("league.worth", ranking=self.table.by))

    def _columns(self) -> dict[str, list[Text]]:
        say, rows = self.say, self.table.placings
        return {
            "results.place": self._places([row.place for row in rows]),
            "results.player": [plain(row.player, bold=row.place == 1) for row in rows],
            "league.moved": [say("league.move", places=row.moved) for row in rows if self.table.nights > 1],
            "results.games" if self.by_rounds else "league.games": [plain(row.games) for row in rows],
            "league.byes": [plain(row.byes) for row in rows] if any(row.byes for row in rows) else [],
            "results.wins": [plain(row.wins) for row in rows],
            "results.rounds": [plain(row.rounds) for row in rows if self.by_rounds],
            "results.points": _figures([row.points for row in rows]),
            "results.average": _figures([row.points / row.rounds for row in rows if self.by_rounds]),
        }

    def _same_cards(self) -> Iterator[Section]:
        ranked = [(row.same_cards, row.player) for row in self.table.placings if row.same_cards]
        ranked.sort(key=lambda row: (row[0].place, row[1].casefold()))
        columns = {
            "results.place": self._places([own.place for own, _ in ranked]),
            "results.player": [plain(name, bold=own.place == 1) for own, name in ranked],
            "league.hands": [plain(own.hands) for own, _ in ranked],
            "league.percent": _figures([own.percent for own, _ in ranked]),
        }
        if ranked:
            lead = self.say.blocks("league.same_cards_lead", left_out=len(self.table.placings) - len(ranked))
            yield self._section("league.same_cards_title", (*lead, self._table(columns)))

    def _places(self, places: Sequence[int]) -> list[Text]:
        shared = {place for place, following in pairwise(places) if place == following}
        return [self.say("league.shared", place=n) if n in shared else plain(n) for n in places]

    def _table(self, columns: dict[str, list[Text]]) -> Table:
        filled = {title: cells for title, cells in columns.items() if cells}
        rows = (tuple(map(self.say, filled)), *zip(*filled.values(), strict=True))
        return Table(rows, tuple(WIDTHS.get(title.split(".")[1], 1) for title in filled), header=1, left=2)

    def _section(self, block: str, blocks: Iterable[Block]) -> Section:
        head = Masthead(self.say(block), () if self.by_rounds else self.say("league.subtitle"))
        return Section((head, *blocks), self.say("page.footer"), bare(head.title), size=13)

    def _notices(self) -> Iterator[Block]:
        say, notices = self.say, [notice for notice in self.table.notices if notice.kind not in OFF_THE_PAGE]
        if notices:
            yield Heading(say("league.notices"))
            shown = notices[:MOST_NOTICES]
            yield Listing(tuple(say(f"league.{notice.kind}", about=notice.about) for notice in shown))
        if notices[MOST_NOTICES:]:
            yield Paragraph(say("league.more_notices", count=len(notices) - MOST_NOTICES))

    def _feats(self) -> Iterator[tuple[str, list[Phrase]]]:
        """Who gets a certificate, and for what: those in first place, unless all are level."""
        rows, won_by = self.table.placings, phrase("league.won_by", ranking=self.table.by)
        firsts = [row for row in rows if row.place == 1]
        for row in rows if self.is_one_game else firsts:
            if self.is_one_game and row.wins:
                yield row.player, [phrase("results.won_game", total=int(row.points))]
            elif self.by_rounds and row.wins:
                yield row.player, [phrase("results.won_season", wins=row.wins, games=row.games), won_by]
            elif not self.by_rounds and len(firsts) < len(rows):
                facts = {
                    "shared": len(firsts) > 1,
                    "players": len(rows),
                    "wins": row.wins,
                    "played": row.games,
                }
                yield row.player, [phrase("league.feat", **facts), won_by]


def _number(exact: Fraction) -> float:
    return int(exact) if exact.denominator == 1 else round(float(exact), 2)


def _figures(points: Sequence[Fraction]) -> list[Text]:
    """The points, with one decimal if any is needed, or as many as keep different points apart."""
    enough = (n for n in range(1, MOST_DECIMALS) if len({round(p, n) for p in points}) == len(set(points)))
    decimals = next(enough, MOST_DECIMALS) if any(p.denominator > 1 for p in points) else 0
    return [plain(f"{float(round(p, decimals)):.{decimals}f}".replace("-", "−")) for p in points]
