"""How many plain shuffles can be won, how many the model players do win, and a chart of both."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from math import sqrt
from typing import NamedTuple

from cardprint.core.errors import within
from cardprint.core.options import HouseRules
from cardprint.core.problems import Setting
from cardprint.core.records import Verdict
from cardprint.core.rules import replay, replay_win
from cardprint.core.seeds import undated_numbers
from cardprint.core.work import Progress, each
from cardprint.core.writing import Folder, Written
from cardprint.deals.solving import require_seconds
from cardprint.games import game_named, patience_named
from cardprint.handouts.printing import print_set, ready_stationery
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.wording import Wording
from cardprint.kinds.game import PLAIN_SHUFFLE
from cardprint.kinds.patience.game import AnyPatience
from cardprint.page.diagram import Bar, Diagram, Label, Mark, Trace
from cardprint.page.document import Document, Masthead, Paragraph, Section, figure
from cardprint.page.style import Style
from cardprint.page.text import Align, Phrase, bare, phrase
from cardprint.search.budget import Budget

Z_95 = 1.959964
# A search may spend its whole budget on bettering a win, so a small one is tried first.
FIRST_TRY = 1 / 16
# A slow player sits out the shuffles after these.
MOST_FOR_SLOW_PLAYERS = 2000


@dataclass(frozen=True)
class Share:
    """`count` of `of`, with the bounds of its 95% confidence interval."""

    count: int
    of: int
    share: float
    low: float
    high: float


def share(count: int, of: int) -> Share:
    """Wilson's interval, which stays sensible for none and for all."""
    middle, spread = count + Z_95**2 / 2, Z_95 * sqrt(count * (of - count) / of + Z_95**2 / 4)
    low, high = (abs(round((middle + side * spread) / (of + Z_95**2), 5)) for side in (-1, 1))
    return Share(count, of, round(count / of, 5), low, high)


@dataclass(frozen=True)
class Survey:
    """`players` has the wins of each model player, who plays each shuffle once."""

    game: str
    rules: HouseRules
    seed: str
    count: int
    winnable: Share
    unwinnable: Share
    unknown: Share
    players: Mapping[str, Share]

    @property
    def shares(self) -> dict[str, Share]:
        return {
            "winnable": self.winnable,
            "unwinnable": self.unwinnable,
            "unknown": self.unknown,
            **self.players,
        }

    def to_json(self) -> str:
        return json.dumps(asdict(self))


class ShuffleResult(NamedTuple):
    verdict: Verdict
    won_by: Mapping[str, bool]


def try_shuffle(
    game: AnyPatience, rules: HouseRules, number: int, index: int, seconds: float | None
) -> ShuffleResult:
    """A win counts once the rules have replayed it, whoever found it."""
    record, engine = game.cards(PLAIN_SHUFFLE, number, rules, 1), game.engine(rules)
    start = engine.start(record)
    played = game.grader(record.rules).model_games(record, number, quickly=index >= MOST_FOR_SLOW_PLAYERS)
    won_by = {player: engine.is_won(replay(engine, start, moves).end) for player, moves in played.items()}
    if any(won_by.values()):
        return ShuffleResult(Verdict.WINNABLE, won_by)
    finding = game.search(record, Budget(nodes=game.search_nodes * FIRST_TRY))
    if finding.verdict is Verdict.UNKNOWN:
        finding = game.search(record, Budget(seconds=seconds) if seconds else Budget(nodes=game.search_nodes))
    if finding.verdict is Verdict.WINNABLE:
        replay_win(engine, start, finding.moves)
    return ShuffleResult(finding.verdict, won_by)


def tally(game: str, rules: HouseRules, seed: str, results: Sequence[ShuffleResult]) -> Survey:
    verdicts = [result.verdict for result in results]
    games = {
        name: [result.won_by[name] for result in results if name in result.won_by]
        for name in results[0].won_by
    }
    winnable, unwinnable, unknown = (share(verdicts.count(verdict), len(results)) for verdict in Verdict)
    players = {name: share(sum(won), len(won)) for name, won in games.items()}
    return Survey(game, rules, seed, len(results), winnable, unwinnable, unknown, players)


SHUFFLES = range(1, 100_001)


def survey(
    game: str,
    *,
    count: int = 200,
    seed: str = "survey",
    seconds: float | None = None,
    rules: HouseRules | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Survey:
    """How many shuffles can be won. A seed gives the same shuffles under all rules and, unless
    `seconds` replaces the fixed effort for each, the same result every time."""
    chosen = patience_named(game)
    in_force = chosen.house_rules(rules or {})
    if seconds is not None:
        require_seconds(seconds)

    def result(index: int) -> ShuffleResult:
        return try_shuffle(chosen, in_force, next(undated_numbers(seed, index)), index, seconds)

    results = each(result, range(within(count, SHUFFLES, Setting("count"))), "Surveying", jobs, progress)
    return tally(chosen.name, in_force, seed, results)


def print_survey(
    ours: Survey,
    usual: Survey | None = None,
    *,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """A one-page chart, perhaps with the same survey under the usual rules beside it."""

    stationery = ready_stationery(out, club, style)
    chart = survey_document([ours, usual] if usual else [ours], stationery)
    return print_set(out, ours.game, {"survey": chart}, stationery, progress)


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
