"""A table's likely readings. Those that the sheet or the rules contradict go, and the rest must agree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise
from math import inf, log
from typing import NamedTuple

from cardprint.core.errors import quoted
from cardprint.core.names import identity
from cardprint.kinds.table.scorecard import Objections, Shape, is_blank
from cardprint.scores import words
from cardprint.scores.grid import Grid, Line
from cardprint.scores.scorer import Played, as_games, as_rounds, final_totals, one_round
from cardprint.scores.suspects import line_ups, suspects

# A player's round is worth about this much, give or take the spread. That weighs as much as a few scores.
USUAL_ROUND, USUAL_SPREAD, USUAL_WEIGHT = 8, 9, 8
# The log odds on running totals that make them likely, and too remote to ask about.
LIKELY, REMOTE = 2, -1.5
# What ending just where its sheet does adds to a reading's log odds: little, as that reading has a winner.
ENDING = 0.5
# Each topic's question, and each answer in words.
TOPICS = {
    "rows": "a {line} here could be a whole game, or one round of a game, or a total so far.",
    "rows=rounds": "Each {line} is one round of a game",
    "rows=games": "Each {line} is a whole game",
    "rows=unfinished": "Each {line} is the totals of an unfinished game",
    "rows=running": "Each {line} is the total of all the games so far",
    "shape": "these figures can be read in two ways.",
    "wins": "these figures could count the games that each player won, or the rounds of one game.",
    "wins=games": "Each win is a game, which all who are listed with it played",
    "wins=rounds": "Each list of figures is one game, and most rounds wins it",
    "sums": "row {row} could be a round, or the totals so far.",
    "sums=round": "It is a round",
    "sums=totals": "It is the totals",
    "zero": "does 0 mean that someone was absent?",
    "zero=absent": "They didn't play",
    "zero=score": "It is their score",
    "dash": "does a dash mean that someone was absent?",
    "dash=absent": "They didn't play",
    "dash=zero": "They scored nothing",
    "players": "are the players' names along the top, or down the side?",
    "players=top": "They are along the top",
    "players=side": "They are down the side",
    "column": "is the {strip} {name}, which {habit}, a player?",
    "column=player": "It is a player",
    "column=other": "It is no player",
}


class Assumption(NamedTuple):
    value: str
    words: str
    question: str


def assuming(topic: str, value: str, says: str = "", **facts: object) -> dict[str, Assumption]:
    kind = topic.split()[0]
    said = says or TOPICS[f"{kind}={value}"].format(**facts)
    return {topic: Assumption(value, said, TOPICS[kind].format(**facts))}


@dataclass
class Reading:
    """`shape` is None for final totals. A reading that `is_a_guess` is never used without asking."""

    grid: Grid
    shape: Shape | None
    games: list[Played]
    assumes: dict[str, Assumption] = field(default_factory=dict)
    is_a_guess: bool = False

    def __post_init__(self) -> None:
        self.faults = [fault for game in self.games for fault in game.faults]
        self.counted = [game for game in self.games if game.totals]
        self.sound = sum(game.sound for game in self.games)
        self.is_finished = 2 * sum(bool(game.winners) for game in self.counted) >= len(self.counted)
        self.is_proved = self.shape is not None and self.shape.proves_a_round
        self.is_running = self.shape is not None and self.shape.is_running

    @cached_property
    def result(self) -> tuple[object, ...]:
        return tuple((*game.totals.items(), game.winners, not game.faults) for game in self.counted)

    def outcome(self) -> str:
        if self.faults:
            return f"row {self.faults[0].row} needs a look"
        if len(self.counted) == 1:
            totals, winners = self.counted[0].totals, self.counted[0].winners
            leaders = " and ".join(winners or self.grid.match.leaders(totals))
            return f"the game is {'won' if winners else 'led'} by {leaders}, on {_listed([*totals.items()])}"
        wins = Counter(name for game in self.counted for name in game.winners).most_common(4)
        return f"the wins in {len(self.counted)} games are {_listed(wins) or 'none'}"


def _listed(figures: list[tuple[str, int]]) -> str:
    return ", ".join(f"{name} {figure}" for name, figure in figures)


def readings_of(ways: Sequence[Grid]) -> Iterator[Reading]:
    """The plainest first."""
    match = ways[0].match
    # Where the rules check each line's sum, a column that spoils it can't be a player's.
    has_proof = match.card.shapes[0].proves_a_round
    for side, whole in zip(("top", "side"), ways, strict=False):
        others = (name for name in whole.players if match.ledger.answers.get(f"column {name}") == "other")
        unnamed = (
            name for name in whole.players if match.ledger.names and identity(name) not in match.ledger.names
        )
        grid = whole.without([*others, *unnamed])
        doubted = {} if has_proof and _adds_up(grid) else suspects(grid)
        for out in line_ups(doubted, has_proof=has_proof):
            assumes = assuming("players", side)
            for name, (habit, _) in doubted.items():
                value = "other" if name in out else "player"
                assumes |= assuming(f"column {name}", value, strip=grid.strip, name=quoted(name), habit=habit)
            sure = {name for name, suspect in doubted.items() if suspect.is_sure}
            for one in Meanings(grid.without(out)).readings():
                if one.is_proved or sure <= out:
                    one.assumes = assumes | one.assumes
                    one.is_a_guess |= not (has_proof or out <= sure)
                    yield one


def _adds_up(grid: Grid) -> bool:
    """Whether all score, and each line is a sound round, which it would not be with a column more or less."""
    rows, objections = [line.figures for line in grid.played], Objections()
    for row in rows:
        cells = [[str(row.get(name, ""))] for name in grid.players]
        grid.match.card.shapes[0].score(cells, grid.match.rules, objections)
        if objections.faults:
            return False
    return all(any(row.get(name) for row in rows) for name in grid.players)


class Meanings:
    """What a grid's lines may be, once it is settled who plays."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.lines = grid, grid.played
        self.match = match = grid.match
        self.titles = [grid.parts.title, *grid.says]
        has_totals = any(share.total.text for line in self.lines for share in line.shares.values())
        self.is_running = not has_totals and self._says(words.RUNNING)
        shapes = [shape for shape in match.card.shapes if shape.cells == len(grid.parts.values)]
        if titled := next(filter(None, map(match.card.shape_titled, self.titles)), None):
            scoring = next(shape.score for shape in match.card.shapes if shape.name == titled)
            shapes = [shape for shape in shapes if shape.score is scoring]
        if self.is_running or has_totals or self._says(words.EACH_ROUND):
            shapes = [shape for shape in shapes if shape.is_running == self.is_running] or shapes
        told = [shape for shape in shapes if shape.name == match.ledger.answers.get("shape")]
        # If not one round here fits the answer, it was meant for another table.
        fits = any(game.sound for shape in told for game in as_rounds(grid, shape))
        self.shapes = told if fits else shapes

    def _says(self, what: words.Words) -> bool:
        return any(map(what.search, self.titles))

    def _reading(self, rows: str, shape: Shape | None, games: Iterator[Played]) -> Reading:
        assumes = assuming("rows", rows, line="column" if self.lines[0].column else "row")
        assumes |= assuming("shape", shape.name, f"They are {shape.says}") if shape else {}
        return Reading(self.grid, shape, list(games), assumes)

    def readings(self) -> list[Reading]:
        match, lines = self.match, self.lines
        may_be_games = not self.grid.has_hands and len(self.grid.parts.values) == 1
        if not lines or (may_be_games and self._says(words.WHOLE_GAMES)):
            return list(self._games()) if lines else []
        rounds = list(self._rounds())
        fitting = [one for one in rounds if not one.faults and not one.is_a_guess]
        if any(one.is_proved for one in fitting) and not match.winners(lines[0].figures):
            return rounds
        is_numbered = len({line.number for line in lines} - {None}) > 1 or self.grid.has_hands
        has_nights = not is_numbered and len({line.night.text for line in lines} - {""}) > 1
        has_games = len({(line.night.text, line.game) for line in lines if line.game}) == len(lines)
        is_labelled = has_nights or (has_games and not is_numbered and not match.ledger.by_hand)
        # How many lines look like a game's totals, and by how many they outnumber the rest.
        whole = sum(map(self._is_whole, lines, [Line(0), *lines])) if may_be_games else 0
        lead = 2 * whole - len(lines)
        # A lone row under the names is the plain form of a round, however large its figures.
        is_plain = fitting and whole < (1 if self.grid.is_listed else 2) and not is_labelled
        if is_plain and (match.ledger.by_hand or match.ledger.answers.get("shape")):
            return rounds
        has_a_night = lines[0].night.text
        if lead > 0 or (lead == 0 and has_nights):
            is_clear = whole == len(lines) and not is_numbered and (has_games or lines[1:] or has_a_night)
            return [*self._games(), *(() if is_clear else rounds)]
        guesses: list[Reading] = []
        is_varied = (
            not fitting and not match.ledger.by_hand and len({frozenset(line.figures) for line in lines}) > 1
        )
        if whole and not any(one.is_proved for one in fitting):
            guesses += self._games() if is_labelled or not (lead or is_numbered) else ()
        elif (is_labelled or is_varied) and not match.card.shapes[0].proves_a_round:
            for shape in (shape for shape in self.shapes if not shape.is_running):
                play = partial(one_round, grid=self.grid, shape=shape)
                guesses.append(self._reading("games", shape, as_games(self.grid, play)))
            # Where a round's figures are not its scores, they could also be totals short of the target.
            guesses += self._games("unfinished") if may_be_games and self.shapes[2:] else ()
        return [*rounds, *(replace(one, is_a_guess=True) for one in guesses)]

    def _is_whole(self, line: Line, above: Line) -> bool:
        """Whether it ends a game, or is no round: neither as it is, nor by what it adds to the one above."""
        match, figures = self.match, line.figures
        if match.winners(figures) or len(figures) < 2:
            return len(figures) > 1
        for shape in (shape for shape in match.card.shapes if shape.cells == 1):
            before, objections = above.figures if shape.is_running else {}, Objections()
            rises = [[str(n - before.get(name, 0))] for name, n in figures.items()]
            shape.score(rises, match.rules, objections)
            if objections.may_be_a_round:
                return False
        match.card.check_totals([*figures.values()], match.rules, objections := Objections())
        return not objections.faults

    def _rounds(self) -> Iterator[Reading]:
        plain: Reading | None = None
        for shape in self.shapes:
            if plain and plain.is_proved and not plain.faults:
                return
            # One round in figures is too little to tell another shape from a typo.
            if (
                plain
                and plain.faults
                and [len(one.figures) for one in self.lines] == [len(self.grid.players)]
            ):
                return
            one = self._reading("rounds", shape, as_rounds(self.grid, shape))
            if not shape.is_running:
                plain = one if plain is None or plain.faults else plain
            elif plain and (odds := self._odds_on_running(one, plain)) < LIKELY:
                one.is_a_guess = True
                if not plain.faults and odds < REMOTE:
                    continue
            for line in [line for game in one.games for line in game.unsure][:1]:
                games = list(as_rounds(self.grid, shape, unsure_are_rounds=True))
                yield replace(one, games=games, assumes=one.assumes | assuming("sums", "round", row=line.row))
                one.assumes |= assuming("sums", "totals", row=line.row)
            yield one

    def _odds_on_running(self, one: Reading, plain: Reading) -> float:
        """Almost any figures could be running totals. Are their rises more like rounds than they are?"""
        if one.is_proved or self._says(words.SUMS_UP):
            return inf
        if one.is_finished and not one.faults and (plain.faults or one.assumes["shape"].value == "totals"):
            return inf
        games = [[line.figures for line in game.lines if not line.is_sum] for game in one.games]
        steps = [step for rows in games for step in pairwise(rows)]
        if not steps or any(above.keys() != row.keys() or not row for above, row in steps):
            return -inf
        figures = [n for _, row in steps for n in row.values()]
        rises = [n - above[name] for above, row in steps for name, n in row.items()]
        if min(rises) == 0 and any(n and not rise for n, rise in zip(figures, rises, strict=True)):
            return inf
        firsts = [n for rows in games for n in rows[0].values()]
        ending = ENDING * (plain.is_finished and not plain.faults)
        return _likelihood(firsts + rises) - _likelihood(firsts + figures) - ending

    def _games(self, rows: str = "games") -> Iterator[Reading]:
        match, plain = self.match, [line.figures for line in self.lines]
        rises: list[dict[str, int]] = []
        before: dict[str, int] = {}
        for row in plain:
            rises.append({name: total - before.get(name, 0) for name, total in row.items()})
            before |= row
        # In a season's running totals, each rise is a game, and a winner's total does not fall away.
        holds = [2 * new.get(n, old[n]) >= old[n] for old, new in pairwise(plain) for n in match.winners(old)]
        are_games = 2 * sum(bool(match.winners(row)) for row in rises[1:]) > len(rises[1:])
        if not self.is_running:
            yield from self._with_absences(rows, plain)
        if self.is_running or (are_games and 4 * sum(holds) > 3 * len(holds)):
            yield from self._with_absences("running", rises)

    def _with_absences(self, rows: str, games: list[dict[str, int]]) -> Iterator[Reading]:
        match, figures = self.match, [n for game in games for n in game.values()]
        ways = [(games, dict[str, Assumption]())]
        # A sheet that has another way of showing an absence means its noughts.
        is_full = len(figures) == len(games) * len(set().union(*games))
        is_doubted = is_full and figures.count(0) > match.card.usual_noughts * len(figures)
        if is_doubted or match.ledger.answers.get("zero") == "absent":
            present = [{name: n for name, n in game.items() if n} for game in games]
            ways = [(games, assuming("zero", "score")), (present, assuming("zero", "absent"))]
        elif match.card.usual_noughts == 1 and 0 not in figures and any(map(_dashes, self.lines)):
            everybody = [_dashes(line) | game for line, game in zip(self.lines, games, strict=True)]
            ways = [(games, assuming("dash", "absent")), (everybody, assuming("dash", "zero"))]
        for way, assumes in ways:
            play = partial(final_totals, totals=dict(zip(self.lines, way, strict=True)), match=match)
            one = self._reading(rows, None, as_games(self.grid, play))
            one.assumes |= assumes
            yield one


