"""Who sat in which game, where only wins are counted: on a tally like the pad, or in a list of winners."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from math import inf

from cardprint.core.errors import quoted
from cardprint.core.names import checked_names, identity
from cardprint.scores import words
from cardprint.scores.dates import MONTHS
from cardprint.scores.frame import Frame, Strip, is_aside, is_name, is_pad_word
from cardprint.scores.grid import Grid, Parts, Remark, Share
from cardprint.scores.ledger import Ledger
from cardprint.scores.spreadsheets import Cell

NOBODY = words.any_of(r"none|nobody|no one|draw|tied?|abandoned|unfinished|all|everyone|")
REMARK = re.compile(r" ?\([a-z][^()]*\)")
BETWEEN_NAMES = re.compile(r"\s*(?:[,;/+&]|\sand\s)\s*(?:and\s)?", re.IGNORECASE)
TITLE = re.compile(r"^\W(\W|$)|:|( \S+){6}|^table\W*\d", re.IGNORECASE)
# As in Postponed and Raining, but not in Fred or Ming.
HAPPENING = words.any_of(r"\w{4,}(ed|ing)")
NAMED_MONTHS = {"april", "may", "june"}
# A name may hold one of the later ones itself.
JOINERS = (" / ", " + ", " & ", " and ", "/", "+", "&", ",")


def partners_in(side: str) -> list[str]:
    """The two names in it, or none."""
    splits = ([name.strip() for name in re.split(re.escape(j), side, flags=re.IGNORECASE)] for j in JOINERS)
    return next((names for names in splits if len(names) == 2 and all(names)), [])


def side_name(team: Sequence[str]) -> str:
    """A team's name as the pad has it, unless that would be read as other names."""
    side = " and ".join(team)
    return side if partners_in(side) == list(team) else JOINERS[0].join(team)


class Sides:
    """A tally has a row for each player or team. One who won no round has a name and nothing else."""

    def __init__(self, frame: Frame, who: int) -> None:
        self.frame, self.who, self.ledger = frame, who, frame.match.ledger
        marked, wins = [*map(self.ledger.meet, filter(is_name, frame.under[who]))], frame.headed(words.WINS)
        self.are_members = all(identity(name) in self.ledger.people for name in marked)
        self.have_sums = bool(wins) and all(wins[0] in row for row in frame.scored)
        self.mentions = Counter(row[who].text for row in frame.body)
        self.end = inf  # the row at which only notes are left
        for above, last, row in zip(frame.body, frame.body[1:], frame.body[2:], strict=False):
            if row.first.row > frame.scored[-1].first.row and _is_parted([above, last], [row]):
                self.end = min(self.end, row.first.row)

    def games(self, rows: list[Strip]) -> Iterator[tuple[list[Strip], list[Strip]]]:
        """The sides and the notes of each game, which ends at a gap or where a name comes again."""
        sides, games = [*filter(self._is_a_side, rows)], [list[Strip]()]
        for place, row in enumerate(sides):
            is_again = identity(row[self.who].text) in (identity(one[self.who].text) for one in games[-1])
            if is_again or _is_parted(games[-1], sides[place : place + 2]):
                games.append([])
            games[-1].append(row)
        ends = [game[0].first.row for game in games[1:]]
        notes: list[list[Strip]] = [[] for _ in games]
        for row in (row for row in rows if row not in games[bisect(ends, row.first.row)]):
            notes[bisect(ends, row.first.row)].append(row)
        return zip(games, notes, strict=True)

    def _is_a_side(self, row: Strip) -> bool:
        ledger, name, first = self.ledger, row[self.who].text, row.first
        is_title = len(row) == 1 and any(w.search(name) for w in (TITLE, words.NEW_GAME, words.ANNULS))
        if is_title or is_aside(first.text) or words.SUMS.fullmatch(first.text) or words.is_known(name):
            return False
        if any(key > self.who and self.frame.match.is_score(cell.text) for key, cell in row.items()):
            return True
        names = partners_in(name) or [name]
        # An empty tally has the names several times over, as no note would be.
        if not name or ledger.knows(name) or all(map(ledger.knows, names)) or self.mentions[name] > 2:
            return bool(name) and first.row < self.end
        # May is a player, unless other months head the games too.
        months = {text.lower() for text in self.mentions} & {*MONTHS.split()}
        is_like_one = all(map(ledger.is_like_a_name, names)) or months == {name.lower()} <= NAMED_MONTHS
        if first.row >= self.end or (self.are_members and not is_like_one):
            ledger.doubt(first.row, "set aside as a note. If it is a player, put a 0 beside the name.")
            return False
        if is_like_one and not (self.are_members or self.have_sums or HAPPENING.fullmatch(name)):
            return True
        cause = f"{quoted(name)}, on row {first.row}, has no marks. A 0 beside it would make it a player."
        readings = {"notes": "Such rows are notes", "players": "Such rows are players who won no round"}
        return ledger.ask("unmarked", cause, readings) == "players"


def _is_parted(above: list[Strip], below: list[Strip]) -> bool:
    """Whether a wider gap than those beside it lies between the rows. Some leave one after every row."""
    steps = [after.first.row - before.first.row for before, after in pairwise([*above[-2:], *below])]
    return len(above) > 1 and steps[1] > max([steps[0], *steps[2:]])


