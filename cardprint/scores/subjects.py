"""Which game a sheet says that it holds: in a column, a title, its tab or its file's name, in that order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cardprint.core.errors import CardprintError, at, quoted
from cardprint.core.options import HouseRules, departures, read_rules, spell
from cardprint.core.problems import Setting, house_rule
from cardprint.games import COUSINS, GAMES, AnyGame
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import read_number
from cardprint.scores import words
from cardprint.scores.dates import MONTHS, WEEKDAY
from cardprint.scores.frame import or_above
from cardprint.scores.grid import Match
from cardprint.scores.spreadsheets import NOTHING, Cell, Row
from cardprint.scores.tables import Table, find_tables

NAMES = {name: game.name for game in GAMES for name in (game.name, *game.aliases)}
NAMES |= {cousin: name for cousin, (name, _) in COUSINS.items()}
SPELLINGS = "|".join(sorted(NAMES, reverse=True)).replace("-", r"\W*").replace("eights", "(?:eights|8'?s)")
# Pyramid Solitaire is Pyramid.
NAME = re.compile(rf"(?<![a-z])(?:solitaire\W+)?({SPELLINGS})(?:\W*solitaire)?(?![a-z])", re.IGNORECASE)
# Beside any other word, a game's name may be that of a club, a place or a person.
TIMES = "|".join([WEEKDAY.pattern, *(f"{month[:3]}({month[3:]})?" for month in MONTHS.split())])
FILLER = words.any_of(rf"league|log|tally|results?|sheet|season|final|the|{TIMES}|{words.NIGHT.pattern}")
MARK = words.any_of(r"yes|wins|others|losers?|won\?|solved|[✓✔✅☑]")
# The heading Peanuts is nobody's name.
TITLES = {t.lower() for g in GAMES if isinstance(g, TableGame) and g.scorecard for t in g.scorecard.columns}
LABEL = re.compile(r"([a-z-]+): .* \[cardprint((?: [\w-]+=[\w-]+)*)\]")


class Claim(NamedTuple):
    """A text and the games that it may mean. `word` is the other game's name in it."""

    text: str
    games: frozenset[str]
    is_plain: bool
    word: str = ""

    @property
    def topic(self) -> str:
        """What an answer about it is called. Its numbers are left out, so that it holds for every week."""
        return " ".join(["word", *re.findall(r"[^\W\d_]+", self.text.lower())])


def label(game: AnyGame, rules: HouseRules) -> str:
    """What an empty file says of itself, at the end of its heading."""
    match = Match(game, rules)
    what, told = match.card.shapes[0].says, "" if match.has_marks else f" shape={match.card.shapes[0].name}"
    if match.is_log:
        what, told = "yes or no for each deal tried", " blank=untried"
    told += "".join(f" {name}={spell(value)}" for name, value in departures(game.options, rules).items())
    return f"{game.name}: write {what} [cardprint{told}]"


@lru_cache(maxsize=4096)
def claim_in(text: str, game: AnyGame) -> Claim | None:
    """What a text says to someone who is looking for this game."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text)
    spellings = (re.sub(r"\W", "", name.lower().replace("8", "eight")) for name in NAME.findall(spaced))
    named = {word: NAMES[name] for word in spellings for name in NAMES if name.replace("-", "") == word}
    if not named:
        return None
    # People call a variant by the name of the game that it comes from.
    games = frozenset(each.name for each in GAMES if each.name.startswith(tuple(named.values())))
    rest = re.findall(r"[^\W\d]{3,}", NAME.sub(" ", spaced))
    is_bare = all(FILLER.fullmatch(one) or words.is_known(one) for one in rest)
    word = next((word for word, name in named.items() if name != game.name), "")
    return Claim(text, games, is_bare and len(named) == 1, word)


class Subject:
    """A sheet's own `tables`, and the `others`: the claims that gave some of its rows to another game."""

    def __init__(self, match: Match, rows: list[Row], names: Sequence[str]) -> None:
        self.game, self.ledger, self.names = match.game, match.ledger, names
        texts = ((row.number, text) for row in rows for text in row.texts if " [cardprint" in text)
        self.labels = {number: found for number, text in texts if (found := LABEL.fullmatch(text))}
        with at(self.ledger.place):
            self.match = replace(match, rules=self._as_labelled(match.rules))
        self.titles: list[Claim] = []
        self.others: dict[Claim, None] = {}
        unlabelled = (_without_label(row) if row.number in self.labels else row for row in rows)
        tables = find_tables([row for row in unlabelled if row.filled], self.match)
        self.tables = [own for own in map(self._own, tables) if any(map(self._has_scores, own.body))]
        for found in () if tables else self.labels.values():
            self._is_ours([Claim(found[1], frozenset([found[1]]), True)])

    def _as_labelled(self, rules: HouseRules) -> HouseRules:
        """The house rules with those that our own label gives. It also answers some questions."""
        game, ledger = self.game, self.ledger
        ours = (found[2] for found in self.labels.values() if found[1] == game.name)
        facts = dict(read_rules(" ".join(ours).split()))
        told: dict[str, str] = {
            topic: str(facts.pop(topic)) for topic in ("shape", "blank") if topic in facts
        }
        if (shape := ledger.answers.get("shape")) and told.get("shape", shape) != shape:
            fault = "the note beside its heading says what it holds. Delete that, if it is to be read with "
            raise CardprintError(fault, Setting("shape", shape), ".")
        ledger.answers = {**told, **ledger.answers}
        written, asked = game.house_rules(facts), departures(game.options, rules)
        for name in departures(game.options, written):
            if asked.get(name, written[name]) != written[name]:
                there, here = (house_rule(name, spell(rules[name])) for rules in (written, asked))
                raise CardprintError("its heading says that it was played with ", there, ", not ", here, ".")
        return {**written, **asked}

    def _own(self, table: Table) -> Table:
        """The table without other games' rows, and without a column that only gives each row's game."""
        top = _column_of_games(self.game, table)
        wide = [row for row in (*table.head, *table.body) if row.texts[1:]]
        texts = [cell.text for row in wide for cell in row.filled if cell.column != top.column]
        possible, people = _games_shown(self.game, texts), {*map(str.lower, (*self.ledger.members, *texts))}
        people -= TITLES

        def weighed(*texts: str) -> Iterator[Claim]:
            for claim in filter(None, (claim_in(text, self.game) for text in texts)):
                if games := claim.games & possible:
                    yield claim._replace(games=games, is_plain=claim.is_plain and claim.word not in people)

        titles = [*weighed(*(" ".join(row.texts) for row in table.titles))]
        titles += (
            claim._replace(is_plain=False) for row in table.head[:1] for claim in weighed(row.cells[0])
        )
        if found := self.labels.get(table.row):
            titles = [Claim(found[1], frozenset([found[1]]), True)]
        self.titles, outer, body = titles or self.titles, [*weighed(*self.names)], []
        for row, entry in _entries(self.game, table, top):
            if not self._has_scores(row):
                # Among the names of a tally, or of a file that we wrote, it is a player with no mark.
                may_be_title = not (self.labels or _form(self.game) == "tally")
                self.titles = [c for c in weighed(*row.texts) if c.is_plain and may_be_title] or self.titles
            if row.filled and (not self._has_scores(row) or self._is_ours([*entry, *self.titles, *outer])):
                body.append(row)
        is_bare = not any(row.at(top.column).text for row in body if row.texts[1:])
        head = [_with(row, top, "") if is_bare else row for row in table.head]
        return replace(table, head=head, body=body)

    def _has_scores(self, row: Row) -> bool:
        return bool(row.texts[1:]) or any(map(self.match.is_score, row.texts))

    def _is_ours(self, claims: list[Claim]) -> bool:
        """The nearest plain claim settles it. Where only a doubtful one names another game, that is asked."""
        name = self.game.name
        for claim in sorted(claims, key=lambda claim: bool(claim.games) and not claim.is_plain):
            if claim.word and self.ledger.answers.get(claim.topic) == "name":
                continue
            are_variants = all(one.startswith(name) or name.startswith(one) for one in claim.games)
            if name in claim.games and (claim.is_plain or are_variants):
                return True
            cause = f"{quoted(claim.text)} may name another game than {name}."
            readings = {"name": "It is only a name, so these scores count", "game": "It does, so they don't"}
            if claim.is_plain or self.ledger.ask(claim.topic, cause, readings) == "game":
                self.others[claim] = None
                return False
        return True


