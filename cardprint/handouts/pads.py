"""Score pads, blank or filled in, and the slips and the roll of a crowded table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from cardprint.core.options import HouseRules
from cardprint.games import AnyGame
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.wording import Wording
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import Entry, Scorecard
from cardprint.page.document import (
    Block,
    Cell,
    Columns,
    FoldLine,
    Grid,
    GridRow,
    Masthead,
    Paragraph,
    Section,
)
from cardprint.page.text import Align, Text, bare, phrase, plain

Entries = Sequence[Sequence[Entry]]

# More than any page holds: a blank pad keeps as many as fit.
PLENTY = 30
MOST_UPRIGHT, MOST_UPRIGHT_LARGE = 5, 2
STACKED_PLAYERS, STACKED_PLAYERS_LARGE = 6, 4
TALLY_ROUNDS = 10
LOG_ROWS = 18
BLANK = Cell(())


class Pads:
    """The pads for one table. A name is empty where it is to be written in. `hands` fixes a game's length."""

    def __init__(
        self,
        game: AnyGame,
        rules: HouseRules,
        names: Sequence[str],
        stationery: Stationery,
        hands: int | None = None,
    ) -> None:
        self.game, self.rules, self.names, self.large = game, rules, names, stationery.style.large_print
        self.card = game.scorecard if isinstance(game, TableGame) else None
        at_this_table = stationery.voice(game, rules).knowing(players=len(names), hands=hands)
        # A club's name for the game may depend on how many play.
        self.say = at_this_table.knowing(game=phrase("words.game"))
        self.hands, self.logo = hands, stationery.logo

    @property
    def is_stacked(self) -> bool:
        """A round takes several rows, so players can go on over several pages."""
        return self.card is not None and bool(self.card.columns)

    @property
    def landscape(self) -> bool:
        most = MOST_UPRIGHT_LARGE if self.large else MOST_UPRIGHT
        return bool(self.card) and not self.is_stacked and len(self.names) > most

    def blank(self, subtitle: Text = ()) -> list[Section]:
        head = Masthead(
            self.say("pad.title"), subtitle, self.say("pad.fixed_badge" if self.hands else "pad.badge")
        )
        rules = self.say.blocks("pad.rules")
        # A night's scorekeeper needs each player's counts, which a roll has no room for.
        if self.is_stacked and len(self.names) > STACKED_PLAYERS and not self.hands:
            sheet = self.section(head, (*roll(self.names, self.say, large=self.large), *rules))
            return [replace(sheet, landscape=self.large)]
        return [self.section(head, (grid, *rules)) for grid in self.grids(None)]

    def section(self, head: Masthead, blocks: Sequence[Block]) -> Section:
        title = ", ".join(filter(None, map(bare, (head.title, head.subtitle))))
        return Section(
            (head, *blocks),
            self.say("page.footer"),
            title,
            self.landscape,
            size=12,
            emblem=self.say.emblem,
            logo=self.logo,
        )

    def grids(self, entries: Entries | None) -> Iterator[Grid]:
        if not isinstance(self.game, TableGame):
            yield self._log()
        elif self.card is None:
            rounds = range(1, (self.hands or TALLY_ROUNDS) + 1)
            for first in range(0, len(rounds), TALLY_ROUNDS):
                yield self._tally(rounds[first : first + TALLY_ROUNDS], entries)
        elif not self.is_stacked:
            yield self._side_by_side(self.card, entries)
        else:
            pages = -(-len(self.names) // (STACKED_PLAYERS_LARGE if self.large else STACKED_PLAYERS))
            for page in range(pages):
                seats = range(len(self.names) * page // pages, len(self.names) * (page + 1) // pages)
                yield self._stacked(self.card, seats, entries)

    def _fills(self, entries: Entries | None) -> bool:
        return entries is None and self.hands is None

    def _titles(self, names: Sequence[str]) -> GridRow:
        return tuple(Cell(self.say(f"pad.{name}")) for name in names)

    def _side_by_side(self, card: Scorecard, entries: Entries | None) -> Grid:
        before, after = card.margins(self.rules) if entries is None else ((), ())
        before, own = ("round", *before), (*card.steps, "total")
        names = (Cell(plain(name), len(own)) for name in self.names)
        top = (Cell(self.say("pad.player"), len(before)), *names, *([Cell((), len(after))] if after else []))
        titles = self._titles((*before, *own * len(self.names), *after))
        rows: Iterator[GridRow] = (
            (Cell(plain(number)), *[BLANK] * (len(titles) - 1))
            for number in range(1, (self.hands or PLENTY) + 1)
        )
        if entries is not None:
            rounds = zip(*(_figures(entries, seat) for seat in range(len(self.names))), strict=True)
            rows = (
                (Cell(plain(n)), *(cell for own in row for cell in own)) for n, row in enumerate(rounds, 1)
            )
        weights = (*[1.12] * len(before), *[1] * (len(own) * len(self.names)), *[1.12] * len(after))
        heavy = tuple(range(len(before), len(titles), len(own)))
        return Grid((top, titles), tuple((row,) for row in rows), weights, heavy, fill=self._fills(entries))

    def _stacked(self, card: Scorecard, seats: range, entries: Entries | None) -> Grid:
        say, steps = self.say, (*card.steps, "total")
        header = [
            (Cell(say("pad.player"), align=Align.LEFT), *(Cell(plain(self.names[seat])) for seat in seats))
        ]
        if entries is None:
            header.append((Cell(say("pad.deck"), align=Align.LEFT), *[BLANK] * len(seats)))
        columns = [
            [[BLANK] * len(steps)] * (self.hands or PLENTY) if entries is None else _figures(entries, seat)
            for seat in seats
        ]
        bands = tuple(
            tuple(
                (Cell(self._step_title(step, place, number, entries), align=Align.LEFT), *cells)
                for place, (step, *cells) in enumerate(zip(steps, *round_, strict=True))
            )
            for number, round_ in enumerate(zip(*columns, strict=True), 1)
        )
        weights = (max(2.0, len(seats) * (0.75 if self.large else 0.45)), *[1] * len(seats))
        return Grid(tuple(header), bands, weights, heavy=(1,), fill=self._fills(entries))

    def _step_title(self, step: str, place: int, number: int, entries: Entries | None) -> Text:
        title = phrase(f"pad.{step}")
        return (
            self.say(title)
            if place
            else self.say("pad.first_step", round=None if self._fills(entries) else number, step=title)
        )

    def _tally(self, rounds: range, entries: Entries | None) -> Grid:
        say, seats = self.say, self.game.teams(self.rules, len(self.names))
        teams = [[self.names[seat] for seat in team] for team in seats]
        sides = [
            plain(team[0]) if len(team) == 1 else say("pad.team", names=team) if team[0] else ()
            for team in teams
        ]
        top = (Cell(say("pad.side")), *(Cell(plain(n)) for n in rounds), Cell(say("pad.wins")))
        marks = (_marks(entries, team[0], rounds) if entries else [BLANK] * len(top[1:]) for team in seats)
        game = tuple((Cell(side, align=Align.LEFT), *own) for side, own in zip(sides, marks, strict=True))
        games, weights = 1 if self.hands else PLENTY, (5, *[1] * len(rounds), 1.8)
        return Grid((top,), (game,) * games, weights, (1, len(rounds) + 1), fill=not self.hands)

    def _log(self) -> Grid:
        last = [
            Cell(block.text) for block in self.say.blocks("pad.log_columns") if isinstance(block, Paragraph)
        ]
        top = (*self._titles(("name", "deal")), *last)
        # Names are repeated for as many deals as make about a page.
        names = [*self.names] * max(1, LOG_ROWS // len(self.names)) if self.names else [""] * PLENTY
        rows = tuple(((Cell(plain(name), align=Align.LEFT), *[BLANK] * (len(top) - 1)),) for name in names)
        weights = (2.2, 2.2, *(max(1, len(bare(cell.text)) / 6) for cell in last))
        return Grid((top,), rows, weights, (2,), fill=not self.names)


def _figures(entries: Entries, seat: int) -> list[list[Cell]]:
    """For each round: the player's working, and their running total."""
    totals = accumulate(row[seat].score for row in entries)
    return [
        [
            *(Cell(plain(signed(number))) for number in row[seat].working),
            Cell(plain(signed(total), bold=True)),
        ]
        for row, total in zip(entries, totals, strict=True)
    ]


def _marks(entries: Entries, seat: int, rounds: range) -> list[Cell]:
    """A stroke for each of these rounds that the player won, and their wins up to the last of them."""
    wins = [row[seat].score for row in entries[: rounds[-1]]]
    return [*(Cell(plain("1" * wins[n - 1])) for n in rounds), Cell(plain(sum(wins), bold=True))]


def signed(number: float) -> str:
    return str(number).replace("-", "−")


SLIPS_DOWN, SLIPS_DOWN_LARGE = 3, 2
NARROW_ROUNDS, WIDE_ROUNDS, LARGE_ROUNDS = 5, 10, 7
ROLL_ROUNDS = 4
ROLL_ROWS = 18  # that a page holds, besides headings


def slips(card: Scorecard, names: Sequence[str], say: Wording, *, large: bool) -> Iterator[Section]:
    """A section a page. Places that are left over get spare slips, for a long game."""
    abreast = 1 if large or len(names) <= SLIPS_DOWN else 2
    rounds = LARGE_ROUNDS if large else WIDE_ROUNDS if abreast == 1 else NARROW_ROUNDS
    a_page = abreast * (SLIPS_DOWN_LARGE if large else SLIPS_DOWN)
    each = [_slip(card, name, rounds, say) for name in (*names, *[""] * (-len(names) % a_page))]
    for first in range(0, len(each), a_page):
        rows = (tuple(each[n : n + abreast]) for n in range(first, first + a_page, abreast))
        blocks = [block for row in rows for block in (FoldLine(say("pad.cut")), Columns(row, (1,) * abreast))]
        yield Section(tuple(blocks[1:]), None, bare(say("pad.slips_title")), size=12, listed=not first)


def _slip(card: Scorecard, name: str, rounds: int, say: Wording) -> tuple[Block, ...]:
    """The steps run down, so that a round is worked like a sum."""
    whose = (Cell(say("pad.name"), align=Align.LEFT), Cell(plain(name), rounds))
    numbers = (Cell(say("pad.round"), align=Align.LEFT), *(Cell(plain(n + 1)) for n in range(rounds)))
    steps = tuple(
        ((Cell(say(f"pad.{step}"), align=Align.LEFT), *[BLANK] * rounds),) for step in (*card.steps, "total")
    )
    grid = Grid((whose, numbers), steps, (3.9, *[1] * rounds), heavy=(1,))
    return grid, Paragraph(say("pad.slip_reminder"))


def roll(names: Sequence[str], say: Wording, *, large: bool) -> list[Block]:
    """A row a player, as many times over as a page holds."""
    figures = (Cell(say("pad.roll_round")), Cell(say("pad.roll_total"))) * ROLL_ROUNDS
    titles = (Cell(say("pad.player"), align=Align.LEFT), Cell(say("pad.deck")), *figures)
    rows = tuple(((Cell(plain(name), align=Align.LEFT), *[BLANK] * len(titles[1:])),) for name in names)
    grid = Grid((titles,), rows, (3, 2, *(1.2, 1) * ROLL_ROUNDS), heavy=tuple(range(2, len(titles), 2)))
    return [grid] * (1 if large else max(1, ROLL_ROWS // len(names)))
