"""Points and places. All sums are exact, so that a tie is a tie."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from cardprint.core.names import identity
from cardprint.scores.results import Evening, Result

WAYS = PLACES, WINS, SCORE = "places", "wins", "score"
HALF = Fraction(50)


def share_beaten(own: tuple[int, ...], others: Sequence[tuple[int, ...]]) -> Fraction:
    """As a percentage, with a tie as half. With nobody to beat, it is half."""
    halves = sum((own > other) + (own >= other) for other in others)
    return HALF * halves / len(others) if others else HALF


def places(merits: Mapping[str, Fraction]) -> dict[str, int]:
    """Highest first. Those who are level share a place, and are listed by name."""
    first: dict[Fraction, int] = {}
    ranked = sorted(merits, key=lambda name: (-merits[name], identity(name)))
    return {name: first.setdefault(merits[name], place) for place, name in enumerate(ranked, 1)}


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
        """Never more than a game that was played, so that nobody gains by staying at home."""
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
