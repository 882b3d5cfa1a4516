"""The same game, or the same night, given twice. A file's time and its name never say which copy is right.

Equal scores are evidence only in a game with points, played for more than one hand. Where only wins are kept,
one game looks like many another, so it takes a whole run of them.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import combinations, groupby, pairwise, product
from operator import ne
from pathlib import Path

from cardprint.core.errors import together
from cardprint.core.reading import name_of
from cardprint.league.files import Notice
from cardprint.league.people import names_in, renamed
from cardprint.night.night import digest
from cardprint.scores.questions import Choice, QuestionError, answer
from cardprint.scores.scorebook import Evening, Result

TELLING = 2  # hands that are enough to know a game by
LONG_RUN = 8  # undated wins in a row that are not alike by chance
BOTH, NO = "both", "no"


@dataclass(eq=False)
class _Game:
    evening: int
    day: date | None
    result: Result
    hands: list[dict[str, int]]
    is_telling: bool


@dataclass(eq=False)
class _Record:
    """Games that can't be copies of each other: a workbook's, a sheet's rows, or one kept hand by hand."""

    path: Path
    part: str
    night: str
    seated: bool
    games: list[_Game]


Pairs = list[tuple[_Game, _Game]]


def latest(evenings: Sequence[Evening]) -> tuple[list[Evening], list[Notice]]:
    """Without the workbooks that others were made from. The rest take the names and date as last mended."""
    kept, notices = [], list[Notice]()
    for one in evenings:
        kin = [other for other in (evenings if one.night else ()) if other.night == one.night]
        kin.sort(key=lambda other: len(other.came_from), reverse=True)
        if heir := next((other for other in kin if one.version in other.came_from), None):
            notices += [Notice("replaced", (name_of(one.path), name_of(heir.path)))] * one.seated
            continue
        had = {*one.spellings, *names_in(one)}
        mended = {old: new for other in kin[::-1] for old, new in other.spellings.items() if new not in had}
        days = (other.day for other in kin if digest(one.night, one.day) in other.came_from)
        kept.append(replace(renamed(one, mended), day=next(days, one.day)) if kin[1:] else one)
    return kept, notices


def without_repeats(
    evenings: Sequence[Evening], answers: Callable[[Path], Mapping[str, str]], *, has_points: bool
) -> tuple[list[Evening], list[Notice]]:
    """The evenings with each game once. Raises a question for each two copies that disagree."""
    copies = _Copies(evenings, answers)
    records = copies.records(has_points=has_points)
    met: dict[object, list[_Record]] = defaultdict(list)
    # The workbooks come first, since between them they settle which rounds are half filled.
    for _, alike in groupby(sorted(records, key=_fullness, reverse=True), lambda record: record.seated):
        for record in alike:
            keys = dict.fromkeys(_keys(record))
            earlier = dict.fromkeys(other for key in keys for other in met[key])
            if all(copies.settle(record, other) for other in earlier if record.games and other.games):
                for key in keys if record.games else ():
                    met[key].append(record)
        for record in records:
            record.games = [game for game in record.games if copies.counts(game)]
    if copies.questions:
        raise together(copies.questions.values())
    results = defaultdict(list)
    for game in (game for record in records for game in record.games):
        results[game.evening].append(game.result)
    kept = [replace(one, results=tuple(results[number])) for number, one in copies.evenings.items()]
    return kept, copies.notices


def _fullness(record: _Record) -> tuple[bool, int, int]:
    return record.seated, sum(len(game.hands) for game in record.games), len(record.games)


def _keys(record: _Record) -> Iterator[object]:
    """Only records that share one of these are compared, so that a long league stays quick."""
    yield record.night or record
    for game in record.games:
        totals = game.result.totals
        yield frozenset(totals.items())
        yield from combinations(totals, len(totals) - 1) if record.seated else ()
        yield from ((game.day, name) for name in totals if game.day)
        yield from combinations(enumerate(tuple(sorted(hand.values())) for hand in game.hands[:4]), TELLING)


