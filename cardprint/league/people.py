"""One spelling for each person, and a question where two names may be one person's."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from cardprint.core.errors import CardprintError, quoted, together
from cardprint.core.names import identity
from cardprint.core.problems import Setting
from cardprint.league.choices import League, halves
from cardprint.league.files import Notice
from cardprint.night.evening import as_counted
from cardprint.scores.questions import Choice, QuestionError
from cardprint.scores.scorebook import Evening, Result

# In a shorter name, another letter makes another name: Tim and Tom, or Mary and Mark.
LONG_NAME = 5
SHORTEST_NAME = 3  # in which a letter more or less may be a slip
SOUNDS = str.maketrans("kyz", "cis")
# With the letters whose stroke Unicode doesn't count as an accent.
ACCENTS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("øłđı", "oldi")
NUMBERED = re.compile(r"Player \d+")


class People:
    """Who is who in some evenings, by what the organiser has said and by the club's members."""

    def __init__(self, league: League, members: Collection[str]) -> None:
        self.same = [halves(pair) for pair in league.same]
        self.different = {frozenset(map(identity, halves(pair))) for pair in league.different}
        self.members = {identity(name): name for name in members}

    def respelt(self, evenings: Sequence[Evening]) -> list[Evening]:
        """Each person is spelt as `same` says, or else as they first were, with any accents."""
        evenings = spelt_alike(evenings)
        spellings = {identity(name): name for one in evenings for name in names_in(one)}
        namesakes = defaultdict(list)
        for person, name in spellings.items():
            namesakes[_unaccented(person)].append(name)
        now = dict(spellings)
        for names in namesakes.values():
            if not any(self._are_two(*pair, evenings) for pair in combinations(names, 2)):
                right = max(names, key=lambda name: (identity(name) in self.members, not name.isascii()))
                now |= dict.fromkeys(map(identity, names), right)
        for wrong, right in self.same:
            merged = now.get(identity(wrong)), now.setdefault(identity(right), right)
            kept = right if _unaccented(identity(merged[1])) == _unaccented(identity(right)) else merged[1]
            now = {person: kept if name in merged else name for person, name in now.items()}
        final = {name: now[person] for person, name in spellings.items()}
        return [renamed(one, final) for one in evenings]

    def require_settled(self, evenings: Sequence[Evening]) -> None:
        turns = Counter(name for one in evenings for name in names_in(one))
        if pairs := [pair for pair in sorted(set(_alike(turns))) if not self._are_two(*pair, evenings)]:
            raise together(self._question(pair, turns) for pair in pairs)

    def _are_two(self, one: str, other: str, evenings: Sequence[Evening]) -> bool:
        both = {identity(one), identity(other)}
        are_said_to_be = both in self.different or both <= self.members.keys()
        return are_said_to_be or any(_met(one, other, evening) for evening in evenings)

    def _question(self, pair: tuple[str, str], turns: Counter[str]) -> QuestionError:
        """A member's spelling is the one to keep. Otherwise either may be, and the likelier comes first."""
        slip, likely = sorted(pair, key=lambda n: (identity(n) in self.members, turns[n], len(n)))
        ways = [(slip, likely)] if identity(likely) in self.members else [(slip, likely), (likely, slip)]
        both = f"{slip} and {likely} are"
        choices = [Choice(f"{both} one person, called {b}", Setting("same", f"{a}={b}")) for a, b in ways]
        choices.append(Choice(f"{both} two people", Setting("different", f"{slip}={likely}")))
        cause = f"{quoted(slip)} and {quoted(likely)} are nearly alike, and never played together."
        return QuestionError(f"{cause} Are they one person?", choices)


def _met(one: str, other: str, evening: Evening) -> bool:
    # With more turns between them than the night had rounds, they were there at the same time.
    turns = (name in (one, other) for name in names_in(as_counted(evening))) if evening.seated else ()
    overlap = sum(turns) > evening.rounds_played
    return overlap or any(one in result.totals and other in result.totals for result in evening.results)