def _likelihood(scores: list[int]) -> float:
    """Its log, but for a constant, if these are rounds' scores from a bell curve near the usual one."""
    count, mean = len(scores), sum(scores) / len(scores)
    scatter = sum((score - mean) ** 2 for score in scores) + USUAL_WEIGHT * USUAL_SPREAD**2
    shift = (mean - USUAL_ROUND) ** 2 * count * USUAL_WEIGHT / (count + USUAL_WEIGHT)
    return -(count + USUAL_WEIGHT) / 2 * log(scatter + shift)


def _dashes(line: Line) -> dict[str, int]:
    return {name: 0 for name, share in line.shares.items() if is_blank(share.values[0].text)}


def survivors(readings: list[Reading]) -> list[Reading]:
    """The readings that nothing rules out, the one to use first. If none fits, the one that comes nearest."""
    ledger = readings[0].grid.match.ledger
    fitting = [one for one in readings if not one.faults]
    likely = [one for one in readings if not one.is_a_guess] or readings
    if best := next((one for one in fitting if not one.is_a_guess), None):
        rivals = [one for one in likely if one.faults and _stands_against(one, best)]
    else:
        best = max(
            likely, key=lambda one: (one.sound, ledger.by_hand and bool(one.shape), not one.is_running)
        )
        is_mended = all(game.is_left_out(ledger) for game in best.games if game.faults)
        rivals = [one for one in likely if one.sound == best.sound] if is_mended else [best]
    rivals = [*fitting, *rivals]
    for topic, value in ledger.answers.items():
        if any(topic in one.assumes and one.assumes[topic].value == value for one in rivals):
            rivals = [one for one in rivals if topic not in one.assumes or one.assumes[topic].value == value]
    return rivals


def _stands_against(one: Reading, best: Reading) -> bool:
    """A reading that another house rule would mend gives way only to a proof, or to a finished game."""
    if any(game.is_refuted for game in one.games) or (best.is_proved and one.grid is best.grid):
        return False
    return one.is_running or not best.is_finished


def open_topic(rivals: list[Reading]) -> tuple[str, list[Reading]] | None:
    """The first topic on which the result depends, and a reading for each answer to it."""
    for topic in dict.fromkeys(topic for one in rivals for topic in one.assumes):
        by_value: dict[str, list[Reading]] = {}
        for one in (one for one in rivals if topic in one.assumes):
            by_value.setdefault(one.assumes[topic].value, []).append(one)
        if len({frozenset(one.result for one in own) for own in by_value.values()}) > 1:
            return topic, [own[0] for own in by_value.values()]
    return None
