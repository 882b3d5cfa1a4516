"""Which game a sheet says that it holds: in a column, a title, its tab or its file's name, in that order."""

import logging
import re
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from cardprint.core.errors import CardprintError, at, quoted, together
from cardprint.core.options import HouseRules, departures, read_rules, spell
from cardprint.core.problems import Problem, Setting, house_rule
from cardprint.games import COUSINS, GAMES, AnyGame
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import read_number
from cardprint.scores import words
from cardprint.scores.dates import MONTHS, WEEKDAY, is_date
from cardprint.scores.ledger import Headed, Ledger, is_summary, or_above
from cardprint.scores.questions import answer
from cardprint.scores.scorebook import OtherGameError
from cardprint.scores.spreadsheets import Cell, Row

NAMES = {name: game.name for game in GAMES for name in (game.name, *game.aliases)}
NAMES |= {cousin: name for cousin, (name, _) in COUSINS.items()}
SPELLINGS = "|".join(sorted(NAMES, reverse=True)).replace("-", r"\W*").replace("eights", "(?:eights|8'?s)")
# Pyramid Solitaire is Pyramid.
NAME = re.compile(rf"(?<![a-z])(?:solitaire\W+)?({SPELLINGS})(?:\W*solitaire)?(?![a-z])", re.IGNORECASE)
# Beside any other word, a game's name may be that of a club, a place or a person.
TIMES = "|".join([WEEKDAY.pattern, *(f"{month[:3]}({month[3:]})?" for month in MONTHS.split())])
FILLER = words.any_of(rf"league|log|tally|results?|sheet|season|final|{TIMES}")
MARK = words.any_of(r"yes|wins|others|losers?|won\?|solved|[✓✔✅☑]")
HEADING = words.any_of("|".join(word.pattern for word in (words.PLAYER, words.ROUND, words.NIGHT)))
MOST_WINS = 12
LABEL = re.compile(r"([a-z-]+): .* \[cardprint((?: [\w-]+=[\w-]+)*)\]")
log = logging.getLogger("cardprint")


class Own(NamedTuple):
    """A sheet's rows of the game in hand. `sheet` is empty if the file has no other."""

    sheet: str
    rows: list[Row]
    rules: HouseRules
    answers: Mapping[str, str]  # the organiser's, and those that the sheet gives itself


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
    if not isinstance(game, TableGame):
        what, told = "yes or no for each deal tried", " blank=untried"
    elif card := game.scorecard:
        what, told = card.shapes[0].says, f" shape={card.shapes[0].name}"
    else:
        what, told = "1 for each round's winner", ""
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
    is_bare = all(FILLER.fullmatch(one) or words.NIGHT.fullmatch(one) or words.is_known(one) for one in rest)
    word = next((word for word, name in named.items() if name != game.name), "")
    return Claim(text, games, is_bare and len(named) == 1, word)


def own_sheets(
    game: AnyGame,
    rules: HouseRules,
    file: str,
    sheets: Mapping[str, list[Row]],
    answers: Mapping[str, str],
    members: Collection[str] = (),
) -> list[Own]:
    """What is not of another game. Logs what is, and raises OtherGameError if that is all there is."""
    filled = {title: rows for title, rows in sheets.items() if rows}
    own: list[Own] = []
    others: dict[str, str] = {}
    for title, rows in filled.items():
        ledger = Ledger(file, title if len(filled) > 1 else "", answers, members)
        subject, kept, passed_over = Subject(game, rows, ledger), [], False
        for row, claims in subject.claims([title, PurePath(file).stem]):
            if other := subject.other_game(claims):
                others[f"{ledger.place}: {quoted(other.text)} names another game"] = (
                    other.word and other.topic
                )
                passed_over = True
            elif row.filled:
                kept.append(row)
        if questions := list(ledger.faults):
            raise together(questions)
        if not passed_over or sum(len(row.filled) > 1 for row in kept) > 1:
            with at(ledger.place):
                own.append(_unlabelled(game, Own(ledger.sheet, kept, rules, answers)))
    for other_game, topic in others.items():
        if not own:
            remedy = Problem(
                " If it is only a name, say so: ", answer(topic, "name", file), kind="only-a-name"
            )
            raise OtherGameError(f"{other_game}.", remedy if topic else "")
        log.warning("%s, so those scores were passed over.", other_game)
    return own


