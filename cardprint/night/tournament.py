"""Seating a club night and choosing its deals, from the start or from a workbook in use."""

import datetime
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.errors import CardprintError, misspelt, quoted, within
from cardprint.core.names import as_many_names, checked_names, identity
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem, Setting, leave_out
from cardprint.core.records import Record
from cardprint.core.seeds import fresh_seed, undated_numbers
from cardprint.core.work import Progress, each
from cardprint.core.writing import Content, Folder, Written, records_file
from cardprint.handouts.printing import print_set, ready_stationery
from cardprint.kinds.game import PLAIN_SHUFFLE
from cardprint.night.night import DEALS, ENTRANTS, HANDS, ROUNDS, Night, Sitting, day_of, digest, table_game
from cardprint.night.seating.planner import seat
from cardprint.night.seating.room import Played
from cardprint.night.workbook import WORKBOOK, NightBook, open_workbook
from cardprint.page.style import Style

Names = tuple[str, ...]
Tables = dict[int, Names]  # by their numbers
log = logging.getLogger("cardprint")


def tournament(
    game: str,
    names: Iterable[str] = (),
    *,
    players: int | None = None,
    rounds: int = 3,
    hands: int | None = None,
    deals: int = 1,
    keep: Iterable[str] = (),
    date: datetime.date | str | None = None,
    seed: str | None = None,
    rules: HouseRules | None = None,
    progress: Progress | None = None,
) -> list[Sitting]:
    """Who sits at each table in each round, and the deals that all tables of that size play."""
    chosen, entrants = table_game(game), as_many_names(names, players)
    is_numbered = not entrants
    if players is not None and is_numbered:
        entrants = tuple(f"Player {n + 1}" for n in range(within(players, ENTRANTS, Setting("players"))))
    if hands is None and chosen.scorecard is None:
        # With no score to reach, a game is as long as its set deals.
        hands = max(1, within(deals, DEALS, Setting("deals")))
    night = Night(
        chosen,
        chosen.house_rules(rules or {}),
        hands,
        deals,
        fresh_seed() if seed is None else seed,
        day_of(date),
        _kept_at(keep, entrants, {}),
        is_numbered=is_numbered,
    )
    night = replace(night, identity=digest(chosen.name, night.seed, night.date, entrants))
    return _seated(night, entrants, rounds, progress)


def reseat(
    game: str,
    workbook: Path | str,
    names: Iterable[str] = (),
    *,
    arrives: Iterable[str] = (),
    leaves: Iterable[str] = (),
    rounds: int | None = None,
    hands: int | None = None,
    deals: int | None = None,
    keep: Iterable[str] = (),
    date: datetime.date | str | None = None,
    seed: str | None = None,
    rules: HouseRules | None = None,
    progress: Progress | None = None,
) -> list[Sitting]:
    """A night with its unplayed rounds seated anew. What is not given stays as it was."""
    before = open_workbook(path := Path(workbook), game, rules)
    night, last_begun = before.night, max(before.begun, default=0)
    rounds = within(max(before.rounds) if rounds is None else rounds, ROUNDS, Setting("rounds"))
    entrants = _now_present(before, checked_names(names), checked_names(arrives), checked_names(leaves))
    is_mended = not arrives and (date or any(_leavers(before, entrants).values()))
    if rounds < last_begun or (rounds == len(before.begun) and not is_mended):
        fault = f"Round {last_begun} of {path} has scores, so nothing is left to seat."
        remedy = Problem("add ", Setting("rounds", last_begun + 1), kind="more-rounds", rounds=last_begun + 1)
        raise CardprintError(f"{fault} To play on, ", remedy, ".", parameter="rounds")
    if last_begun and before.about and hands not in (None, night.hands):
        fault = f"Games in {path} have been played to another length. "
        raise CardprintError(fault, leave_out("hands"), parameter="hands")
    night = before.changed(
        identity=night.identity or digest(before.version),
        hands=night.hands if hands is None else hands,
        deals=night.deals if deals is None else deals,
        seed=night.seed if seed is None else seed,
        date=day_of(date) or night.date,
        keep=_kept_at(keep, entrants, night.keep),
    )
    return _seated(night, entrants, rounds, progress)