def winners_listed(frame: Frame) -> Grid:
    """A row names a winner, and who else played."""
    grid, ledger = Grid(frame.match, "a row for each winner", Parts((0,)), is_listed=True), frame.match.ledger
    named, played = _winners_and_players(frame), list[str]()
    are_listed = 2 * sum(bool({*won} & {*all_}) for won, all_ in named.values()) >= len(named)
    if not frame.headed(words.OTHERS):
        everyone = [*ledger.names.values()] or [*{name: None for won, _ in named.values() for name in won}]
        cause = 'the list has only winners. Add a column headed "Others", for who else played each game.'
        ledger.ask("played", cause, {"all": f"Or count {', '.join(everyone[:8])} as playing every game"})
        named = {row: (won, everyone) for row, (won, _) in named.items()}
    are_rounds = "round" in frame.keys or "hand" in frame.keys
    if are_rounds and len(named) > 1 and "game" not in frame.keys:
        readings = {"games": "Each row is a game", "rounds": "Whoever wins most rounds wins the game"}
        are_rounds = (
            ledger.ask("rows", "a row could be a game, or one round of a game.", readings) == "rounds"
        )
    for row in frame.body:
        if row.first.row not in named:
            frame.note(row, grid)
            continue
        line, (winners, names) = frame.line(row), named[row.first.row]
        played = played if "".join(names).lower() in words.DITTO else names
        losers = [name for name in played if name not in winners]
        if not winners:
            ledger.doubt(line.row, "not counted, as no winner is named.")
            continue
        if (missing := [name for name in winners if name not in played]) and are_listed:
            line.faults.append(Remark(line.row, f"the winner, {missing[0]}, is not among the players."))
        if len({*played}) < len(played):
            line.faults.append(Remark(line.row, "a name is here twice. Add an initial to tell them apart."))
        played = [*played, *missing]
        # Partners sit opposite each other.
        seated = chain(*zip(winners, losers, strict=True)) if len(winners) == len(losers) == 2 else played
        line.shares = {name: Share((Cell(line.row, 0, str(int(name in winners))),)) for name in seated}
        line.table, line.label, line.winner = f"{line.table}{sorted(played)}", line.label * are_rounds, ""
        line.beside = frame.beside(row, frame.headed(words.WINNER, words.OTHERS))
        grid.lines.append(line)
    grid.players = checked_names({name: None for line in grid.lines for name in line.shares})
    return grid


def _winners_and_players(frame: Frame) -> dict[int, tuple[list[str], list[str]]]:
    """The names in each row's column of winners, and in its others."""
    ledger, column = frame.match.ledger, frame.headed(words.WINNER)[0]
    firsts = ((row, row.first.text) for row in frame.body if len(row) > 1)
    rows = [row for row, first in firsts if not (is_aside(first) or words.SUMS.fullmatch(first))]
    won = [_names(row[column].text, ledger) for row in rows]
    keys = [key for key in frame.under if key != column and _holds_players(frame, key)]
    # Where no heading stands, a cell is either a note or the rest of a list that was split at its commas.
    cells = ([(frame.heading(key), REMARK.sub("", row[key].text)) for key in keys] for row in rows)
    texts = [",".join(t for top, t in own if t and (top or ledger.is_like_a_name(t))) for own in cells]
    between = "," if len(keys) == 1 and _is_spaced(texts, [*chain(*won)], ledger) else " "
    listed = (_names(text.replace(" ", between), ledger) for text in texts)
    return {row.first.row: (winners, names) for row, winners, names in zip(rows, won, listed, strict=True)}


def _holds_players(frame: Frame, key: int) -> bool:
    heading, texts, ledger = frame.heading(key), frame.under[key], frame.match.ledger
    if words.OTHERS.fullmatch(heading) or not heading:
        return any(map(is_name, texts))
    if is_pad_word(heading) or not any(map(ledger.knows, texts)):
        return False
    readings = {"player": "Those named in it played", "other": "It is something else, and is set aside"}
    return (
        ledger.ask(f"column {heading}", f"the column {quoted(heading)} has names in it.", readings)
        == "player"
    )


def _is_spaced(texts: list[str], winners: list[str], ledger: Ledger) -> bool:
    """Whether spaces are all that parts the names."""
    if any(map(BETWEEN_NAMES.search, texts)) or any(" " in text and text in winners for text in texts):
        return False
    # Mary Kate is one player, unless there is a Mary or a Kate elsewhere.
    uses = Counter(word for text in {*texts, *winners, *ledger.members} for word in text.split())
    for text in (text for text in texts if " " in text and not ledger.knows(text)):
        if text.count(" ") > 1 or any(uses[word] > 1 for word in text.split()):
            readings = {"several": "Each word is a player", "one": "It is one player"}
            return ledger.ask("spaces", f"{quoted(text)} could be one name or several.", readings) != "one"
    return False


def _names(text: str, ledger: Ledger) -> list[str]:
    names = [text] if identity(text) in ledger.people else BETWEEN_NAMES.split(REMARK.sub("", text))
    return [ledger.meet(name) for name in names if not NOBODY.fullmatch(name)]