class Subject:
    """Weighs the games' names on one sheet."""

    def __init__(self, game: AnyGame, rows: list[Row], ledger: Ledger) -> None:
        self.game, self.rows, self.ledger = game, rows, ledger
        self.start = _first_heading(rows)
        self.top = _column_of_games(game, rows, self.start)
        cells = [cell for row in rows if not self._is_caption(row) for cell in row.filled]
        texts = {cell.text for cell in cells if cell.column != self.top.column}
        cards = (each.scorecard for each in GAMES if isinstance(each, TableGame) and each.scorecard)
        titles = {title.lower() for card in cards for title in card.columns}
        self.people = {name.lower() for name in (*ledger.members, *texts)} - titles
        self.possible = _games_shown(game, [cell.text for cell in cells])

    def _is_caption(self, row: Row) -> bool:
        return row.number < self.start or _is_short(row)

    def claims(self, names: list[str]) -> Iterator[tuple[Row, list[Claim]]]:
        """Each row, less the name of its game, with what speaks of it: the nearest first."""
        outer = [*filter(None, map(self._claim, names))]
        titles: list[Claim] = []
        named = night = Cell(0, -1, "")
        nights, sides, is_under_way = -1, -1, False
        blank, is_ours = [Row(0, [])], any(map(_label_in, self.rows))
        for above, row, below in zip(blank + self.rows, self.rows, self.rows[1:] + blank, strict=False):
            if ours := _label_in(row):
                titles = [Claim(ours[1], frozenset([ours[1]]), True)]
            if not self._is_caption(row):
                if not is_under_way and (corner := self._claim(row.cells[0])):
                    titles = [*titles, corner._replace(is_plain=False)]
                sides = next((cell.column for cell in row.filled if words.PLAYER.fullmatch(cell.text)), sides)
                is_under_way = True
            elif below.filled and (claim := self._claim(" ".join(row.texts))):
                is_headed = not is_under_way or any(map(HEADING.fullmatch, below.texts[:2]))
                is_apart = is_headed and (not is_under_way or row.number > above.number + 1)
                if row.filled[0].column == sides and not is_apart:
                    # Among the names it is most likely a player with no mark.
                    is_title = claim.is_plain and not is_ours and _form(self.game) != "tally"
                    claim = claim._replace(is_plain=self.game.name in claim.games)
                else:
                    is_title = is_headed or claim.is_plain
                if is_title:
                    titles, is_under_way = [*([] if is_under_way else titles), claim], False
            cell = row.at(self.top.column)
            if row.number < self.top.row or not self.top.text or self._is_caption(row):
                yield row, [*titles, *outer]
            elif cell.text == self.top.text:
                nights = Headed(row).column(words.NIGHT)
                is_bare = not any(NAME.sub("", text) for text in _under(self.top, self.rows))
                yield _with(row, cell, "" if is_bare else cell.text), []
            else:
                # A date may be written only on a row that is passed over.
                named, night = or_above(cell, named), or_above(row.at(nights), night)
                dated = row if is_summary(row) else _with(row, night, night.text)
                rest = NAME.sub("", cell.text).strip(" -:")
                yield _with(dated, cell, rest), [*self._entry(named.text), *titles, *outer]

    def _claim(self, text: str) -> Claim | None:
        claim = claim_in(text, self.game)
        if not claim or not claim.games & self.possible:
            return None
        is_plain = claim.is_plain and claim.word not in self.people
        return claim._replace(games=claim.games & self.possible, is_plain=is_plain)

    def _entry(self, text: str) -> list[Claim]:
        """What a cell in the column of games says. It may name a game that cardprint doesn't know."""
        if claim := claim_in(text, self.game):
            return [claim._replace(is_plain=True, word="")]
        word = " ".join(re.findall(r"[^\W\d]+", text.lower()))
        return [Claim(text, frozenset(), False, word)] if word and not words.is_known(word) else []

    def _is_alone(self, claim: Claim) -> bool:
        """Whether it names no other game than this one and its variants."""
        return all(name.startswith(self.game.name) or self.game.name.startswith(name) for name in claim.games)

    def other_game(self, claims: list[Claim]) -> Claim | None:
        """The claim that gives a row to another game. Where only a doubtful one would, that is asked."""
        for claim in sorted(claims, key=lambda claim: bool(claim.games) and not claim.is_plain):
            if claim.word and self.ledger.answers.get(claim.topic) == "name":
                continue
            if self.game.name in claim.games and (claim.is_plain or self._is_alone(claim)):
                return None
            cause = f"{quoted(claim.text)} may name another game than {self.game.name}."
            readings = {"name": "It is only a name, so these scores count", "game": "It does, so they don't"}
            if claim.is_plain or self.ledger.ask(claim.topic, cause, readings) == "game":
                return claim
        return None


