"""Marks as wins and losses: the rounds or games of a tally, and the deals of a patience log."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from cardprint.core.codes import DealCode, read_code
from cardprint.core.errors import CardprintError, quoted
from cardprint.core.names import identity
from cardprint.core.problems import Problem, house_rule
from cardprint.games import game_of
from cardprint.kinds.table.scorecard import is_blank, read_number
from cardprint.scores import words
from cardprint.scores.dates import is_date
from cardprint.scores.frame import or_above
from cardprint.scores.grid import Grid, Line, Match, Remark, Share
from cardprint.scores.ledger import Ledger
from cardprint.scores.readings import Reading, assuming
from cardprint.scores.scorebook import partners
from cardprint.scores.scorer import MOST_ROUNDS, Played, as_games, as_rounds, final_totals, one_round
from cardprint.scores.spreadsheets import NOTHING, Cell
from cardprint.scores.subjects import claim_in
from cardprint.scores.tallies import partners_in
from cardprint.scores.words import AWAY, CROSS, LOSS, MARKS, STRAY, WIN, mark

AGAINST = re.compile(r"\b(loss(es)?|lost|losers?|left|remaining)\b", re.IGNORECASE)
FOR = re.compile(r"\b(wins?|won|winners?|solved)\b", re.IGNORECASE)
REGISTER = re.compile(r"attendance|register\b|\bpresent\b", re.IGNORECASE)
LIKE_A_CODE = re.compile(r"(?=.*\d)\w{3,5}-\w{3,5}-\w{3,5}(-\w+)?|\d(?=.*[a-z])\w{11,}", re.IGNORECASE)


def read_marks(grids: list[Grid], titles: list[str], match: Match) -> Iterator[list[Reading]]:
    """The readings of each grid. One that `is_a_guess` may only sum up the others."""
    ledger, lists = match.ledger, [grid for grid in grids if grid.is_listed]
    # A register of who came looks just like a log's grid.
    is_register = match.is_log and any(map(REGISTER.search, [PurePath(ledger.file).name, *titles]))
    grids = [_without_strays(grid) for grid in grids if not (grid.is_listed or is_register)]
    title = next((text for text in titles if AGAINST.search(text) and not FOR.search(text)), "")
    readings = {"wins": "A mark or a 1 is a win", "other": "They are no wins, so the sheet is set aside"}
    cause = f"under {quoted(title)}, the marks may be no wins."
    if title and any(map(_has_marks, grids)):
        grids *= ledger.ask(f"marks {ledger.sheet}".strip(), cause, readings) == "wins"
    if not match.is_log:
        yield from map(_tally, (*lists, *grids))
        return
    logs = [grid for grid in (*(_by_deal(lists, ledger) if lists else ()), *grids) if _has_marks(grid)]
    meanings = _in_a_log(logs, ledger)
    for grid in () if any(ledger.faults) else logs:
        # Any words may name a deal, so a line needs no number.
        lines = [replace(_in_figures(line, grid, meanings), tag="") for line in grid.lines]
        grid = replace(grid, lines=lines)
        games = list(as_games(grid, partial(_deal, match)))
        yield [Reading(grid, None, games, is_a_guess=bool(lists) and not grid.is_listed)]


def _marks_in(lines: list[Line]) -> list[str]:
    return [text for line in lines for name in line.shares if mark(text := line.text(name))]


def _has_marks(grid: Grid) -> bool:
    """Points have noughts too, so only wins are weighed against what is no mark."""
    marks = [*map(mark, _marks_in(grid.played))]
    others = 0 if grid.is_listed else sum(one not in MARKS for one in marks)
    return any(one in MARKS for one in marks) and marks.count(WIN) + marks.count(CROSS) >= others


def _without_strays(grid: Grid) -> Grid:
    """Less the lines that name no round or deal, and a last player who only adds up the others."""
    match, ledger, lines = grid.match, grid.match.ledger, []
    has_words = any(read_number(text) is None for text in _marks_in(grid.played))
    for line in grid.lines:
        claim, written = claim_in(line.tag, match.game), _marks_in([line])
        if claim and claim.is_plain and match.game.name not in claim.games:
            ledger.doubt(line.row, f"{quoted(line.tag)} names another game, and was passed over.")
        elif line.is_blank and match.is_log and not line.faults:
            continue
        elif line.is_sum or words.names_a_deal(line.tag) or not written:
            lines.append(line)
        elif not line.column:
            is_figures = all(read_number(text) is not None for text in written)
            lines.append(replace(line, is_sum=has_words and is_figures and not line.tag))
        elif all(mark(text) in MARKS for text in written):
            name = line.tag or line.column
            cause = f"column {quoted(name) if line.tag else name} has marks, but names no round or deal."
            lines += [line] * (ledger.ask(f"column {name}", cause, STRAY) == "marks")
    grid = replace(grid, lines=lines)
    while match.is_log and grid.players[1:] and _is_stray(grid, ledger):
        grid = grid.without(grid.players[-1:])
    return grid


def _is_stray(grid: Grid, ledger: Ledger) -> bool:
    *others, name = grid.players
    own = [line.text(name) for line in grid.played]
    if ledger.knows(name) or not any(own) or any(read_number(t) is None and mark(t) in MARKS for t in own):
        return False
    theirs = [[line.text(other) for other in others] for line in grid.played]
    has_figures = any(read_number(text) is not None for texts in theirs for text in texts)
    is_odd = not has_figures or any(mark(text) not in ("", *MARKS) for text in own)
    is_sum = [read_number(text) or 0 for text in own] == [[*map(mark, texts)].count(WIN) for texts in theirs]
    if is_odd == is_sum or not (is_odd or own[3:]):
        return is_odd
    cause = f"the last {grid.strip}, {quoted(name)}, is not like the others."
    return ledger.ask(f"{grid.strip} {name}", cause, STRAY) != "marks"


def _in_figures(line: Line, grid: Grid, meanings: dict[str, str]) -> Line:
    """With 1 for a win and 0 for a loss, as `meanings` say, and nothing for anyone who was away."""
    if line.is_sum:
        return line
    own = replace(line, shares={}, faults=[*line.faults])
    for name in grid.players_in(line):
        row, _, text = line.cell(name)
        if (figure := meanings.get(mark(text), mark(text))) in (WIN, LOSS):
            own.shares[name] = Share((Cell(row, 0, figure),))
        elif figure != AWAY:
            fault = f"for {name}, {quoted(text)} is not a mark. Put 1 for a win, or else 0."
            own.faults.append(Remark(row, line.where + fault))
    return own


def _has_ticks(lines: list[Line]) -> bool:
    return any(text.startswith(words.TICKS) for text in _marks_in(lines))


def _tally(grid: Grid) -> list[Reading]:
    """Numbered rounds make up a game. Under any other heading, such as a date, a line is a whole game."""
    marks, shape = {*map(mark, _marks_in(grid.played))}, grid.match.card.shapes[0]
    are_rounds = any(line.number is not None for line in grid.lines)
    if marks <= {LOSS, AWAY}:
        return _wins_alone(grid, are_rounds)
    if (
        not are_rounds
        and marks - {WIN, LOSS, AWAY}
        and marks <= {AWAY, *map(str, range(words.MOST_WINS + 1))}
    ):
        return _counted(_seated(grid, [line for line in grid.lines if any(line.figures.values())]))
    grid = grid.without(name for name in grid.players if are_rounds and _is_away(name, grid))
    # Whoever writes the losses down leaves a blank for an absence.
    has_losses = LOSS in marks or (CROSS in marks and _has_ticks(grid.played))
    blanks = {"": LOSS, AWAY: LOSS} if are_rounds else {"": AWAY if has_losses else LOSS}
    crosses = ((line, {CROSS: LOSS if _has_ticks([line]) else WIN}) for line in grid.lines)
    lines = [_in_figures(line, grid, blanks | cross) for line, cross in crosses]
    for line in (one for one in lines if not (one.is_sum or one.faults or WIN in map(one.text, one.shares))):
        line.shares = {}
    own = _seated(grid, lines)
    play = partial(one_round, grid=own, shape=shape)
    games = list(as_rounds(own, shape) if are_rounds else as_games(own, play))
    if are_rounds and len(games) == 1:
        # It goes by its first row, which still holds the same when more games are written below.
        games[0].lines[0].column = 0
    crowded = [game for game in games if _is_crowded(game, own.match, most=int(are_rounds))]
    # A register of who came has this form too, but not one mark to a line.
    if not _has_marks(grid) or (2 * len(crowded) > len(games) and not (are_rounds or grid.is_listed)):
        grid.match.ledger.doubt(grid.lines[0].row, "set aside, as these are no marks of wins.")
        return []
    for game in crowded:
        fault = "too many are marked as winners. If these are two tables, part them with an empty row."
        game.refuse(game.lines[0].row, Problem(fault, " Partners need ", house_rule("partners", "yes"), "."))
    return [Reading(own, None, games)]


def _is_crowded(game: Played, match: Match, most: int) -> bool:
    """Whether several sides won most of its rounds, and more than so many."""
    side = 1 + bool(match.rules["partners"])
    shared = sum(sum(entry.score for entry in entries) > side for entries in game.entries)
    return shared > most and 2 * shared > len(game.entries)


def _is_away(name: str, grid: Grid) -> bool:
    """Dashes may strike a player out, unless the others have them for their losses."""
    lines = [line for line in grid.played if _marks_in([line])]
    own = {line.text(name) for line in lines} - {""}
    others = {line.text(other) for line in lines for other in grid.players if other != name}
    if not (own and all(map(is_blank, own)) and grid.players[2:] and others & {"", LOSS}):
        return {*map(mark, own)} == {AWAY}
    readings = {"absent": "Such a player was away", "played": "Such a player won no round"}
    return grid.match.ledger.ask("dashes", f"{name} has only dashes.", readings) == "absent"


def _seated(grid: Grid, lines: list[Line]) -> Grid:
    """With each of two partners in place of their team, clockwise, so that they sit opposite each other."""
    match = grid.match
    if not match.rules["partners"] and len(grid.players) == 2 and all(map(partners_in, grid.players)):
        cause = f"{quoted(grid.players[0])} could be two partners, or one side with that name."
        readings = {"partners": "Each partner is ranked", "sides": "Each pair is ranked as one"}
        if match.ledger.ask("pairs", cause, readings) == "partners":
            match = replace(match, rules={**match.rules, "partners": True})
    for place, line in enumerate(lines if match.rules["partners"] else ()):
        if all((pairs := {side: partners_in(side) for side in line.shares}).values()):
            shares = {pair[n]: line.shares[side] for n in (0, 1) for side, pair in pairs.items()}
            lines[place] = replace(line, shares=shares)
    return replace(grid, lines=lines, match=match)


def _wins_alone(grid: Grid, are_rounds: bool) -> list[Reading]:
    """With no marks, the wins that are written in count in their place."""
    for line in (one for one in grid.lines if one.is_sum and any(t[0] not in "0=" for t in _marks_in([one]))):
        nought = Share((Cell(line.row, 0, "0"),))
        shares = {name: nought if is_blank(line.text(name)) else line.shares[name] for name in grid.players}
        readings = _counted(_seated(grid, [replace(line, is_sum=False, shares=shares)]))
        return [replace(one, is_a_guess=True) for one in (readings[:1] if are_rounds else readings)]
    return []


def _counted(grid: Grid) -> list[Reading]:
    """Figures that count wins are the rounds of one game, or else so many games."""
    match, figures = grid.match, {line: line.figures for line in grid.lines}
    whole, single = list(as_games(grid, partial(final_totals, totals=figures, match=match))), []
    for game in whole:
        if game.faults or not 0 < max(game.totals.values(), default=0) <= MOST_ROUNDS:
            single.append(game)
            continue
        for side in partners(match.game, match.rules, [*game.totals]) or [(name,) for name in game.totals]:
            won = Played(game.lines, {name: int(name in side) for name in game.totals}, side)
            single += [won] * game.totals[side[0]]
    ways = {"rounds": whole, "games": single}
    return [Reading(grid, None, games, assuming("wins", way)) for way, games in ways.items()]


def _by_deal(lists: list[Grid], ledger: Ledger) -> Iterator[Grid]:
    """All the tries on a sheet, with a line for each deal. Only someone's first try at it counts."""
    tries = [line for grid in lists for line in grid.lines if not line.is_sum]
    if not any(line.tag for line in tries) and any(n > 1 for line in tries for n in line.figures.values()):
        return  # a table that counts wins, and names no deals
    days, _ = ledger.days([Cell(line.row, 0, line.label) for line in tries])
    deals: dict[tuple[object, int], Line] = {}
    named, has_deals = NOTHING, any(grid.has_hands for grid in lists)
    for line in tries:
        ((name, share),) = line.shares.items()
        # A new date ends the deal above.
        named = or_above(Cell(line.row, 0, line.label), named if named.row >= line.night.row else line.night)
        # "Deal 1" is another deal each night, but a code or a date is always the same one.
        key = _code(named.text) or days.get(named.text) or (identity(named.text), line.night.text)
        series, is_tried = 0, mark(line.text(name)) not in ("", AWAY)
        while not has_deals and is_tried and _tried(name, deals.get((key, series))):
            cause = f"{name} is on row {line.row} again, and there is no column of deals."
            readings = {"deal": "Each such row is a new deal", "retry": "Only the first try of a day counts"}
            if ledger.ask("again", cause, readings) == "retry":
                break
            series += 1
        deal = deals.setdefault((key, series), Line(line.row, named.text, line.night))
        deal.absorb(line)
        if name and not (first := _tried(name, deal)):
            deal.shares[name] = share
        elif name and is_tried and has_deals and named.row <= first:
            fault = f"{name} is also on row {first}, and no new deal is named. Write it in."
            deal.faults.append(Remark(line.row, fault))
        elif name and is_tried:
            ledger.doubt(line.row, f"{name} has this deal on row {first} too. Only that first try counts.")
    yield replace(lists[0], lines=[*deals.values()])


