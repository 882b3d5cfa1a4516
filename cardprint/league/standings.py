"""The standings of a night or a league. All sums are exact, so that a tie is a tie."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from pathlib import Path
from statistics import mean

from cardprint.core.errors import CardprintError, choose, within
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem, Setting
from cardprint.core.work import Progress
from cardprint.games import AnyGame, game_named
from cardprint.kinds.table.game import TableGame
from cardprint.league.files import FileReader, Notice, find_files, half_filled, in_order, nights
from cardprint.league.people import alike_names, numbers_for_names, read_same, respelt
from cardprint.league.repeats import without_repeats
from cardprint.night.book import COUNT_UNFINISHED
from cardprint.scores.scorebook import Evening, Result, low_wins, places
from cardprint.scores.spreadsheets import read_each, read_worksheets, worksheets_in

WAYS = PLACES, WINS, SCORE = "places", "wins", "score"
HALF = Fraction(50)
BEST = range(1, 10_001)
log = logging.getLogger("cardprint")


def share_beaten(own: tuple[int, ...], others: Sequence[tuple[int, ...]]) -> Fraction:
    """The percentage of the others beaten, with a tie as half. With nobody to beat, it is half."""
    halves = sum((own > other) + (own >= other) for other in others)
    return HALF * halves / len(others) if others else HALF


@dataclass(frozen=True)
class Ranking:
    by: str
    best: int | None
    low_wins: bool

    @property
    def sign(self) -> int:
        """What turns a total into a merit, of which more is better."""
        return -1 if self.low_wins else 1

    def as_it_stands(self, result: Result) -> Result:
        """An unfinished game is won by whoever is ahead."""
        lead = max(self.sign * total for total in result.totals.values())
        ahead = tuple(name for name, total in result.totals.items() if self.sign * total == lead)
        return replace(result, winners=ahead)

    def merits(self, evenings: Sequence[Evening]) -> dict[str, Fraction]:
        worths: dict[str, list[Fraction]] = defaultdict(list)
        for evening in evenings:
            for name, worth in self._worths(evening):
                worths[name].append(worth)
        games = max(map(len, worths.values()), default=0)
        games = min(games, self.best or games)
        missed = self._missed(evenings)
        return {
            name: sum(sorted(own, reverse=True)[:games], missed * max(games - len(own), 0))
            for name, own in worths.items()
        }

    def points(self, merit: Fraction) -> Fraction:
        return merit * self.sign if self.by == SCORE else merit

    def _missed(self, evenings: Iterable[Evening]) -> Fraction:
        """A missed game's merit: never more than a played one's, so that nobody gains by staying away."""
        merits = (self.sign * total for evening in evenings for total in _totals(evening))
        return Fraction(min([0, *merits]) if self.by == SCORE else 0)

    def _worths(self, evening: Evening) -> Iterator[tuple[str, Fraction]]:
        for result in evening.results:
            yield from ((name, self._worth(name, result)) for name in result.totals)
        totals = _totals(evening)
        bye = {PLACES: HALF, WINS: Fraction(0), SCORE: Fraction(self.sign * sum(totals), len(totals))}
        yield from ((name, bye[self.by]) for name in evening.byes)

    def _worth(self, name: str, result: Result) -> Fraction:
        if self.by == WINS:
            return Fraction(name in result.winners)
        if self.by == SCORE:
            return Fraction(self.sign * result.totals[name])
        # Winning comes before the total: a game may be won from the bottom.
        finish = {one: (one in result.winners, self.sign * total) for one, total in result.totals.items()}
        side = next((team for team in result.teams if name in team), (name,))
        return share_beaten(finish[name], [finish[other] for other in finish if other not in side])

    def same_cards(self, evenings: Iterable[Evening]) -> dict[str, list[Fraction]]:
        """For each set deal that a player had, the share that they beat of those who held the same cards."""
        shares: dict[str, list[Fraction]] = defaultdict(list)
        for holders in (holders for evening in evenings for holders in _holders(evening)):
            for name, score in holders.items():
                if rivals := [(self.sign * theirs,) for rival, theirs in holders.items() if rival != name]:
                    shares[name].append(share_beaten((self.sign * score,), rivals))
        return shares


def _totals(evening: Evening) -> list[int]:
    return [total for result in evening.results for total in result.totals.values()]


def _holders(evening: Evening) -> Iterable[dict[str, int]]:
    """What each seat of each set deal scored, at every table that played it."""
    held: dict[tuple[str, int], dict[str, int]] = defaultdict(dict)
    for result in evening.results:
        for code, hand in zip(result.set_deals, result.book.rounds if result.book else (), strict=False):
            for seat, (name, score) in enumerate(hand.items()):
                held[code, seat][name] = score
    return held.values()


class NothingToRankError(CardprintError):
    """The files are sound, but no game in them counts. The `notices` say why."""

    notices: Sequence[Notice] = ()


@dataclass(frozen=True)
class SameCards:
    """How a player did on the set deals: the mean `percent` beaten of those who held the same cards."""

    place: int
    hands: int
    percent: Fraction


@dataclass(frozen=True)
class Placing:
    """`previous` is the place before the latest night, if the player had one."""

    place: int
    player: str
    games: int
    wins: int
    points: Fraction
    byes: int
    previous: int | None
    same_cards: SameCards | None

    @property
    def moved(self) -> int | None:
        return self.previous and self.previous - self.place

    def to_json(self) -> str:
        names = ("place", "player", "games", "wins", "points", "byes", "previous", "moved")
        fields = {name: getattr(self, name) for name in names}
        fields |= {"same_cards": vars(self.same_cards)} if self.same_cards else {}
        return json.dumps(fields, default=lambda exact: int(exact) if exact == int(exact) else float(exact))


@dataclass(frozen=True)
class Standings:
    """`latest` is the last night's date, or else its name. `after_round` is 0 unless that night goes on."""

    game: str
    rules: HouseRules
    by: str
    best: int | None
    placings: tuple[Placing, ...]
    notices: tuple[Notice, ...]
    nights: int
    latest: date | str
    after_round: int
    evenings: tuple[Evening, ...] = field(repr=False)

    @property
    def games(self) -> int:
        return sum(len(evening.results) for evening in self.evenings)

    @property
    def is_decided(self) -> bool:
        """Whether this is one night, and is over. An undated sheet of games may be a season under way."""
        is_a_night = isinstance(self.latest, date) or self.evenings[0].seated or self.games == 1
        going_on = self.after_round or any(one.kind in ("unfinished", "half_filled") for one in self.notices)
        return self.nights == 1 and is_a_night and not going_on