def _form(game: AnyGame) -> str:
    return "log" if not isinstance(game, TableGame) else "points" if game.scorecard else "tally"


def _games_shown(game: AnyGame, texts: list[str]) -> set[str]:
    """The games that such cells could be of. Above a table of points, Montana is no game's name."""
    numbers = [abs(number) for number in map(read_number, texts) if number]
    has_points = sum(MOST_WINS < number < 1000 for number in numbers) > numbers.count(1) + texts.count("x")
    has_marks = any(map(MARK.fullmatch, {*texts}))
    alike = {each.name for each in GAMES if each is not game and _form(each) == _form(game)}
    is_unclear = has_points == has_marks
    return alike | {each.name for each in GAMES if is_unclear or has_points == (_form(each) == "points")}


def _first_heading(rows: list[Row]) -> int:
    """The number of the row above which there are only titles, or else 0."""
    for row, below in pairwise(rows[:8]):
        is_keyed = HEADING.fullmatch(row.texts[0]) and not any(map(is_date, row.texts[1:2]))
        has_figures = sum(read_number(text) is not None for text in below.texts) > 1
        if len(row.filled) > 1 and (is_keyed or has_figures):
            return row.number
    return 0


def _is_short(row: Row) -> bool:
    """Whether it is one cell, or one beside a date or the word "Game"."""
    rest = (text for text in row.texts if not (is_date(text) or words.WHOLE_GAME.fullmatch(text)))
    return len(row.texts) < 3 and len([*rest]) < 2


def _label_in(row: Row) -> re.Match[str] | None:
    return next((LABEL.fullmatch(text) for text in row.texts if " [cardprint" in text), None)


def _with(row: Row, cell: Cell, text: str) -> Row:
    return Row(row.number, [text if column == cell.column else old for column, old in enumerate(row.cells)])


def _under(top: Cell, rows: list[Row]) -> set[str]:
    return {row.at(top.column).text for row in rows if row.number > top.row} - {"", top.text}


def _column_of_games(game: AnyGame, rows: list[Row], start: int) -> Cell:
    """The heading of the column that gives each row's game, or else an empty cell."""
    wide = [row for row in rows if row.number >= start and not _is_short(row)]
    head = next((row for row in wide if len(row.filled) > 2), Row(0, []))
    for top in head.filled:
        texts = _under(top, wide)
        named = [text for text in texts if (claim := claim_in(text, game)) and claim.is_plain]
        is_mostly = 2 * len(named) > len(texts) and not words.is_known(top.text)
        # "Peanuts left" is a step of the sum, where "Cards in the middle" stands with it.
        are_steps = any("middle" in text.lower() for text in texts)
        if named and not are_steps and (words.ROUND.fullmatch(top.text) or is_mostly):
            return top
    return Cell(0, -1, "")


def _unlabelled(game: AnyGame, own: Own) -> Own:
    """With the shape and the house rules that our own label gives, and without the label."""
    labels = {row.number: found for row in own.rows if (found := _label_in(row))}
    facts = dict(read_rules(fact for found in labels.values() for fact in found[2].split()))
    told: dict[str, str] = {topic: str(facts.pop(topic)) for topic in ("shape", "blank") if topic in facts}
    if (shape := own.answers.get("shape")) and told.get("shape", shape) != shape:
        fault = "the note beside its heading says what it holds. Delete that, if it is to be read with "
        raise CardprintError(fault, Setting("shape", shape), ".")
    written, asked = game.house_rules(facts), departures(game.options, own.rules)
    for name in departures(game.options, written):
        if asked.get(name, written[name]) != written[name]:
            there, here = (house_rule(name, spell(rules[name])) for rules in (written, asked))
            raise CardprintError("its heading says that it was played with ", there, ", not ", here, ".")
    rows = [
        Row(row.number, [LABEL.sub("", text) for text in row.cells]) if row.number in labels else row
        for row in own.rows
    ]
    return Own(own.sheet, [row for row in rows if row.filled], {**written, **asked}, {**told, **own.answers})