def _entries(game: AnyGame, table: Table, top: Cell) -> Iterator[tuple[Row, list[Claim]]]:
    """Each row less the name of its game, and what that says. It may be one that cardprint doesn't know."""
    tops = (cell for row in table.head for cell in row.filled if words.NIGHT.fullmatch(cell.text))
    named, night = NOTHING, next(tops, top)._replace(text="")
    for row in table.body:
        if not (top.text and row.texts[1:]):
            yield row, []
            continue
        # A date may be written only on a row that is passed over.
        named, night = or_above(row.at(top.column), named), or_above(row.at(night.column), night)
        dated = row if words.SUMS.fullmatch(row.texts[0]) else _with(row, night, night.text)
        own = _with(dated, top, NAME.sub("", row.at(top.column).text).strip(" -:"))
        word = " ".join(re.findall(r"[^\W\d]+", named.text.lower()))
        if claim := claim_in(named.text, game):
            yield own, [claim._replace(is_plain=True, word="")]
        else:
            yield (
                own,
                [Claim(named.text, frozenset(), False, word)] if word and not words.is_known(word) else [],
            )


def _form(game: AnyGame) -> str:
    return "log" if not isinstance(game, TableGame) else "points" if game.scorecard else "tally"


def _games_shown(game: AnyGame, texts: list[str]) -> set[str]:
    """The games that such cells could be of. Above a table of points, Montana is no game's name."""
    numbers = [abs(number) for number in map(read_number, texts) if number]
    has_points = sum(words.MOST_WINS < number < 1000 for number in numbers) > numbers.count(1) + texts.count(
        "x"
    )
    has_marks = any(map(MARK.fullmatch, {*texts}))
    alike = {each.name for each in GAMES if each is not game and _form(each) == _form(game)}
    is_unclear = has_points == has_marks
    return alike | {each.name for each in GAMES if is_unclear or has_points == (_form(each) == "points")}


def _without_label(row: Row) -> Row:
    return Row(row.number, [LABEL.sub("", text) for text in row.cells])


def _with(row: Row, cell: Cell, text: str) -> Row:
    return Row(row.number, [text if column == cell.column else old for column, old in enumerate(row.cells)])


def _column_of_games(game: AnyGame, table: Table) -> Cell:
    """The heading of the column that gives each row's game, or else an empty cell."""
    wide = [row for row in table.body if row.texts[1:]]
    for top in (cell for row in table.head[:1] for cell in row.filled):
        texts = {row.at(top.column).text for row in wide} - {""}
        named = [text for text in texts if (claim := claim_in(text, game)) and claim.is_plain]
        is_mostly = 2 * len(named) > len(texts) and not words.is_known(top.text)
        # "Peanuts left" is a step of the sum, where "Cards in the middle" stands with it.
        are_steps = any("middle" in text.lower() for text in texts)
        if named and not are_steps and (words.ROUND.fullmatch(top.text) or is_mostly):
            return top
    return Cell(0, -1, "")
