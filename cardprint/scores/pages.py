"""Filled-in score sheets with their charts, and certificates."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil
from pathlib import PurePath

from cardprint.games import game_named
from cardprint.handouts.pads import Pads
from cardprint.handouts.stationery import COVER_CARDS, Stationery
from cardprint.handouts.wording import Wording
from cardprint.kinds.table.pictures import fan
from cardprint.page.diagram import Diagram, Label, Mark, Trace
from cardprint.page.document import (
    Heading,
    Masthead,
    Panel,
    Paragraph,
    Section,
    WriteIn,
    figure,
)
from cardprint.page.text import Align, Phrase, phrase, plain
from cardprint.scores.scorebook import ScoreBook, low_wins

MOST_LINES, MOST_LINES_LARGE = 7, 4
# The chart's unit is a point, and not a card.
WIDTH, NAMES_WIDTH, WIDEST_NAMES, LEADER = 500, 150, 270, 22
LEAST_HEIGHT = 170
TICK_STEPS: tuple[int, ...] = tuple(step * 10**power for power in range(7) for step in (1, 2, 5))


def score_sheet(
    book: ScoreBook, stationery: Stationery, *, at_night: bool = False, stopped: bool = False
) -> Section:
    """A night has rounds of its own, so `at_night` a game's are called hands."""
    hands = len(book.entries) if at_night else None
    pads = Pads(game_named(book.game), book.rules, book.players, stationery, hands)
    pads.card = pads.card and pads.card.as_written(book.entries[0][0])
    say, totals, sign = pads.say, book.totals, 1 if low_wins(pads.game) else -1
    ranked = sorted(totals, key=lambda name: (name not in book.winners, sign * totals[name]))
    result = say(
        "results.outcome",
        winners=book.winners,
        leaders=[name for name in ranked if totals[name] == totals[ranked[0]]],
        total=totals[ranked[0]],
        rounds=len(book.entries),
        unit=phrase("pad.unit", count=len(book.entries)),
        stopped=stopped,
        tally=pads.card is None,
    )
    head = Masthead(
        say("results.title"), plain(", ".join(filter(None, (PurePath(book.file).stem, book.part))))
    )
    race = [_race(book, ranked, say, large=stationery.style.large_print)] if pads.card else []
    return pads.section(head, (Paragraph(result, scale=1.2), *pads.grids(book.entries), *race))


def _race(book: ScoreBook, ranked: Sequence[str], say: Wording, *, large: bool) -> Panel:
    charted = ranked[: MOST_LINES_LARGE if large else MOST_LINES]
    running = {name: list(accumulate(scores[name] for scores in book.rounds)) for name in charted}
    title = say(
        "results.chart_title", shown=len(charted), players=len(ranked), unit=phrase("pad.unit", count=1)
    )
    return Panel((Heading(title), figure(say, race_chart(running, 18 if large or say.on_screen else 11), 1)))


def certificate(
    name: str, title: str, feats: Sequence[Phrase], say: Wording, stationery: Stationery
) -> Section:
    blocks = (
        *stationery.crest(),
        figure(say, fan(COVER_CARDS), 100, fill=True),
        Paragraph(say(title), Align.CENTRE, scale=2.3),
        Paragraph(say("results.awarded_to"), Align.CENTRE, scale=1.2),
        Paragraph(plain(name, bold=True), Align.CENTRE, scale=3 if len(name) < 25 else 1.9),
        Paragraph(say(feats[0]), Align.CENTRE, scale=1.2),
        *(Paragraph(say(more), Align.CENTRE) for more in feats[1:]),
        Paragraph(plain(" ")),
        WriteIn((say("results.signed"), say("results.date"))),
    )
    return Section(blocks, None, name, landscape=True, size=14, border=True)


def race_chart(totals: Mapping[str, Sequence[int]], size: float) -> Diagram:
    """A chart of each player's total after each round. Lines differ in their dashes, and end at the names."""
    line = size * 1.2
    # Reckoned on wide letters, so that no name is split or runs into the next.
    longest = max(len(word) for name in totals for word in name.split())
    names_width = min(max(NAMES_WIDTH, longest * size * 0.58), WIDEST_NAMES)
    depths = {name: line * ceil(len(name) * size * 0.7 / names_width) + 1 for name in totals}
    height = max(LEAST_HEIGHT, 9 * line, sum(depths.values()))
    rounds = len(next(iter(totals.values())))
    values = [0, *(total for own in totals.values() for total in own)]
    step = _step(max(values) - min(values), 6)
    low, high = min(values) // step * step, max(ceil(max(values) / step), 1) * step
    left, right, top = size * 2.8, WIDTH - names_width - LEADER, line / 2

    def place(round_: int, total: float) -> tuple[float, float]:
        return left + (right - left) * round_ / rounds, top + height * (high - total) / (high - low)

    marks: list[Mark] = []
    for total in range(low, high + 1, step):
        marks.append(Trace((place(0, total), place(rounds, total)), None))
        marks.append(Label(0, place(0, total)[1] - line / 2, plain(total), left - 5, size, Align.RIGHT))
    for round_ in range(0, rounds + 1, _step(rounds, 7))[1:]:
        marks.append(
            Label(place(round_, low)[0] - size, top + height + line / 2, plain(round_), 2 * size, size)
        )
    order = sorted(totals, key=lambda name: -totals[name][-1])
    free, below = 0.0, sum(depths.values())
    for pattern, name in enumerate(order):
        points = tuple(place(*point) for point in enumerate((0, *totals[name])))
        y = min(max(points[-1][1] - line / 2, free), height + line - below)
        free, below = y + depths[name], below - depths[name]
        marks.append(Trace((points[-1], (right + LEADER - 3, y + line / 2)), None))
        marks.append(Trace(points, pattern))
        marks.append(Label(right + LEADER, y, plain(name), names_width, size, Align.LEFT))
    words = phrase("figure.race_chart", players=[(name, totals[name]) for name in order])
    return Diagram(WIDTH, top + height + 1.5 * line, tuple(marks), words)


def _step(span: int, most_ticks: int) -> int:
    return next(step for step in TICK_STEPS if span <= step * most_ticks)