def print_tournament(
    sittings: Sequence[Sitting],
    *,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """The seating chart, table cards, named pads, set-up sheets and score workbook.

    With no `style`, a night that was seated again is printed as it was before."""
    from cardprint.night.new_workbook import NightWorkbook
    from cardprint.night.pages import TournamentSheets

    night = sittings[0].night
    stationery = ready_stationery(out, club, style or Style(**night.style))
    documents = TournamentSheets(sittings, stationery).documents()
    deals = {deal.code: deal for sitting in sittings for deal in sitting.deals}
    workbook = NightWorkbook(sittings, stationery).to_bytes()
    files = {WORKBOOK: Content(workbook), **(records_file(deals.values()) if deals else {})}
    name = f"{night.game.name}-tournament" + (f"-{night.date}" if night.date else "")
    # A new seating must replace every page of the old one, even if the language has changed.
    chart = [documents["seating"]]
    return print_set(out, name, documents, stationery, progress, files, lambda _: chart, in_one_language=True)


def as_seated(book: NightBook) -> list[Sitting]:
    """The night just as its workbook has it."""
    night, deal = book.night, _dealer(book.night)
    return [
        Sitting(t.round, t.table, t.players, deal(t.codes), t.texts if t.hands else (), night=night)
        for t in book.tables
    ]


def _now_present(
    before: NightBook, names: Sequence[str], arrives: Sequence[str], leaves: Sequence[str]
) -> tuple[str, ...]:
    # Someone who is typed in another letter case keeps their scores and their table.
    known = {identity(name): name for name in before.players}
    present = [known.get(identity(name), name) for name in names] or list(before.seats(max(before.rounds)))
    for name in arrives:
        if identity(name) in map(identity, present):
            fault = f"{quoted(name)} is already playing. If this is someone else, add an initial."
            raise CardprintError(fault, parameter="arrives")
    gone = [_player_named(name, present, "leaves") for name in leaves]
    return (*(name for name in present if name not in gone), *(known.get(identity(n), n) for n in arrives))


def _leavers(before: NightBook, names: Sequence[str]) -> dict[int, set[str]]:
    """For each round that has begun, those who go home from a table of it that has yet to play."""
    gone, leavers = set(before.seats(max(before.rounds))) - set(names), {}
    for round_ in reversed(before.begun):
        tables = before.rounds[round_]
        gone -= {name for table in tables if table.hands for name in table.players}
        leavers[round_] = gone & {name for table in tables for name in table.players}
    return leavers


def _without(before: NightBook, round_: int, leavers: set[str], names: Sequence[str]) -> tuple[Tables, Names]:
    """A begun round's tables and byes. Only a leaver's own table changes, since the others may be playing."""
    tables = {table.table: table.players for table in before.rounds[round_]}
    byes, legal = before.night.byes.get(round_, ()), before.night.room.legal
    for number, was in tables.items():
        if not (gone := [name for name in was if name in leavers]):
            continue
        now = staying = tuple(name for name in was if name not in gone)
        if len(now) not in legal:
            # Someone with a bye takes the empty chair, so that nobody else's partner changes.
            waiting = (name for name in byes if name in names)
            now = tuple(filter(None, (next(waiting, "") if name in gone else name for name in was)))
        tables[number] = now if len(now) in legal else ()
        byes = tuple(name for name in (*byes, *staying) if name not in tables[number])
        log.warning(
            "Round %d, table %d has no scores, so %s left before it played, and %s. If it did play, "
            "type its scores in the workbook as it was, and seat the night again from that.",
            *(round_, number, " and ".join(gone)),
            f"it is now {', '.join(now)}" if tables[number] else "the others there have a bye",
        )
    return {number: players for number, players in tables.items() if players}, byes


def _seated(night: Night, names: Sequence[str], rounds: int, progress: Progress | None) -> list[Sitting]:
    within(len(names), ENTRANTS, "The number of names")
    within(night.deals, DEALS, Setting("deals"))
    if night.hands is not None and within(night.hands, HANDS, Setting("hands")) < night.deals:
        fault = f" {night.deals} is more than a game of {night.hands} hands can use. Ask for fewer."
        raise CardprintError(Setting("deals"), fault, parameter="deals")
    tables, byes = _plan(night, names, within(rounds, ROUNDS, Setting("rounds")))
    old, begun = (night.before.tables, night.before.begun) if night.before else ((), [])
    was = {(one.round, name): one.table for one in old for name in one.players}
    now = {(round_, name): number for round_, own in tables.items() for number in own for name in own[number]}
    moved = frozenset(who for who, number in now.items() if was.get(who, number) != number)
    night, deal = replace(night, byes=byes, moved=moved), _dealer(night)

    def sitting(round_: int, number: int, players: Names) -> Sitting:
        alike = [one for one in old if (one.round, len(one.players)) == (round_, len(players))]
        if round_ in begun and (same := next((one for one in alike if one.players == players), None)):
            return Sitting(round_, number, players, deal(same.codes), same.texts, night=night)
        # Decks may have been stacked already.
        codes = _codes(night, round_, len(players), alike[-1].codes if alike else ())
        return Sitting(round_, number, players, deal(codes), night=night)

    def sittings(round_: int) -> list[Sitting]:
        if changes := sorted(name for when, name in moved if when == round_):
            log.info("Round %d: another table for %s.", round_, ", ".join(changes))
        return [sitting(round_, *table) for table in tables[round_].items()]

    return [one for own in each(sittings, sorted(tables), "Seating", 1, progress) for one in own]


def _plan(night: Night, names: Sequence[str], rounds: int) -> tuple[dict[int, Tables], dict[int, Names]]:
    """Each round's tables and byes. They stay as they are in a round that has begun, but for a leaver's."""
    game, old = night.game, night.before.rounds if night.before else {}
    tables: dict[int, Tables] = {}
    byes: dict[int, Names] = {}
    if night.before:
        for round_, leavers in sorted(_leavers(night.before, names).items()):
            tables[round_], byes[round_] = _without(night.before, round_, leavers, names)
    if not (to_play := [round_ for round_ in range(1, rounds + 1) if round_ not in tables]):
        return tables, byes
    if len(names) < game.players[0]:
        fault = f"A {game.name} tournament needs at least {game.players[0]} names, not {len(names)}."
        raise CardprintError(fault, parameter="names")
    played = [Played(tuple(own.values()), byes[round_]) for round_, own in tables.items()]
    planned = [tuple(table.players for table in old[round_]) for round_ in to_play if round_ in old]
    stream = Stream(f"seating/{night.seed}")
    seated = seat(names, len(to_play), night.room, stream, stay=night.keep, played=played, planned=planned)
    for round_, own in zip(to_play, seated, strict=True):
        tables[round_] = dict(enumerate(own, 1))
        byes[round_] = tuple(name for name in names if not any(name in table for table in own))
    return tables, byes


def _dealer(night: Night) -> Callable[[Iterable[str]], tuple[Record, ...]]:
    """What gives the deals of some codes. Many tables share one, which is studied once."""
    deal = cache(lambda code: replace(night.game.study(read_code(code)), seed=night.seed))
    return lambda codes: tuple(map(deal, codes))


def _player_named(typed: str, names: Sequence[str], parameter: str) -> str:
    by_identity = {identity(name): name for name in names}
    if identity(typed) not in by_identity:
        error = misspelt(f"nobody is called {quoted(typed)}.", typed, names, parameter)
        error.cause = Problem(Setting(parameter), ": ", error.cause)
        raise error
    return by_identity[identity(typed)]


def _kept_at(typed: Iterable[str], names: Sequence[str], already: Mapping[str, int]) -> dict[str, int]:
    """Who stays at which table, from texts like `NAME=TABLE`. A bare name gets a table to itself."""
    wishes: dict[str, int | None] = {name: table for name, table in already.items() if name in names}
    for wish in [typed] if isinstance(typed, str) else typed:
        name, _, table = wish.rpartition("=")
        if name and table.strip().isdecimal():
            wishes[_player_named(name, names, "keep")] = int(table[:9])
        else:
            wishes.setdefault(_player_named(wish, names, "keep"), None)
    free = (table for table in count(1) if table not in wishes.values())
    return {name: next(free) if table is None else table for name, table in wishes.items()}


def _codes(night: Night, round_: int, size: int, stacked: Sequence[str]) -> Iterator[str]:
    yield from stacked[: night.deals]
    for hand in range(len(stacked), night.deals):
        # Plain shuffles, since rounds that are picked to teach would not be fair.
        number = next(undated_numbers(f"tournament/{size}/{round_}/{night.seed}", hand))
        yield str(night.game.code(PLAIN_SHUFFLE, number, night.rules, size))
