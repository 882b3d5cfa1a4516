"""Score pads, blank or filled in, personal slips, and the club log of a patience."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from math import ceil
from typing import Any

from cardprint.core.options import HouseRules
from cardprint.games import AnyGame
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.wording import Wording
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.pictures import signed
from cardprint.kinds.table.scorecard import Entry, Objections, Scorecard
from cardprint.page import document as doc
from cardprint.page.document import Block, Cell, Grid, GridRow, Logo, Masthead, Paragraph, Section, WriteIn
from cardprint.page.text import Align, Text, bare, phrase, plain

Entries = Sequence[Sequence[Entry]]

SPARE_ROUNDS = 20  # printed only as far as the last page has room
# The boxes that go across a page, in standard print and in large.
MOST_ACROSS, MOST_ACROSS_LARGE = 14, 6
MOST_SIDE_BY_SIDE, MOST_WIDE_COLUMNS, MOST_WIDE_COLUMNS_LARGE = 10, 7, 4
CROWD = 7  # who do their own sums, on slips
SLIP_ROWS = 15  # that a page holds, besides titles
TALLY_ROUNDS, TALLY_ROWS, LOG_ROWS, OTHER_ROUNDS = 10, 18, 15, 12
BLANK = Cell(())
# The worked hand: each player's total so far, and their cells.
EXAMPLES = {
    "hearts": ((10, "15"), (31, "8"), (11, "3")),
    "crazy-eights-scored": ((20, "0"), (45, "12"), (0, "51")),
    "peanuts": ((20, "15,3,"), (14, "18,0,x")),
}
JACK_EXAMPLE = ((10, "15"), (11, "8"), (11, "-7"))
# A game's rounds under the usual rules, by the most players that each figure holds for.
USUAL_ROUNDS = {
    "hearts": {3: 12, 4: 14, 5: 17},
    "crazy-eights-scored": {2: 11, 3: 7, 5: 5, 7: 4},
    "peanuts": {2: 16, 6: 10, 12: 12, 24: 14},
}
# Luck counts for more in a short game, so half the target takes more than half the rounds.
SHORTER, LONGER = 0.7, 1.15
MOST_ROUNDS = 60


@dataclass(frozen=True)
class Sums:
    """The boxes of a game: one for each player, round and step, of which the last is the running total.

    `figures` has them in that order, once the game is played. A blank pad may have `margins`."""

    say: Wording
    names: Sequence[str]
    steps: Sequence[str]
    rounds: int
    large: bool
    spare: int = 0
    margins: tuple[Sequence[str], Sequence[str]] = (), ()
    under_name: Text = ()
    figures: Sequence[Sequence[Sequence[int]]] = ()

    @property
    def is_side_by_side(self) -> bool:
        most = MOST_ACROSS_LARGE if self.large and len(self.steps) > 2 else MOST_SIDE_BY_SIDE
        return len(self.names) * len(self.steps) <= most

    @property
    def landscape(self) -> bool:
        return self.large and self.is_side_by_side and len(self.names) > 2

    def grids(self) -> Sequence[Grid]:
        if self.is_side_by_side:
            return [self.side_by_side()]
        most = MOST_WIDE_COLUMNS_LARGE if self.large else MOST_WIDE_COLUMNS
        if len(self.names) <= most and (self.rounds <= len(self.names) + 2 or self.large):
            return [self.by_round()]
        return [self.by_player(rounds) for rounds in self.runs()]

    def runs(self) -> Iterator[range]:
        """The rounds, in even lots that each go across a page."""
        lots = ceil(self.rounds / (MOST_ACROSS_LARGE if self.large else MOST_ACROSS))
        return (range(self.rounds * lot // lots, self.rounds * (lot + 1) // lots) for lot in range(lots))

    def side_by_side(self) -> Grid:
        """A row a round."""
        before, after = self.margins
        own, seats = len(self.steps), range(len(self.names))
        players = (Cell(plain(name), own) for name in self.names)
        top = (Cell(self.say("pad.player"), 1 + len(before)), *players, *[BLANK] * len(after))
        titles = tuple(map(self.title, ("round", *before, *[*self.steps] * len(seats), *after)))
        signs = [Cell(self.sign(step), align=Align.LEFT, framed=step == "total") for step in self.steps]

        def margin(columns: Sequence[str], round_: int) -> list[Cell]:
            return [Cell(self.say("pad.printed_in", column=name, round=round_ + 1)) for name in columns]

        def row(round_: int) -> GridRow:
            boxes = chain(*(self.boxes(seat, round_) if self.figures else signs for seat in seats))
            return _cell(round_ + 1, bold=True), *margin(before, round_), *boxes, *margin(after, round_)

        count = own * len(seats)
        weights = (count / 9.5, *[count / 8] * len(before), *[1] * count, *[count / 8.5] * len(after))
        heavy = tuple(range(1 + len(before), len(titles), own))
        bands = tuple((row(round_),) for round_ in range(self.rounds + self.spare))
        return Grid((top, titles), bands, weights, heavy, self.spare)

    def by_round(self) -> Grid:
        """A column a player, so that each round is worked downwards like a sum."""
        top = (self.title("round"), self.title("player", Align.RIGHT), *map(_cell, self.names))
        seats = range(len(self.names))
        bands = tuple(
            self.band(_cell(round_ + 1, bold=True), [self.boxes(seat, round_) for seat in seats])
            for round_ in range(self.rounds + self.spare)
        )
        return Grid((top,), bands, (0.7, 2, *[1] * len(seats)), (2,), self.spare)

    def by_player(self, rounds: range) -> Grid:
        """A column a round."""
        top = (self.title("player", Align.LEFT), self.title("round", Align.RIGHT), *_numbered(rounds))
        bands = []
        for seat, name in enumerate(self.names):
            whose = Cell((*plain(name, bold=True), *self.under_name), align=Align.LEFT)
            bands.append(self.band(whose, [self.boxes(seat, round_) for round_ in rounds]))
        weights = (0.16, 0.26 if len(self.steps) > 2 else 0.19, *[0.59 / len(rounds)] * len(rounds))
        return Grid((top,), tuple(bands), weights, (2,))

    def band(self, whose: Cell, columns: Sequence[GridRow]) -> tuple[GridRow, ...]:
        first, *others = self.rows(columns)
        return (whose._replace(tall=True), *first), *((Cell((), tall=True), *row) for row in others)

    def rows(self, columns: Sequence[GridRow]) -> list[GridRow]:
        """A row a step, after its title and its sign."""
        titles = (self.title(step, Align.LEFT)._replace(sign=self.sign(step)) for step in self.steps)
        return list(zip(titles, *columns, strict=True))

    def boxes(self, seat: int, round_: int) -> GridRow:
        *working, total = map(signed, self.figures[seat][round_]) if self.figures else [""] * len(self.steps)
        return (*map(_cell, working), Cell(plain(total, bold=True), framed=True))

    def title(self, name: str, align: Align = Align.CENTRE) -> Cell:
        return Cell(self.say(f"pad.{name}"), align=align)

    def sign(self, step: str) -> Text:
        return self.say("pad.sign", step=step.replace("_", " "), steps=list(self.steps))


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
        self.card = game.card(rules) if isinstance(game, TableGame) and game.scorecard else None
        at_this_table = stationery.voice(game, rules).knowing(players=len(names), hands=hands)
        # A club's name for the game may depend on how many play.
        self.say = at_this_table.knowing(game=phrase("words.game"))
        self.hands, self.logo = hands, stationery.logo

    @property
    def has_slips(self) -> bool:
        """Each player has several things to count."""
        return self.card is not None and bool(self.card.columns)

    @property
    def landscape(self) -> bool:
        return self.card is not None and self._sums(self.card).landscape

    def blank(self, subtitle: Text = ()) -> Section:
        say = self.say
        head = Masthead(say("pad.title"), subtitle, say("pad.fixed_badge" if self.hands else "pad.badge"))
        rules: tuple[Block, ...] = say.blocks("pad.rules")
        if self.card:
            rules = (doc.Columns((rules, self._example(self.card)), (1.15, 1), stacks=True),)
        # A night's pad has its table in the subtitle.
        blanks = WriteIn(_lines(say, "pad.night_blanks" if self.hands else "pad.blanks"))
        return self.section(head, (blanks, *self.grids(None), *rules, *say.blocks("rules.note")))

    def section(self, head: Masthead, blocks: Sequence[Block]) -> Section:
        return _page(self.say, head, blocks, self.landscape, self.logo)

    def grids(self, entries: Entries | None) -> Sequence[Grid]:
        if not isinstance(self.game, TableGame):
            return [self._log()]
        if self.card is None:
            return list(self._tallies(entries))
        if entries is None:
            return self._sums(self.card).grids()
        steps = _steps(self.card)
        figures = [_figures(self.card, steps, own) for own in zip(*entries, strict=True)]
        return Sums(self.say, self.names, steps, len(entries), self.large, figures=figures).grids()

    def slips(self) -> Iterator[Section]:
        """A section a page. Places that are left over get spare slips."""
        assert self.card is not None
        sums = replace(self._sums(self.card), steps=_steps(self.card))
        a_page = 1 if self.large else max(1, SLIP_ROWS // (len(sums.steps) * len(list(sums.runs()))))
        names = (*self.names, *[""] * (-len(self.names) % a_page))
        title = bare(self.say("pad.slips_title"))
        for first in range(0, len(names), a_page):
            own = tuple(self._slip(self.card, sums, name) for name in names[first : first + a_page])
            yield Section(own, None, title, size=12, listed=not first, emblem=self.say.emblem, logo=self.logo)

    def _sums(self, card: Scorecard) -> Sums:
        """Of the blank pad, which leaves to the slips the steps that it has no room for."""
        assert isinstance(self.game, TableGame)
        steps = [step for step in _steps(card) if step != "doubled"]
        # A night's scorekeeper needs each player's counts.
        if self.has_slips and len(self.names) >= CROWD and not self.hands:
            steps = steps[-2:]
        rounds = self.hands or rounds_needed(self.game, self.rules, len(self.names))
        spare = 0 if self.hands else SPARE_ROUNDS
        deck = (*plain("\n"), *self.say("pad.deck")) if self.has_slips else ()
        return Sums(self.say, self.names, steps, rounds, self.large, spare, card.margins(self.rules), deck)

    def _worked(self, card: Scorecard, sums: Sums) -> list[GridRow]:
        """A column for each player of the worked hand, as the scorecard scores it."""
        example = JACK_EXAMPLE if self.rules.get("jack-of-diamonds") else EXAMPLES[self.game.name]
        entries = card.shapes[0].score([cells.split(",") for _, cells in example], self.rules, Objections())
        columns = []
        for (before, _), entry in zip(example, entries, strict=True):
            worked = replace(sums, figures=[_figures(card, sums.steps, [entry], before)])
            columns.append((_cell(before), *worked.boxes(0, 0)))
        return columns

    def _example(self, card: Scorecard) -> tuple[Block, ...]:
        sums = self._sums(card)
        if len(sums.steps) < len(card.steps):
            sums = replace(sums, steps=_steps(card))
        columns = self._worked(card, sums)
        names = _lines(self.say, "pad.example_names")
        top = (Cell(self.say("pad.example"), align=Align.LEFT), *map(Cell, (*names, (), (), ())))
        before = (Cell(self.say("pad.before"), align=Align.LEFT), *(column[0] for column in columns))
        band = (before, *sums.rows([column[1:] for column in columns]))
        weights = (0.6, *[0.4 / len(columns)] * len(columns))
        return (Grid((top[: len(weights)],), (band,), weights, (1,), to_read=True),)

    def _slip(self, card: Scorecard, sums: Sums, name: str) -> doc.Panel:
        say, grids = self.say, []
        before, *worked = self._worked(card, sums)[0]
        for rounds in sums.runs():
            # The first lot of rounds begins with a worked one.
            example = [] if rounds.start else [tuple(worked)]
            titles = [sums.title("slip_example")] * len(example)
            top = (sums.title("round", Align.RIGHT), *titles, *_numbered(rounds))
            band = tuple(sums.rows([*example, *(sums.boxes(0, round_) for round_ in rounds)]))
            weights = (0.235, *[0.765 / (len(top) - 1)] * (len(top) - 1))
            grids.append(Grid((top,), (band,), weights, (1, 1 + len(example))))
        whose = plain(name) if name else say("pad.slip_name")
        head = Masthead(say("pad.title"), whose, say("pad.slip_badge"))
        reminder = Paragraph(say("pad.slip_reminder", total=bare(before.text)))
        return doc.Panel((head, *grids, reminder), doc.Frame.CUT)

    def _tallies(self, entries: Entries | None) -> Iterator[Grid]:
        """A row a side. Each lot of rounds ends with the wins so far."""
        say, seats = self.say, self.game.teams(self.rules, len(self.names))
        teams = [[self.names[seat] for seat in team] for team in seats]
        sides = [
            plain(team[0]) if len(team) == 1 else say("pad.team", names=team) if team[0] else ()
            for team in teams
        ]
        across = MOST_ACROSS_LARGE if self.large else TALLY_ROUNDS
        lots = max(1, (TALLY_ROWS - 6 * self.large) // (len(seats) + 1) - (len(seats) == 2))
        every = range(1, (len(entries or ()) or self.hands or across * lots) + 1)
        for first in range(0, len(every), across):
            rounds = every[first : first + across]
            wins = Cell(say("pad.wins_so_far" if first else "pad.wins"))
            sides_title = Cell(say("pad.side"), align=Align.LEFT, sign=say("pad.round"))
            top = (sides_title, *map(_cell, rounds), wins)
            empty = [*[BLANK] * len(rounds), Cell(plain("="), align=Align.LEFT, framed=True)]
            marks = (_marks(entries, team[0], rounds) if entries else empty for team in seats)
            band = tuple((Cell(side, align=Align.LEFT), *own) for side, own in zip(sides, marks, strict=True))
            yield Grid((top,), (band,), (4, *[1] * len(rounds), 2.4), (1, len(rounds) + 1))

    def _log(self) -> Grid:
        say = self.say
        results = _lines(say, "pad.log_columns")
        top = (BLANK, Cell(say("pad.name")), Cell(say("pad.deal")), *map(Cell, results))
        example = (*map(Cell, _lines(say, "pad.log_example")), *[BLANK] * len(top))[: len(top)]
        rest = (BLANK, Cell(say("pad.yes_or_no")), *[BLANK] * (len(results) - 1))[: len(top) - 2]
        # Names are repeated for as many deals as make about a page.
        names = [*self.names] * max(1, LOG_ROWS // len(self.names)) if self.names else [""]
        rows = (
            (_cell(number, bold=True), Cell(plain(name), align=Align.LEFT), *rest)
            for number, name in enumerate((*names, *[""] * 2 * SPARE_ROUNDS), 1)
        )
        weights = (0.5, 2.2, 2, *(max(1.2, len(bare(title)) / 7) for title in results))
        return Grid((top,), tuple((row,) for row in (example, *rows)), weights, (3,), 2 * SPARE_ROUNDS)


def other_pad(title: str, names: Sequence[str], stationery: Stationery) -> Section:
    """For a game that cardprint doesn't know, so it adds up points and says nothing of who wins."""
    say = stationery.common_voice().knowing(game=title, players=len(names), hands=None, rules={})
    sums = Sums(say, names, ("points", "total"), OTHER_ROUNDS, stationery.style.large_print, SPARE_ROUNDS)
    head = Masthead(say("pad.title"), badge=say("pad.badge")) if title else Masthead(say("pad.badge"))
    blocks = (WriteIn(_lines(say, "pad.blanks")), *sums.grids(), *say.blocks("rules.note"))
    return _page(say, head, blocks, sums.landscape, stationery.logo)


