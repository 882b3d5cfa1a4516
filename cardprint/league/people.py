"""One spelling for each person, and the names that may be one person's after all."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.names import identity, tidy
from cardprint.core.problems import Problem, Setting
from cardprint.league.files import Notice
from cardprint.scores.scorebook import Evening, Result

# In shorter names another first letter makes another name: Dan and Jan, but Catherine and Katherine.
SHORT_NAME = 5
SHORTEST_NAME = 3  # in which one wrong letter may be a typo
SAME = Setting("same")
NUMBERED = re.compile(r"Player \d+")


def read_same(same: Iterable[str] | Mapping[str, str]) -> dict[str, str]:
    if isinstance(same, Mapping):
        return dict(same)
    pairs = {}
    for typed in [same] if isinstance(same, str) else same:
        wrong, _, right = map(tidy, typed.rpartition("="))
        if not (wrong and right):
            fault = f"{quoted(typed)} needs two names, with the one to keep second: "
            flag = Problem(SAME, " ", kind="before-a-value")
            raise CardprintError(flag, fault, flag, '"Jon=John".', parameter="same")
        pairs[wrong] = right
    return pairs


def respelt(evenings: Sequence[Evening], same: Mapping[str, str]) -> list[Evening]:
    """Each person is spelt as `same` says, or else as they first were."""
    written = {name: identity(name) for name in dict.fromkeys(n for one in evenings for n in _names(one))}
    spellings = {person: name for name, person in reversed(written.items())}
    spellings |= {identity(name): name for name in same.values()}
    for wrong, right in same.items():
        if identity(wrong) not in spellings:
            fault = f"Nobody in these games is called {quoted(wrong)}. Check the spelling in "
            raise CardprintError(fault, SAME, ".", parameter="same")
        old, new = spellings[identity(wrong)], spellings[identity(right)]
        spellings = {person: new if name == old else name for person, name in spellings.items()}
    names = {name: spellings[person] for name, person in written.items()}
    return [
        replace(
            one,
            results=tuple(_renamed(r, names) for r in one.results),
            byes=tuple(names[n] for n in one.byes),
        )
        for one in evenings
    ]


def _names(evening: Evening) -> list[str]:
    return [*(name for result in evening.results for name in result.totals), *evening.byes]


def _renamed(result: Result, names: Mapping[str, str]) -> Result:
    def spelt(players: Iterable[str]) -> tuple[str, ...]:
        return tuple(names[player] for player in players)

    totals = {names[player]: total for player, total in result.totals.items()}
    if len(totals) < len(result.totals):
        one, other = next(pair for pair in combinations(result.totals, 2) if len(set(spelt(pair))) == 1)
        fault = f"{quoted(one)} and {quoted(other)} both played in {result.source}, so are two people."
        raise CardprintError(f"{fault} Leave them out of ", SAME, ".", parameter="same")
    book = result.book and replace(
        result.book, players=spelt(result.book.players), winners=spelt(result.book.winners)
    )
    teams = tuple(map(spelt, result.teams))
    return replace(result, totals=totals, winners=spelt(result.winners), teams=teams, book=book)


def alike_names(evenings: Sequence[Evening]) -> list[Notice]:
    """The rarer spelling comes first. Two who sat in one game, or in one round of a night, are two people."""
    seen_at: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for number, one in enumerate(evenings):
        for game, result in enumerate(one.results):
            for name in result.totals:
                seen_at[name].add((number, game))
    nights = [(Counter(_names(one)), one.rounds_played) for one in evenings if one.seated]

    def are_two(one: str, other: str) -> bool:
        # With more turns between them than the night had rounds, they were there at the same time.
        overlap = any(turns[one] + turns[other] > rounds for turns, rounds in nights)
        return overlap or not seen_at[one].isdisjoint(seen_at[other])

    names = {name for one in evenings for name in _names(one)}
    pairs = (pair for pair in sorted(set(_alike(names))) if not are_two(*pair))
    return [_may_be_one(*sorted(pair, key=lambda name: len(seen_at[name]))) for pair in pairs]


def _may_be_one(rarer: str, usual: str) -> Notice:
    pair = f"{rarer}={usual}"
    remedy = Problem("add ", Setting("same", f'"{pair}"'), ".", kind="same-person", pair=pair)
    return Notice("alike", (rarer, usual), remedy)


def numbers_for_names(nights: Iterable[Sequence[Evening]]) -> list[Notice]:
    """A numbered chart goes to whoever comes, so its numbers mean other people on another night."""
    came = Counter(
        name for night in nights for name in dict.fromkeys(n for one in night for n in _names(one))
    )
    again = [name for name, count in came.items() if count > 1 and NUMBERED.fullmatch(name)]
    return [Notice("numbered", (name,)) for name in again[:1]]


def _alike(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Only names that share a first word, or all letters but one, are compared, so that this stays linear."""
    words = {name: _words(name) for name in sorted(names)}
    shelves: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, own in words.items():
        letters, digits = "".join(own), re.sub(r"\D", "", "".join(own))
        less_one = (letters[:cut] + letters[cut + 1 :] for cut in range(len(letters) + 1))
        for key in {*less_one, *own[:1], " ".join(sorted(own))}:
            shelves[key, digits].append(name)
    for shelf in shelves.values():
        yield from (pair for pair in combinations(shelf, 2) if _nearly(words[pair[0]], words[pair[1]]))


def _words(name: str) -> list[str]:
    """A name's words, without accents, capitals or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"\w+", "".join(char for char in letters if not unicodedata.combining(char)))


def _nearly(one: list[str], other: list[str]) -> bool:
    if not (one and other):
        return False
    if sorted(one) == sorted(other):
        return True
    # Ann and Ann B, or Ann B and Ann Brown, but not Ann B and Ann C.
    if one[0] == other[0] and all(
        a.startswith(b) or b.startswith(a) for a, b in zip(one, other, strict=False)
    ):
        return True
    initials_differ = any(a != b and len(a) == len(b) == 1 for a, b in zip(one, other, strict=False))
    return not initials_differ and _one_typo("".join(one), "".join(other))


def _one_typo(one: str, other: str) -> bool:
    """A letter added, dropped or changed, or two swapped."""
    at = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if at is None:
        return abs(len(one) - len(other)) <= 1
    if min(len(one), len(other)) < (SHORT_NAME if at == 0 else SHORTEST_NAME):
        return False
    a, b = one[at:], other[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b
