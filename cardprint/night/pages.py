"""The pages for a club night: its chart, table cards, pads and set-up sheets."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import groupby

from cardprint.handouts.dealing_slips import setup_sheets
from cardprint.handouts.pads import Pads
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.wording import Wording
from cardprint.night.night import Sitting, entrants
from cardprint.night.seating.room import Played, fairness
from cardprint.page.document import (
    Block,
    Document,
    Either,
    Frame,
    Heading,
    Masthead,
    Panel,
    Paragraph,
    Section,
    Spring,
    Table,
)
from cardprint.page.text import Align, Text, bare, plain

MOST_HANDS_A_SLIP = 10
MOST_ROUNDS, MOST_ROUNDS_NARROW, MOST_SPELT_OUT = 12, 6, 4


class TournamentSheets:
    """A night's documents. Only the chart shows the rounds that have begun."""

    def __init__(self, sittings: Sequence[Sitting], stationery: Stationery) -> None:
        self.sittings, self.night, self.stationery = sittings, sittings[0].night, stationery
        self.to_play = [sitting for sitting in sittings if not sitting.scores] or list(sittings)
        self.has_partners = self.night.room.partners
        self.say = stationery.voice(self.night.game, self.night.rules).knowing(
            date=self.night.date,
            hands=self.night.hands,
            partners=self.has_partners,
            numbered=self.night.is_numbered,
        )

    def documents(self) -> dict[str, Document]:
        def pads(stationery: Stationery) -> Document:
            own = TournamentSheets(self.sittings, stationery)
            return own._document("pads", list(own._pads(own.to_play)))

        tables = self._document("tables", list(self._table_cards()))
        return self._documents(tables=tables, pads=self.stationery.translated(pads))

    def for_both_sides(self) -> dict[str, Document]:
        """Each table has a sheet of its own, with its scores on the back."""
        sheets: list[Section] = []
        for table, card in enumerate(self._table_cards(), 1):
            own = [sitting for sitting in self.to_play if sitting.table == table]
            sheets += (replace(card, new_sheet=True), *self._pads(own, to_cut=False))
        return self._documents(tables=self._document("tables", sheets))

    def _documents(self, **for_tables: Document) -> dict[str, Document]:
        def setup(stationery: Stationery) -> Document:
            own = TournamentSheets(self.sittings, stationery)
            return own._document("setup", list(own._setup()))

        chart = self._document("seating", [_chart(self.sittings, self.say)])
        parts = {"seating": chart, **for_tables, "setup": self.stationery.translated(setup)}
        return {part: document for part, document in parts.items() if document.sections}

    def _document(self, part: str, sections: Sequence[Section]) -> Document:
        return self.stationery.document(self.say("tournament.file_title", part=part), sections)

    def _table_cards(self) -> Iterator[Section]:
        say = self.say
        terms = say.blocks("tournament.table_terms", deals=self.night.deals)
        seating = ("table_lead", "partners") if self.has_partners else ("table_lead",)
        for table, sittings in groupby(sorted(self.to_play, key=lambda s: s.table), lambda s: s.table):
            title = say("tournament.table", table=table)
            blocks: tuple[Block, ...] = (
                Masthead(say("tournament.title"), say("tournament.date")),
                Spring(),
                Paragraph(title, Align.CENTRE, scale=6),
                *(replace(line, align=Align.CENTRE) for line in terms if isinstance(line, Paragraph)),
                Spring(),
                Panel(tuple(Paragraph(say(f"tournament.{line}")) for line in seating), Frame.BAR),
                *map(self._round, sittings),
                Spring(),
            )
            yield Section(blocks, say("page.footer"), bare(title), size=16)

    def _round(self, sitting: Sitting) -> Panel:
        block = "tournament.seats" if sitting.deals else "tournament.seats_alone"
        seats = self.say(block, names=sitting.players, codes=[deal.code for deal in sitting.deals])
        return Panel((Heading(self.say("tournament.round", round=sitting.round)), Paragraph(seats)))

    def _pads(self, sittings: Sequence[Sitting], *, to_cut: bool = True) -> Iterator[Section]:
        """A named pad for each sitting. Those of short games share their pages, and are cut apart."""
        say, night = self.say, self.night
        pads = [Pads(night.game, night.rules, s.players, self.stationery, night.hands) for s in sittings]
        places = (say("tournament.where", round=s.round, tables=[s.table]) for s in sittings)
        sheets = [pad.blank(place) for pad, place in zip(pads, places, strict=True)]
        if not night.hands or night.hands > MOST_HANDS_A_SLIP or pads[0].has_slips:
            yield from sheets
            return
        frame = Frame.CUT if to_cut and not self.stationery.both_sides else Frame.NONE
        slips = tuple(Panel(sheet.blocks, frame) for sheet in sheets)
        landscape = any(pad.landscape for pad in pads)
        yield replace(sheets[0], blocks=slips, title=bare(say("tournament.slips_title")), landscape=landscape)

    def _setup(self) -> Iterator[Section]:
        for (round_, _), group in groupby(sorted(self.to_play, key=_deals_of), _deals_of):
            alike = list(group)
            where = {"round": round_, "tables": [sitting.table for sitting in alike]}
            if deals := alike[0].deals:
                hands = range(1, len(deals) + 1)
                places = [bare(self.say("tournament.where_hand", **where, hand=hand)) for hand in hands]
                (sheet,) = setup_sheets(deals, self.stationery, places)
                head, *slips = sheet.blocks
                blocks = (head, *self.say.blocks("tournament.slip_seats"), *slips)
                yield replace(sheet, blocks=blocks, title=bare(self.say("tournament.where", **where)))


