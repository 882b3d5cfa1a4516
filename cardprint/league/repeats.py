"""The same game, or the same night, given twice.

Equal totals are evidence only in a game with points, played for more than one hand. Where only wins are kept,
one game looks like many another, so games are taken for repeats only if the whole evening is.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardprint.core.reading import name_of
from cardprint.league.files import Notice
from cardprint.scores.scorebook import Evening, Result

Outcome = frozenset[tuple[str, int]]
# Hands that are enough to know a game by.
TELLING = 2


def without_repeats(evenings: Sequence[Evening], *, has_points: bool) -> tuple[list[Evening], list[Notice]]:
    """The evenings with each game once. Of two records of it, the fuller is kept."""
    kept, notices = _Kept(has_points=has_points), list[Notice]()
    for number in sorted(range(len(evenings)), key=lambda n: _fullness(evenings[n], n), reverse=True):
        notices += kept.add(number, evenings[number])
    return [kept.evenings[n] for n in sorted(kept.evenings) if kept.evenings[n].results], notices


def _fullness(evening: Evening, number: int) -> tuple[bool, int, int, int]:
    """Between equals, the later workbook is the one that was reseated, and the later file is the copy."""
    results = evening.results
    return evening.seated, sum(map(_hands, results)), len(results), number if evening.seated else -number


def _hands(result: Result) -> int:
    return len(result.book.entries) if result.book else 0


def _outcome(result: Result) -> Outcome:
    return frozenset(result.totals.items())


def _opening(result: Result) -> tuple[Outcome, ...]:
    """A game's first hands, which identify a copy that was saved before its end."""
    return tuple(frozenset(hand.items()) for hand in result.book.rounds[:TELLING]) if result.book else ()


def _agree(result: Result, fuller: Result) -> bool:
    if any(one != other for one, other in zip(result.set_deals, fuller.set_deals, strict=False)):
        return False
    if result.book and fuller.book:
        return fuller.book.rounds[: _hands(result)] == result.book.rounds
    return result.totals == fuller.totals


class _Kept:
    """The evenings that count so far, with their games indexed by outcome and by opening."""

    def __init__(self, *, has_points: bool) -> None:
        self.has_points = has_points
        self.evenings: dict[int, Evening] = {}
        self.games: dict[object, list[tuple[int, Result]]] = defaultdict(list)

    def add(self, number: int, evening: Evening) -> list[Notice]:
        if (original := self._same_night(evening)) is not None:
            return self._merge(evening, original)
        self.evenings[number] = evening
        notices, counted = [], []
        for result in evening.results:
            twins = self._twins(result) if self._is_telling(result) else ()
            if twin := max(twins, key=lambda twin: self._is_repeat(number, result, *twin), default=None):
                repeat = self._is_repeat(number, result, *twin)
                notices.append(
                    Notice("same_game" if repeat else "lookalike", (result.source, twin[1].source))
                )
                if repeat:
                    continue
            counted.append(result)
            for key in self._keys(result):
                self.games[key].append((number, result))
        self.evenings[number] = replace(evening, results=tuple(counted))
        return notices

    def _is_telling(self, result: Result) -> bool:
        return self.has_points and (result.book is None or _hands(result) >= TELLING)

    def _keys(self, result: Result) -> list[object]:
        return [_outcome(result), *([_opening(result)] if result.book and self._is_telling(result) else [])]

    def _twins(self, result: Result) -> Iterator[tuple[int, Result]]:
        found = (twin for key in self._keys(result) for twin in self.games[key])
        return (twin for twin in found if _agree(result, twin[1]))

    def _is_repeat(self, number: int, result: Result, earlier: int, twin: Result) -> bool:
        """Two rounds of a workbook are two games, and so are equal totals on two dates."""
        evening = self.evenings[number]
        if number == earlier and evening.seated:
            return False
        return bool(result.book and twin.book) or self._may_be_one_day(evening, earlier)

    def _may_be_one_day(self, evening: Evening, other: int) -> bool:
        return len({evening.day, self.evenings[other].day} - {None}) < 2

    def _same_night(self, evening: Evening) -> int | None:
        """A workbook that shares a game with this one, or any other file that holds all that this does."""
        results = evening.results
        for result in filter(self._is_telling, results if evening.seated else ()):
            for number, _ in self._twins(result):
                if self.evenings[number].seated and self._may_be_one_day(evening, number):
                    return number
        if all(map(self._is_telling, results)):
            return None
        for number in dict.fromkeys(number for number, _ in self._twins(results[0])):
            other = self.evenings[number]
            apart = other.path != evening.path and self._may_be_one_day(evening, number)
            if apart and not _unmatched(results, other.results)[0]:
                return number
        return None

    def _merge(self, evening: Evening, number: int) -> list[Notice]:
        fuller = self.evenings[number]
        notices = [Notice("same_night", (name_of(evening.path), name_of(fuller.path)))]
        own, others = _unmatched(evening.results, fuller.results)
        added = []
        for result in own:
            if version := next((one for one in others if one.totals.keys() == result.totals.keys()), None):
                others.remove(version)
                notices.append(Notice("differs", (result.source, version.source)))
            else:
                added.append(result)
        byes = tuple((Counter(fuller.byes) | Counter(evening.byes)).elements())
        # A round that only the other copy has begun may have been typed into the wrong one.
        begun = fuller.rounds_played + len(fuller.half_filled)
        halves = (*fuller.half_filled, *(half for half in evening.half_filled if half.round > begun))
        self.evenings[number] = replace(
            fuller, results=(*fuller.results, *added), byes=byes, half_filled=halves
        )
        return notices


def _unmatched(results: Sequence[Result], fuller: Sequence[Result]) -> tuple[list[Result], list[Result]]:
    """The games of each that the other lacks."""
    own, others = [], list(fuller)
    for result in results:
        if twin := next((other for other in others if _agree(result, other)), None):
            others.remove(twin)
        else:
            own.append(result)
    return own, others
