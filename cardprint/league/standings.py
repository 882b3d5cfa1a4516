"""The standings of a night or a league. All sums are exact, so that a tie is a tie."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from pathlib import Path
from statistics import mean

from cardprint.core.errors import CardprintError
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem, Setting
from cardprint.core.work import Progress
from cardprint.games import AnyGame, game_named
from cardprint.kinds.table.game import TableGame
from cardprint.league.choices import (
    AVERAGE,
    LEAGUE_FILE,
    PLACES,
    SCORE,
    WINS,
    League,
    Typed,
    as_typed,
    read_league,
)
from cardprint.league.files import Notice, ScoreFiles, evenings_in, in_order, nights, paths_in
from cardprint.league.people import People, numbers_for_names, require_known
from cardprint.league.repeats import latest, without_repeats
from cardprint.night.evening import COUNT_UNFINISHED, as_counted
from cardprint.scores.questions import QuestionError
from cardprint.scores.scorebook import Evening, Result, low_wins, places
from cardprint.scores.spreadsheets import read_worksheets, worksheets_in

# The order of `score`: most wins, and then the better average for a round.
ROUNDS = "rounds"
HALF = Fraction(50)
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
    patience: bool = False

    @property
    def sign(self) -> int:
        """What turns a total into a merit, of which more is better."""
        return -1 if self.low_wins else 1

    def settled(self, evening: Evening, *, as_they_stand: bool) -> Evening:
        """The evening without its unfinished games, or else with each won by whoever is ahead."""
        results = []
        for result in (one for one in evening.results if one.winners or as_they_stand):
            lead = max(self.sign * total for total in result.totals.values())
            ahead = tuple(name for name, total in result.totals.items() if self.sign * total == lead)
            results.append(replace(result, winners=result.winners or ahead))
        return replace(evening, results=tuple(results))

    def merits(self, evenings: Sequence[Evening]) -> dict[str, Fraction]:
        worths: dict[str, list[Fraction]] = defaultdict(list)
        for evening in evenings:
            for name, worth in self._worths(evening):
                worths[name].append(worth)
        if self.by == AVERAGE:
            return {name: mean(sorted(own, reverse=True)[: self.best]) for name, own in worths.items()}
        games = max(map(len, worths.values()), default=0)
        games = min(games, self.best or games)
        missed = self._missed(evenings)
        return {
            name: sum(sorted(own, reverse=True)[:games], missed * max(games - len(own), 0))
            for name, own in worths.items()
        }

    def points(self, merit: Fraction) -> Fraction:
        return merit * self.sign if self.by in (SCORE, ROUNDS) else merit

    def places(self, evenings: Sequence[Evening], merits: Mapping[str, Fraction]) -> dict[str, int]:
        if self.by != ROUNDS:
            return places(merits)
        wins, rounds = _wins(evenings), _rounds(evenings)
        return places({name: (wins[name], merit / rounds[name]) for name, merit in merits.items()})

    def _missed(self, evenings: Iterable[Evening]) -> Fraction:
        """A missed game's merit: never more than a played one's, so that nobody gains by staying away."""
        merits = (self.sign * total for evening in evenings for total in _totals(evening))
        return Fraction(min([0, *merits]) if self.by == SCORE else 0)

    def _worths(self, evening: Evening) -> Iterator[tuple[str, Fraction]]:
        for result in evening.results:
            yield from ((name, self._worth(name, result)) for name in result.totals)
        totals = _totals(evening)
        bye = {PLACES: HALF, WINS: Fraction(0), SCORE: Fraction(self.sign * sum(totals), len(totals))}
        yield from ((name, bye[self.by]) for name in evening.byes if self.by in bye)

    def _worth(self, name: str, result: Result) -> Fraction:
        # A lost patience is worth nothing, however many others lost it too.
        if self.by == WINS or (self.patience and name not in result.winners):
            return Fraction(name in result.winners)
        if self.by in (SCORE, ROUNDS):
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


def _wins(evenings: Sequence[Evening]) -> Counter[str]:
    return Counter(name for evening in evenings for result in evening.results for name in result.winners)


def _rounds(evenings: Sequence[Evening]) -> Counter[str]:
    books = (result.book for evening in evenings for result in evening.results if result.book)
    return Counter(name for book in books for name in book.players * len(book.entries))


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
    rounds: int  # of the games that were kept hand by hand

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


def each_once(
    game: AnyGame, evenings: Sequence[Evening], people: People, answers: Callable[[Path], Mapping[str, str]]
) -> tuple[list[Evening], list[Notice]]:
    """The evenings with each game once and each person under one name, or the questions that this raises."""
    has_points = isinstance(game, TableGame) and bool(game.scorecard)
    evenings, replaced = latest(evenings)
    evenings, repeats = without_repeats(people.respelt(evenings), answers, has_points=has_points)
    people.require_settled([one for one in evenings if one.results])
    return evenings, replaced + repeats


def draw_up(
    game: AnyGame,
    rules: HouseRules,
    evenings: Sequence[Evening],
    league: League,
    notices: Sequence[Notice] = (),
) -> Standings:
    ranking = Ranking(league.by, league.best, low_wins(game), patience=not isinstance(game, TableGame))
    # A patience that beat everyone has no winner, but is over. `score` counts rounds, and so every game.
    must_end = not ranking.patience and league.by != ROUNDS
    going_on = [result for one in evenings for result in one.results if must_end and not result.winners]
    kind, remedy = ("stopped", "") if league.count_unfinished else ("unfinished", COUNT_UNFINISHED)
    notices = [*notices, *(Notice(kind, (result.source,), remedy) for result in going_on)]
    for half in (half for one in evenings for half in one.half_filled):
        notices.append(Notice("half_filled", (half.file, str(half.round), str(half.why)), half.why))
    if going_on:
        evenings = [ranking.settled(one, as_they_stand=league.count_unfinished) for one in evenings]
    if not (evenings := [one for one in evenings if one.results]):
        reasons = [Problem("\n", notice.problem) for notice in notices]
        advice = "" if reasons else "\nGive score files, or a folder that has some."
        error = NothingToRankError(f"There are no finished {game.name} games to rank.", *reasons, advice)
        error.notices = notices
        raise error
    *earlier, last = [evenings] if league.by == ROUNDS else nights(evenings)
    before = [one for night in earlier for one in night]
    return Standings(
        game.name,
        rules,
        league.by,
        league.best,
        _placings(evenings, ranking, ranking.places(before, ranking.merits(before))),
        (*notices, *numbers_for_names((*earlier, last))),
        nights=len(earlier) + 1,
        latest=last[0].day or (last[0].path.parent.name if last[1:] else "") or last[0].name,
        after_round=max(one.rounds_played if one.rounds_left else 0 for one in last),
        evenings=tuple(evenings),
    )


def _placings(
    evenings: Sequence[Evening], ranking: Ranking, before: Mapping[str, int]
) -> tuple[Placing, ...]:
    games = Counter(name for evening in evenings for result in evening.results for name in result.totals)
    byes = Counter(name for evening in evenings for name in evening.byes)
    wins, rounds = _wins(evenings), _rounds(evenings)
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
            rounds[name],
        )
        for name, place in ranking.places(evenings, merits).items()
    )


def standings(
    game: str,
    files: Iterable[Path | str] | Path | str,
    *,
    by: str | None = None,
    best: int | None = None,
    same: Typed = (),
    different: Typed = (),
    leave_out: Iterable[str] = (),
    answer: Typed = (),
    shape: str | None = None,
    names: Iterable[str] | None = None,
    count_unfinished: bool = False,
    finished_only: bool = False,
    all_games: bool = False,
    league: Path | str | None = None,
    members: Collection[str] = (),
    rules: HouseRules | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Standings:
    """Rank the games in these files and folders. All faults in all files are reported together.

    What is given here comes before the league.toml in one of the folders, or in the folder `league`."""
    chosen, paths = game_named(game), paths_in(files)
    in_force, kept = chosen.house_rules(rules or {}), _kept(game, paths, league)
    typed = as_typed(chosen, shape, names, same=same, different=different, leave_out=leave_out, answer=answer)
    choices = replace(kept, best=None) if all_games else kept
    choices = replace(choices, count_unfinished=False) if finished_only else choices
    if (are_both := finished_only and count_unfinished) or (all_games and best is not None):
        one, other = ("finished_only", "count_unfinished") if are_both else ("all_games", "best")
        raise CardprintError("Give ", Setting(one), " or ", Setting(other), ", but not both.", parameter=one)
    for setting in (*typed.settings, Setting("by", by), Setting("best", best)):
        choices = choices if setting.value is None else choices.given(setting)
    choices = choices.given(Setting("count_unfinished")) if count_unfinished else choices
    found = ScoreFiles(chosen, paths, kept, typed)

    def read(path: Path) -> list[Evening]:
        return evenings_in(
            chosen,
            in_force,
            path,
            read_worksheets(path, encoding),
            count_unfinished=choices.count_unfinished,
            answers=found.answers[path],
            members=members,
            left_out=found.left_out[path],
        )

    written = in_order(found.read(read, progress))
    require_known(typed, written)
    evenings, repeats = each_once(chosen, written, People(choices, members), found.answers.__getitem__)
    table = draw_up(chosen, in_force, evenings, choices, [*found.notices, *repeats])
    for notice in (notice for notice in table.notices if notice.is_news):
        log.warning(notice.problem)
    return table


def _kept(game: str, paths: Sequence[Path], folder: Path | str | None) -> League:
    """Some of a league's files have its answers, but neither its other nights nor its best games."""
    if folder is not None:
        return replace(read_league(folder, game), nights=(), best=None)
    leagues = {path.resolve(): read_league(path, game) for path in paths if path.is_dir()}
    kept = [league for league in leagues.values() if league != League(league.folder)]
    if kept[1:]:
        both = f"{kept[0].folder} and {kept[1].folder} each have a {LEAGUE_FILE} for this game."
        raise CardprintError(f"{both} Give one, and list the other folder under nights in its {LEAGUE_FILE}.")
    return kept[0] if kept else League()


def require_rankable(game: str, name: str, data: bytes, rules: HouseRules) -> None:
    """Refuse a file that is not on disk yet, unless it holds a game that a league could count, if asked."""
    chosen, sheets = game_named(game), worksheets_in(data, name)
    in_force = chosen.house_rules(rules)
    try:
        evenings = evenings_in(chosen, in_force, Path(name), sheets, count_unfinished=True, answers={})
    except CardprintError as error:
        if all(isinstance(fault, QuestionError) for fault in error.faults or [error]):
            return
        raise
    draw_up(chosen, in_force, [*map(as_counted, evenings)], League(count_unfinished=True))