def _deals_of(sitting: Sitting) -> tuple[int, int]:
    return sitting.round, -len(sitting.players)


def _chart(sittings: Sequence[Sitting], say: Wording) -> Section:
    """Everyone by name, since that is what a player looks for."""
    night, title = sittings[0].night, say("tournament.seating_title")
    played = [
        Played(tuple(sitting.players for sitting in own), night.byes.get(round_, ()))
        for round_, own in groupby(sorted(sittings, key=lambda s: s.round), lambda s: s.round)
    ]
    fair, short = asdict(fairness(played, night.room)), len(played) > MOST_SPELT_OUT
    key = say.blocks(
        "tournament.seating_key", byes=any(night.byes.values()), moved=bool(night.moved), short=short
    )
    blocks = (
        Masthead(title, say("tournament.date"), say("words.game")),
        Paragraph(say("tournament.numbered_lead" if night.is_numbered else "tournament.seating_lead")),
        *key,
        Either(
            *(tuple(_tables(sittings, most, say, short=short)) for most in (MOST_ROUNDS, MOST_ROUNDS_NARROW))
        ),
        Panel(say.blocks("tournament.fairness", **fair, kept=list(night.keep)), Frame.BAR),
    )
    return Section(blocks, say("page.footer"), bare(title), size=16)


def _tables(sittings: Sequence[Sitting], most: int, say: Wording, *, short: bool) -> Iterator[Block]:
    """A long night is cut into tables of nearly equal width."""
    night, rounds = sittings[0].night, sorted({sitting.round for sitting in sittings})
    places: dict[tuple[int, str], Text] = {
        (round_, name): say("tournament.bye") for round_, names in night.byes.items() for name in names
    }
    for sitting in sittings:
        for name in sitting.players:
            star = "*" * ((sitting.round, name) in night.moved)
            places[sitting.round, name] = plain(f"{sitting.table}{star}", bold=True)
    to_write = [say("pad.name")] if night.is_numbered else []
    pieces = -(-len(rounds) // most)
    for piece in range(pieces):
        own = rounds[len(rounds) * piece // pieces : len(rounds) * (piece + 1) // pieces]
        titles = (say("tournament.short_round" if short else "tournament.round", round=n) for n in own)
        rows = (
            (plain(name), *[()] * len(to_write), *(places.get((round_, name), plain("–")) for round_ in own))
            for name in entrants(sittings)
        )
        widths = [max(1.3, len(own) / 3), max(2.2, len(own) / 2)] if to_write else [max(2.5, len(own) / 2)]
        top = (say("pad.player"), *to_write, *titles)
        yield Table((top, *rows), (*widths, *[1] * len(own)), header=1, left=len(widths))
