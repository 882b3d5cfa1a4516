"""The pages for a tournament night."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cardprint.club.tournament import Sitting
from cardprint.games import game_named
from cardprint.handouts.deals import deal_parts
from cardprint.handouts.pads import Pads
from cardprint.handouts.stationery import Stationery
from cardprint.page.document import (
    Block,
    Document,
    Heading,
    Masthead,
    Panel,
    Paragraph,
    Section,
    Spring,
    Table,
)
from cardprint.page.text import Align, Text, bare, plain


class TournamentSheets:
    def __init__(self, sittings: Sequence[Sitting], stationery: Stationery) -> None:
        self.sittings, self.stationery = sittings, stationery
        self.game, self.rules = game_named(sittings[0].deals[0].game), sittings[0].deals[0].rules
        self.say = stationery.voice(self.game, self.rules)

    def documents(self) -> dict[str, Document]:
        parts = {
            "seating": self._seating(),
            "tables": self._table_cards(),
            "pads": self._pads(),
            "setup": self._setup(),
        }
        return {
            part: self.stationery.document(self.say("tournament.file_title", part=part), sections)
            for part, sections in parts.items()
        }

    def _seating(self) -> Iterator[Section]:
        """Everyone by name, since that is what a player looks for."""
        say, rounds = self.say, self.sittings[-1].round
        tables: dict[str, list[Text]] = {}
        for sitting in self.sittings:
            for name in sitting.players:
                tables.setdefault(name, []).append(plain(sitting.table, bold=True))
        titles = [say("tournament.round", round=n + 1) if rounds < 5 else plain(n + 1) for n in range(rounds)]
        rows = ((plain(name), *tables[name]) for name in sorted(tables, key=str.casefold))
        table = Table(
            ((say("pad.player"), *titles), *rows), (max(2.5, rounds / 2), *[1] * rounds), header=1, left=1
        )
        title = say("tournament.seating_title")
        blocks = (Masthead(title, badge=say("words.game")), Paragraph(say("tournament.seating_lead")), table)
        yield Section(blocks, say("page.footer"), bare(title), size=16)

    def _table_cards(self) -> Iterator[Section]:
        say = self.say
        for table, sittings in groupby(sorted(self.sittings, key=lambda s: s.table), lambda s: s.table):
            title = say("tournament.table", table=table)
            rounds = (
                Panel(
                    (
                        Heading(say("tournament.round", round=sitting.round)),
                        Paragraph(
                            say(
                                "tournament.seats",
                                names=sitting.players,
                                codes=[d.code for d in sitting.deals],
                            )
                        ),
                    )
                )
                for sitting in sittings
            )
            top = (
                Paragraph(title, Align.CENTRE, scale=6),
                Paragraph(say("tournament.table_lead"), Align.CENTRE),
            )
            blocks: tuple[Block, ...] = (
                Masthead(say("tournament.title")),
                Spring(),
                *top,
                Spring(),
                *rounds,
                Spring(),
            )
            yield Section(blocks, say("page.footer"), bare(title), size=16)

    def _pads(self) -> Iterator[Section]:
        for sitting in self.sittings:
            where = self.say("tournament.where", round=sitting.round, tables=[sitting.table])
            yield from Pads(self.game, self.rules, sitting.players, self.stationery).blank(where)

    def _setup(self) -> Iterator[Section]:
        for (round_, _), group in groupby(
            self.sittings, lambda sitting: (sitting.round, len(sitting.players))
        ):
            alike = list(group)
            where = self.say("tournament.where", round=round_, tables=[sitting.table for sitting in alike])
            for deal in alike[0].deals:
                for section in deal_parts(deal, self.stationery)["setup"]:
                    head, *rest = section.blocks
                    assert isinstance(head, Masthead)
                    yield replace(section, blocks=(replace(head, subtitle=where), *rest), title=bare(where))