def draw_up(
    game: AnyGame,
    rules: HouseRules,
    found: Sequence[Evening | Notice],
    ranking: Ranking,
    same: Mapping[str, str],
    *,
    count_unfinished: bool,
) -> Standings:
    evenings = respelt(in_order(one for one in found if isinstance(one, Evening)), same)
    alike = alike_names(evenings)
    has_points = isinstance(game, TableGame) and bool(game.scorecard)
    evenings, repeats = without_repeats(evenings, has_points=has_points)
    # A patience that beat everyone has no winner, but is over.
    going_on = [r for one in evenings for r in one.results if isinstance(game, TableGame) and not r.winners]
    kind, remedy = ("stopped", "") if count_unfinished else ("unfinished", COUNT_UNFINISHED)
    unfinished = [Notice(kind, (result.source,), remedy) for result in going_on]
    unfinished += (notice for one in evenings for notice in half_filled(one))
    if going_on:
        settled = (_settled(one, ranking if count_unfinished else None) for one in evenings)
        evenings = [one for one in settled if one.results]
    notices = (*(one for one in found if isinstance(one, Notice)), *repeats, *alike, *unfinished)
    if not evenings:
        reasons = [Problem("\n", notice.problem) for notice in notices]
        advice = "" if reasons else "\nGive score files, or a folder that has some."
        error = NothingToRankError(f"There are no finished {game.name} games to rank.", *reasons, advice)
        error.notices = notices
        raise error
    *earlier, last = nights(evenings)
    notices = (*notices, *numbers_for_names((*earlier, last)))
    before = places(ranking.merits([one for night in earlier for one in night]))
    latest = last[0].day or (last[0].path.parent.name if last[1:] else "") or last[0].name
    after_round = max(one.rounds_played if one.rounds_left else 0 for one in last)
    placings = _placings(evenings, ranking, before)
    return Standings(
        game.name,
        rules,
        ranking.by,
        ranking.best,
        placings,
        notices,
        len(earlier) + 1,
        latest,
        after_round,
        tuple(evenings),
    )


def _settled(evening: Evening, ranking: Ranking | None) -> Evening:
    """The evening without its unfinished games or, given a ranking, with them as they stand."""
    results: list[Result] = []
    for result in evening.results:
        results += [result] if result.winners else [ranking.as_it_stands(result)] if ranking else []
    return replace(evening, results=tuple(results))


def _placings(
    evenings: Sequence[Evening], ranking: Ranking, before: Mapping[str, int]
) -> tuple[Placing, ...]:
    results = [result for evening in evenings for result in evening.results]
    games = Counter(name for result in results for name in result.totals)
    wins = Counter(name for result in results for name in result.winners)
    byes = Counter(name for evening in evenings for name in evening.byes)
    merits, shares = ranking.merits(evenings), ranking.same_cards(evenings)
    percents = {name: mean(own) for name, own in shares.items()}
    same = {name: SameCards(n, len(shares[name]), percents[name]) for name, n in places(percents).items()}
    return tuple(
        Placing(
            place,
            name,
            games[name],
            wins[name],
            ranking.points(merits[name]),
            byes[name],
            before.get(name),
            same.get(name),
        )
        for name, place in places(merits).items()
    )


def standings(
    game: str,
    files: Iterable[Path | str] | Path | str,
    *,
    by: str = "places",
    best: int | None = None,
    same: Iterable[str] | Mapping[str, str] = (),
    count_unfinished: bool = False,
    league: Path | str | None = None,
    members: Sequence[str] = (),
    rules: HouseRules | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Standings:
    """Rank the games in these files and folders. All faults in all files are reported together."""
    chosen, spellings = game_named(game), read_same(same)
    best = None if best is None else within(best, BEST, Setting("best"))
    ranking = Ranking(choose(by, WAYS, "ranking", "by"), best, low_wins(chosen))
    reader = FileReader(chosen, chosen.house_rules(rules or {}), count_unfinished)
    paths, notices = find_files(map(Path, [files] if isinstance(files, str | Path) else files))

    def read(path: Path) -> Sequence[Evening | Notice]:
        return reader.read(path, read_worksheets(path, encoding), named=paths[path])

    found = [*notices, *read_each(read, paths, progress)]
    table = draw_up(chosen, reader.rules, found, ranking, spellings, count_unfinished=count_unfinished)
    for notice in table.notices:
        log.warning(notice.problem)
    return table


def require_rankable(game: str, name: str, data: bytes, rules: HouseRules) -> None:
    """Refuse a file that is not on disk yet, unless it holds a game that a league could count."""
    chosen = game_named(game)
    reader = FileReader(chosen, chosen.house_rules(rules), count_unfinished=True)
    found = reader.read(Path(name), worksheets_in(data, name), named=True)
    draw_up(chosen, reader.rules, found, Ranking(PLACES, None, low_wins(chosen)), {}, count_unfinished=True)
