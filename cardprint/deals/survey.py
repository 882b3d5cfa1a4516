"""How many plain shuffles can be won, how many the model players do win, and a chart of both."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from math import sqrt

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
from cardprint.handouts.wording import Wording
from cardprint.kinds.game import PLAIN_SHUFFLE
from cardprint.kinds.patience.game import AnyPatience
from cardprint.page.diagram import Bar, Diagram, Label, Mark, Trace
from cardprint.page.document import Masthead, Paragraph, Section, figure
from cardprint.page.style import Style
from cardprint.page.text import Align, bare, phrase
from cardprint.search.budget import Budget

Z_95 = 1.959964
# A search may spend its whole budget on bettering a win, so a small one is tried first.
FIRST_TRY = 1 / 16
# A slow player sits out the shuffles after these.
MOST_FOR_SLOW_PLAYERS = 2000
SHUFFLES = range(1, 100_001)
# The chart's unit is a point, and not a card.
WIDTH, FIGURES_EMS, WHISKER = 510, 10.5, 3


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
        return {**{verdict.value: getattr(self, verdict) for verdict in Verdict}, **self.players}

    def to_json(self) -> str:
        return json.dumps(asdict(self))


def _try_shuffle(
    game: AnyPatience, rules: HouseRules, seed: str, seconds: float | None, index: int
) -> tuple[Verdict, Mapping[str, bool]]:
    """Its verdict, and whether each model player won. A win counts once the rules have replayed it."""
    number = next(undated_numbers(seed, index))
    record, engine = game.cards(PLAIN_SHUFFLE, number, rules, 1), game.engine(rules)
    start = engine.start(record)
    played = game.grader(record.rules).model_games(record, number, quickly=index >= MOST_FOR_SLOW_PLAYERS)
    won_by = {player: engine.is_won(replay(engine, start, moves).end) for player, moves in played.items()}
    if any(won_by.values()):
        return Verdict.WINNABLE, won_by
    finding = game.search(record, Budget(nodes=game.search_nodes * FIRST_TRY))
    if finding.verdict is Verdict.UNKNOWN:
        finding = game.search(record, Budget(seconds=seconds) if seconds else Budget(nodes=game.search_nodes))
    if finding.verdict is Verdict.WINNABLE:
        replay_win(engine, start, finding.moves)
    return finding.verdict, won_by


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
    attempt = partial(_try_shuffle, chosen, in_force, seed, seconds)
    results = each(attempt, range(within(count, SHUFFLES, Setting("count"))), "Surveying", jobs, progress)
    verdicts, games = zip(*results, strict=True)
    winnable, unwinnable, unknown = (share(verdicts.count(verdict), count) for verdict in Verdict)
    outcomes = {player: [won_by[player] for won_by in games if player in won_by] for player in games[0]}
    players = {player: share(sum(won), len(won)) for player, won in outcomes.items()}
    return Survey(chosen.name, in_force, seed, count, winnable, unwinnable, unknown, players)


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
    stationery, surveys = ready_stationery(out, club, style), [ours, usual] if usual else [ours]
    say = stationery.voice(game_named(ours.game), ours.rules).knowing(count=ours.count, compared=bool(usual))
    title, large, expert = say("survey.title"), stationery.style.large_print, ours.players.get("expert")
    blocks = (
        Masthead(title),
        Paragraph(say("survey.lead")),
        figure(say, _chart(surveys, say, 18 if large else 15, 390 if large else 520), 1.05, fill=True),
        *say.blocks("survey.notes", seed=ours.seed, expert_games=expert.of if expert else 0),
    )
    document = stationery.document(title, [Section(blocks, say("page.footer"), bare(title))])
    return print_set(out, ours.game, {"survey": document}, stationery, progress)


def _chart(surveys: Sequence[Survey], say: Wording, size: float, height: float) -> Diagram:
    """A bar for each share, whose whole outline stands for all the shuffles."""
    line, full = size * 1.2, WIDTH - FIGURES_EMS * size
    pitch = max(height / len(surveys[0].shares), (line + 3) * (len(surveys) + 1))
    depth = min(max(0.5 * pitch / len(surveys), line), 2 * line)
    marks: list[Mark] = []
    bars = []
    for group, name in enumerate(surveys[0].shares):
        y, parts = group * pitch, [survey.shares[name] for survey in surveys]
        figures = [phrase("survey.figures", share=part.share, low=part.low, high=part.high) for part in parts]
        bars.append((phrase(f"survey.{name}"), figures))
        marks.append(Label(0, y, say(f"survey.{name}"), WIDTH, size, Align.LEFT))
        y += line + 3
        for place, part in enumerate(parts):
            low, high, middle = part.low * full, part.high * full, y + depth / 2
            marks += (
                Bar(0, y, full, depth, 0),
                Bar(0, y, full * part.share, depth, 0.15 if place else 0.42),
                Trace(((low, middle), (high, middle)), 3),
                *(Trace(((x, middle - WHISKER), (x, middle + WHISKER)), 3) for x in (low, high)),
                Label(full + 8, middle - line / 2, say(figures[place]), WIDTH - full - 8, size, Align.LEFT),
            )
            y += depth + 3
    return Diagram(WIDTH, y, tuple(marks), phrase("figure.survey_chart", bars=bars))