def _tried(name: str, deal: Line | None) -> int:
    """The row of someone's try, or else 0."""
    return deal.cell(name).row if deal and mark(deal.text(name)) not in ("", AWAY) else 0


def _in_a_log(logs: list[Grid], ledger: Ledger) -> dict[str, str]:
    """What a cross and a blank mean on this sheet."""
    lines = [line for grid in logs for line in grid.played]
    written, cross = {text.lower() for text in _marks_in(lines)}, LOSS
    if written & {"x", "×"} and (LOSS in map(mark, written) or not _has_ticks(lines)):
        readings = {"win": "A cross is a win", "loss": "A cross is a loss"}
        cross = WIN if ledger.ask("cross", "a cross could be won or lost.", readings) == "win" else LOSS
    deals = ((line, grid.players_in(line)) for grid in logs for line in grid.lines if not line.is_sum)
    tries = ((name, line) for line, names in deals for name in names)
    blanks = [(name, line.cell(name).row) for name, line in tries if not mark(line.text(name))]
    # Whoever writes their losses down doesn't leave one blank.
    has_losses = LOSS in map(mark, written) or (cross == LOSS and CROSS in map(mark, written))
    readings = {"loss": f"Blanks are losses: {len(blanks)} in all", "untried": "Blanks are deals not tried"}
    for name, row in blanks if "blank" not in ledger.answers else ():
        if has_losses:
            ledger.doubt(row, "a blank was not counted, as losses are written down on this sheet.")
        else:
            ledger.ask("blank", f"no loss is written down, and {name} has a blank near row {row}.", readings)
    return {CROSS: cross, "": LOSS if ledger.answers.get("blank") == "loss" else AWAY}


def _code(text: str) -> DealCode | None:
    with suppress(CardprintError):
        return read_code(text)
    return None


def _deal(match: Match, line: Line) -> Played:
    game, name = Played([line], line.figures, match.winners(line.figures)), line.label or line.game
    game.refuse_broken(line)
    try:
        if _code(name) or (LIKE_A_CODE.fullmatch(name) and not is_date(name)):
            game.code = name = str(code := read_code(name))
            if (owner := game_of(code)) not in (match.game, match.game.puzzle):
                game.refuse(line.row, f"{code} is a deal of {owner.name}. Keep a log for each game.")
    except CardprintError as error:
        game.refuse(line.row, error.problem)
    line.night = line.night if line.night.text else Cell(line.row, 0, name)
    return game
