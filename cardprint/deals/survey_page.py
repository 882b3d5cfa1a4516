"""A survey as a one-page chart."""

from collections.abc import Sequence

from cardprint.deals.survey import Share, Survey
from cardprint.games import game_named
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.wording import Wording
from cardprint.page.diagram import Bar, Diagram, Label, Mark, Trace
from cardprint.page.document import Document, Masthead, Paragraph, Section, figure
from cardprint.page.text import Align, Phrase, bare, phrase

# The chart's unit is a point, and not a card.
WIDTH, FIGURES_EMS = 510, 10.5
WHISKER = 3


def survey_document(surveys: Sequence[Survey], stationery: Stationery) -> Document:
    """The first survey is of the rules in force, and any second of the usual rules."""
    first = surveys[0]
    say = stationery.voice(game_named(first.game), first.rules).knowing(
        count=first.count, compared=len(surveys) > 1
    )
    large, expert = stationery.style.large_print, first.players.get("expert")
    blocks = (
        Masthead(say("survey.title")),
        Paragraph(say("survey.lead")),
        figure(say, _chart(surveys, say, 18 if large else 15, 390 if large else 520), 1.05, fill=True),
        *say.blocks("survey.notes", seed=first.seed, expert_games=expert.of if expert else 0),
    )
    title = say("survey.title")
    return stationery.document(title, [Section(blocks, say("page.footer"), bare(title))])


def _chart(surveys: Sequence[Survey], say: Wording, size: float, height: float) -> Diagram:
    """A bar for each share, whose whole outline stands for all the shuffles."""
    line, full = size * 1.2, WIDTH - FIGURES_EMS * size
    pitch = max(height / len(surveys[0].shares), (line + 3) * (len(surveys) + 1))
    depth = min(max(0.5 * pitch / len(surveys), line), 2 * line)
    marks: list[Mark] = []
    for group, name in enumerate(surveys[0].shares):
        y = group * pitch
        marks.append(Label(0, y, say(f"survey.{name}"), WIDTH, size, Align.LEFT))
        y += line + 3
        for place, survey in enumerate(surveys):
            part, middle = survey.shares[name], y + depth / 2
            marks += (Bar(0, y, full, depth, 0), Bar(0, y, full * part.share, depth, 0.15 if place else 0.42))
            marks += _whisker(part, full, middle)
            figures = say(_figures(part))
            marks.append(Label(full + 8, middle - line / 2, figures, WIDTH - full - 8, size, Align.LEFT))
            y += depth + 3
    bars = [
        (phrase(f"survey.{name}"), [_figures(s.shares[name]) for s in surveys]) for name in surveys[0].shares
    ]
    return Diagram(WIDTH, y, tuple(marks), phrase("figure.survey_chart", bars=bars))


def _figures(part: Share) -> Phrase:
    return phrase("survey.figures", share=part.share, low=part.low, high=part.high)


def _whisker(part: Share, full: float, y: float) -> list[Mark]:
    low, high = part.low * full, part.high * full
    ends = [Trace(((x, y - WHISKER), (x, y + WHISKER)), 3) for x in (low, high)]
    return [Trace(((low, y), (high, y)), 3), *ends]
