"""The chart of who sits where, and how fair that is."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from cardprint.handouts.wording import Wording
from cardprint.kinds.table.game import TableGame
from cardprint.night.night import Sitting, entrants, night_of
from cardprint.night.planning import how_fair
from cardprint.page.document import Block, Either, Frame, Masthead, Panel, Paragraph, Section, Table
from cardprint.page.text import Text, bare, plain

MOST_ROUNDS, MOST_ROUNDS_NARROW, MOST_SPELT_OUT = 12, 6, 4


def seating_chart(game: TableGame[Any, Any], sittings: Sequence[Sitting], say: Wording) -> Section:
    """Everyone by name, since that is what a player looks for."""
    night, title = night_of(sittings), say("tournament.seating_title")
    fair = asdict(how_fair(game, night, sittings))
    short = len({sitting.round for sitting in sittings}) > MOST_SPELT_OUT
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
    night, rounds = night_of(sittings), sorted({sitting.round for sitting in sittings})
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