def require_known(typed: League, evenings: Sequence[Evening]) -> None:
    """A name in league.toml may be that of someone whose games have gone, but one just typed is a slip."""
    known = {identity(name) for one in evenings for name in names_in(one)}
    for wrong, right in map(halves, typed.same):
        if identity(wrong) not in known:
            fault = f"Nobody in these games is called {quoted(wrong)}. Check the spelling in "
            raise CardprintError(fault, Setting("same"), ".", parameter="same")
        known.add(identity(right))


def names_in(evening: Evening) -> list[str]:
    return [*(name for result in evening.results for name in result.totals), *evening.byes]


def spelt_alike(evenings: Sequence[Evening]) -> list[Evening]:
    """Names that differ only in letter case, spacing or typography take the spelling that came first."""
    first: dict[str, str] = {}
    names = {name: first.setdefault(identity(name), name) for one in evenings for name in names_in(one)}
    return [renamed(one, names) for one in evenings]


def renamed(evening: Evening, names: Mapping[str, str]) -> Evening:
    def spelt(players: Iterable[str]) -> tuple[str, ...]:
        return tuple(names.get(player, player) for player in players)

    def mended(result: Result) -> Result:
        totals = dict(zip(spelt(result.totals), result.totals.values(), strict=True))
        if len(totals) < len(result.totals):
            one, other = next(pair for pair in combinations(result.totals, 2) if len(set(spelt(pair))) == 1)
            fault = f"{quoted(one)} and {quoted(other)} both played in {result.source}, so are two people."
            raise CardprintError(f"{fault} Leave them out of ", Setting("same"), ".", parameter="same")
        if book := result.book:
            book = replace(book, players=spelt(book.players), winners=spelt(book.winners))
        teams = tuple(map(spelt, result.teams))
        return replace(result, totals=totals, winners=spelt(result.winners), teams=teams, book=book)

    return replace(evening, results=tuple(map(mended, evening.results)), byes=spelt(evening.byes))


def numbers_for_names(nights: Iterable[Sequence[Evening]]) -> list[Notice]:
    """A numbered chart goes to whoever comes, so its numbers mean other people on another night."""
    came = Counter(
        name for night in nights for name in dict.fromkeys(n for one in night for n in names_in(one))
    )
    again = [name for name, count in came.items() if count > 1 and NUMBERED.fullmatch(name)]
    return [Notice("numbered", (name,)) for name in again[:1]]


def _alike(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Only names that share a first word, or all letters but one, are compared, so that this stays linear."""
    words = {name: re.findall(r"\w+", _unaccented(name)) for name in sorted(names)}
    shelves: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, own in words.items():
        letters, digits = "".join(own).translate(SOUNDS), re.sub(r"\D", "", "".join(own))
        less_one = (letters[:cut] + letters[cut + 1 :] for cut in range(len(letters) + 1))
        for key in {*less_one, *own[:1], " ".join(sorted(own))}:
            shelves[key, digits].append(name)
    for shelf in shelves.values():
        yield from (pair for pair in combinations(shelf, 2) if _nearly(words[pair[0]], words[pair[1]]))


def _unaccented(name: str) -> str:
    return unicodedata.normalize("NFKD", name.casefold()).translate(ACCENTS)


def _nearly(one: list[str], other: list[str]) -> bool:
    if not (one and other):
        return False
    if sorted(one) == sorted(other) or "".join(one) == "".join(other):
        return True
    pairs = [(a, b) for a, b in zip(one, other, strict=False) if a != b]
    # Ann and Ann B, or Ann B and Ann Brown, but not Ann B and Ann C.
    if one[0] == other[0] and all(a.startswith(b) or b.startswith(a) for a, b in pairs):
        return True
    return len(pairs) == 1 and len(one) == len(other) and _one_slip(*pairs[0])


def _one_slip(one: str, other: str) -> bool:
    """A letter added or dropped, two swapped or, in a long name, one changed. Never the first letter."""
    one, other = one.translate(SOUNDS), other.translate(SOUNDS)
    at = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    shorter = min(len(one), len(other))
    if at == 0 or shorter < SHORTEST_NAME:
        return False
    if at is None:
        return abs(len(one) - len(other)) <= 1
    a, b = one[at:], other[at:]
    return a[1:] == b or a == b[1:] or a[1::-1] + a[2:] == b or (a[1:] == b[1:] and shorter >= LONG_NAME)