class _Copies:
    def __init__(self, evenings: Sequence[Evening], answers: Callable[[Path], Mapping[str, str]]) -> None:
        self.answers, self.notices = answers, list[Notice]()
        self.questions: dict[object, QuestionError] = {}
        self.evenings = dict(enumerate(evenings))

    def records(self, *, has_points: bool) -> list[_Record]:
        found: dict[object, _Record] = {}
        for number, one in self.evenings.items():
            for result in one.results:
                hands = result.book.rounds if result.book else []
                # Anyone has only one try at a patience deal.
                telling = len(hands) != 1 if has_points else bool(result.set_deals and not hands)
                part = result.book.part if result.book and one.loose and telling else one.sheet
                record = found.setdefault(
                    (one.path, part), _Record(one.path, part, one.night, one.seated, [])
                )
                record.games.append(_Game(number, one.day, result, hands, telling))
        return list(found.values())

    def counts(self, game: _Game) -> bool:
        return all(half.round != game.result.round for half in self.evenings[game.evening].half_filled)

    def settle(self, record: _Record, fuller: _Record) -> bool:
        """Drop what one repeats or mends of the other. False if that waits on an answer."""
        shared, disputed, is_sure = _compare(record, fuller)
        if not (shared or disputed):
            return True
        right: _Record | str | None = BOTH
        if disputed or not is_sure or record.path == fuller.path:
            right = self._answer(record, fuller, shared, disputed)
        if right in (None, NO):
            return right == NO
        if right is record:
            record, fuller = fuller, record
            shared, disputed = ([(b, a) for a, b in pairs] for pairs in (shared, disputed))
        mended = [] if right == BOTH else disputed
        gone = {game for game, _ in (*shared, *mended)}
        record.games = [game for game in record.games if game not in gone]
        if len(shared) == 1 and not record.seated:
            self.notices.append(Notice("same_game", _sources(*shared[0])))
        elif shared:
            self.notices.append(Notice("same_night", (name_of(record.path), name_of(fuller.path))))
        self.notices += (Notice("differs", _sources(*pair)) for pair in mended)
        if record.seated and fuller.seated:
            self._join(record, fuller, *(game.evening for game in (shared or disputed)[0]))
        return True

    def _join(self, record: _Record, right: _Record, number: int, into: int) -> None:
        """Two workbooks of one night make one evening, with the byes of the one that got further."""
        for game in record.games:
            game.evening = into
        right.games, record.games = [*right.games, *record.games], []
        both = self.evenings[into], self.evenings.pop(number)
        furthest = max(both, key=lambda one: one.rounds_played)
        # A round that only the other copy has begun may have been typed into the wrong one.
        halves = {
            h.round: h for one in both[::-1] for h in one.half_filled if h.round > furthest.rounds_played
        }
        halves |= {half.round: half for half in furthest.half_filled}
        self.evenings[into] = replace(furthest, path=both[0].path, half_filled=tuple(halves.values()))

    def _answer(self, one: _Record, other: _Record, shared: Pairs, disputed: Pairs) -> _Record | str | None:
        """Which is right, or that the games that differ `BOTH` count, or that there is `NO` copy."""
        one, other = sorted((one, other), key=lambda record: (record.path.resolve(), record.part))
        for asker, named in ((one, other), (other, one)):
            said = self.answers(asker.path)
            meanings: dict[str, _Record | str] = {"right": named, "wrong": asker, BOTH: BOTH, NO: NO}
            # An answer about all copies was for games that are alike by chance, and not for a mended file.
            usual = "" if (shared and disputed) or asker is other else said.get("copy")
            if (value := said.get(_topic(asker, named), usual)) in meanings:
                return meanings[value]
        file, topic = name_of(one.path), _topic(one, other)
        pair = (disputed or shared)[0]
        if disputed:
            told = (f"{game.result.source} has {_scores(game)}" for game in pair)
            cause = f"Two records of one game seem to disagree: {', but '.join(told)}. Which is right?"
            ours, theirs = (name_of(r.path) if one.path != other.path else r.part for r in (one, other))
            ways = {"wrong": f"{ours} is right", "right": f"{theirs} is right"}
            ways |= {BOTH: "Only the games that are alike are copies"} if shared else {}
        else:
            cause = "{} has the same results as {}. Is one a copy?".format(*_sources(*pair))
            ways = {"right": "It is a copy, and counts once"}
        choices = [Choice(words, answer(topic, value, file)) for value, words in ways.items()]
        apart = answer(topic if disputed else "copy", NO, file)
        choices.append(Choice("They are different games, and all count", apart))
        self.questions.setdefault(apart, QuestionError(cause, choices, file))
        return None


def _topic(one: _Record, other: _Record) -> str:
    """The other is named from where this one lies, so that the answer holds from any folder."""
    way = Path(os.path.relpath(other.path, one.path.parent)).as_posix()
    return f"copy {other.part if one.path == other.path else way}"


def _sources(one: _Game, other: _Game) -> tuple[str, str]:
    return one.result.source, other.result.source


def _scores(game: _Game) -> str:
    return ", ".join(f"{name} {total}" for name, total in game.result.totals.items())