def rounds_needed(game: TableGame[Any, Any], rules: HouseRules, players: int) -> int:
    """How many rounds nine games in ten take between model players, as benchmarks/game_lengths.py shows."""
    usual = game.house_rules({})
    rounds = next(rounds for most, rounds in USUAL_ROUNDS[game.name].items() if players <= most)
    share = int(rules["target"]) / int(usual["target"])
    stretch: float = max(share**SHORTER, share**LONGER)
    if rules.get("jack-of-diamonds"):
        stretch *= 1.5
    if rules.get("moon") != usual.get("moon"):
        stretch *= 1.25
    if rules.get("drawing") == "one":
        stretch *= 1.4
    if "pile" in rules:
        # A small pile ends a round before much is scored. Two players are often stuck with a large one.
        pile = int(rules["pile"]) / int(usual["pile"])
        stretch *= max(1, pile**2 if players == 2 else pile**-2)
    return min(ceil(rounds * stretch), MOST_ROUNDS)


def _page(say: Wording, head: Masthead, blocks: Sequence[Block], wide: bool, logo: Logo | None) -> Section:
    title = ", ".join(filter(None, map(bare, (head.title, head.subtitle))))
    return Section((head, *blocks), say("page.footer"), title, wide, size=12, emblem=say.emblem, logo=logo)