def _compare(record: _Record, fuller: _Record) -> tuple[Pairs, Pairs, bool]:
    """The games that agree, those that may be two versions of one, and whether chance is ruled out."""
    games, others = list(record.games), list(fuller.games)
    if record.seated and fuller.seated:
        return _compare_nights(record, fuller)
    if not any(game.is_telling for game in games):
        return _compare_runs(games, others)
    shared = _pair_off(games, others, _agree)
    disputed = _pair_off(games, others, _nearly_agree)
    if not any(game.is_telling for game, _ in shared):
        return [], disputed, True
    disputed += _pair_off(games, others, _may_be_mended)
    if not (record.seated or fuller.seated):
        # A row missing at the end is yet to be typed, but one missing from the middle may have been deleted.
        rows, unmatched = {game: row for row, game in enumerate(fuller.games)}, set(others)
        for (_, before), (game, after) in pairwise(shared):
            disputed += (
                (game, gone) for gone in fuller.games[rows[before] : rows[after]] if gone in unmatched
            )
    return shared, disputed, True


def _compare_nights(record: _Record, fuller: _Record) -> tuple[Pairs, Pairs, bool]:
    """Nobody plays two games in a round. A CSV copy doesn't say which night it is, but its seating does."""
    met = [
        (game, other)
        for game, other in product(record.games, fuller.games)
        if game.result.round == other.result.round and game.result.totals.keys() & other.result.totals.keys()
    ]
    shared = [(game, other) for game, other in met if other.hands[: len(game.hands)] == game.hands]
    disputed, nights = [pair for pair in met if pair not in shared], {record.night, fuller.night}
    one_day = _may_be_one_day(record.games[0], fuller.games[0])
    if any(game.is_telling for game, _ in shared) or (one_day and record.night and len(nights) == 1):
        return shared, disputed, True
    # One name may have been mended. On another date, only a copy would have all the same results.
    seated_alike = all(sum(map(ne, game.result.totals, other.result.totals)) < 2 for game, other in met)
    if seated_alike and len(nights - {""}) < 2 and (one_day or not disputed):
        return shared, disputed, one_day and len(shared) > 1
    return [], [], True


def _compare_runs(games: list[_Game], others: list[_Game]) -> tuple[Pairs, Pairs, bool]:
    days = {game.day for game in games} & {game.day for game in others} - {None}
    if days:
        games, others = ([game for game in own if game.day in days] for own in (games, others))
    pairs = list(zip(games, others, strict=False))
    if not all(_may_be_mended(*pair) for pair in pairs):
        return [], [], True
    disputed = [pair for pair in pairs if not _agree(*pair)]
    if len(disputed) > len(pairs) // (2 if days else 5):
        return [], [], True
    is_sure = len(pairs) >= (2 if days or games[0].hands else LONG_RUN)
    return [pair for pair in pairs if pair not in disputed], disputed, is_sure


def _pair_off(games: list[_Game], others: list[_Game], fit: Callable[[_Game, _Game], bool]) -> Pairs:
    """Takes each pair that fits out of the two lists."""
    pairs = []
    for game in list(games):
        if twin := next((other for other in others if fit(game, other)), None):
            games.remove(game)
            others.remove(twin)
            pairs.append((game, twin))
    return pairs


def _may_be_one_day(one: _Game, other: _Game) -> bool:
    return one.day == other.day or not (one.day and other.day)


def _same_deals(one: _Game, other: _Game) -> bool:
    return all(a == b for a, b in zip(one.result.set_deals, other.result.set_deals, strict=False))


def _agree(game: _Game, fuller: _Game) -> bool:
    """A copy may have been saved before the game's end. Equal totals on two dates are two games."""
    if game.hands and fuller.hands and game.is_telling:
        return fuller.hands[: len(game.hands)] == game.hands and _same_deals(game, fuller)
    alike = game.result.totals == fuller.result.totals
    return alike and _may_be_one_day(game, fuller) and _same_deals(game, fuller)


def _may_be_mended(one: _Game, other: _Game) -> bool:
    """Whether a slip in the scores, in a name or in the date could be all that parts them."""
    ours, theirs = one.result.totals, other.result.totals
    same_people = len(ours.keys() & theirs.keys()) >= max(len(ours) - 1, len(theirs) - 1, 1)
    same_day = _may_be_one_day(one, other) or (one.is_telling and ours == theirs)
    return same_people and same_day and _same_deals(one, other)


def _nearly_agree(one: _Game, other: _Game) -> bool:
    """Whether they are too alike for chance, with nothing else to show that their files are copies."""
    if not (one.is_telling and _may_be_one_day(one, other) and _may_be_mended(one, other)):
        return False
    ours, theirs = one.result.totals, other.result.totals
    both = ours.keys() & theirs.keys()
    hands = [all(a[name] == b[name] for name in both) for a, b in zip(one.hands, other.hands, strict=False)]
    if sum(hands) >= TELLING:
        return 2 * sum(hands) > len(hands)
    alike = sum(ours[name] == theirs[name] for name in both)
    return bool(one.day and other.day) and 2 * alike >= len({*ours, *theirs}) and len(hands) <= TELLING