def _cell(words: object, *, bold: bool = False) -> Cell:
    return Cell(plain(words, bold=bold))


def _numbered(rounds: range) -> list[Cell]:
    return [_cell(round_ + 1) for round_ in rounds]


def _lines(say: Wording, block: str) -> tuple[Text, ...]:
    return tuple(each.text for each in say.blocks(block) if isinstance(each, Paragraph))


def _steps(card: Scorecard) -> tuple[str, ...]:
    """Where the round's score is not what was counted, it has a step of its own."""
    return (*card.steps, *["won"] * (card.steps in ((), ("left",))), "total")


def _figures(card: Scorecard, steps: Sequence[str], own: Sequence[Entry], total: int = 0) -> list[list[int]]:
    """A player's figure for each round and step."""
    figures = []
    for entry in own:
        total += entry.score
        known = dict(zip(card.steps, entry.working, strict=True), won=entry.score, total=total)
        figures.append([known[step] for step in steps])
    return figures


def _marks(entries: Entries, seat: int, rounds: range) -> list[Cell]:
    """A stroke for each of these rounds that the player won, and their wins up to the last of them."""
    wins = [row[seat].score for row in entries[: rounds[-1]]]
    return [*(_cell("1" * wins[n - 1]) for n in rounds), Cell(plain(sum(wins), bold=True), framed=True)]
