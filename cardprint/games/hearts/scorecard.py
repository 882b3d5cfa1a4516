"""Scoring a hand of Hearts, and writing it on the pad."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import gcd
from typing import NamedTuple

from cardprint.core.cards import QUEEN, Card, Suit
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem, house_rule
from cardprint.kinds.table.scorecard import Boxes, Entry, Objections, Scorecard, Shape, is_blank, read_number

QUEEN_OF_SPADES = Card(QUEEN, Suit.SPADES)
QUEEN_POINTS, ALL_POINTS, JACK_POINTS = 13, 26, -10
JACK_RULE = "jack-of-diamonds"
SUBTRACTING, WITH_JACK = house_rule("moon", "subtract"), house_rule(JACK_RULE, "yes")
ADDED, TAKEN_OFF = "0 for the shooter and 26 for the others", "-26 for the shooter and 0 for the others"
AS_SCORED = {"add": ADDED, "subtract": TAKEN_OFF, "choose": f"{ADDED}, or {TAKEN_OFF}"}
# After a figure or a moon, as in "0 J", it says who took the Jack of diamonds.
JACK_MARK = re.compile(r"(?<=[\dn])[ +]*(j[d♦]?|jack)$", re.IGNORECASE)
# With nobody's name in it, so that it can only mean the player in whose cell it stands.
MOON = re.compile(r"\W*(26|0)?\W*(sho+ts? )?(the |a )?moon(ed| ?shot)?\W*(26|0)?\W*", re.IGNORECASE)
# The cells of nearly every hand, which needs no working out.
PLAIN = {str(taken): Entry((taken,), (taken,), taken) for taken in range(ALL_POINTS)}


def points(cards: Iterable[Card]) -> int:
    return sum(QUEEN_POINTS if card == QUEEN_OF_SPADES else card.suit is Suit.HEARTS for card in cards)


def hand_scores(taken: Sequence[int], *, moon_subtracts: bool) -> tuple[int, ...]:
    """What goes on the pad, given the points that each player took."""
    if ALL_POINTS not in taken:
        return tuple(taken)
    return tuple(-took if moon_subtracts else ALL_POINTS - took for took in taken)


class Written(NamedTuple):
    """A player's cell, which has no `figure` for a moon in words."""

    figure: int | None
    has_jack: bool


class Way(NamedTuple):
    """A way to read a hand: its `figures` before the Jack counts, the points `taken`, and the `scores`."""

    figures: list[int]
    taken: list[int]
    scores: tuple[int, ...]


def _hand(
    cells: Sequence[Sequence[str]], rules: HouseRules, objections: Objections, *, as_scored: bool = False
) -> list[Entry]:
    """A moon may be written as taken, unless the cells are known to be `as_scored`."""
    plain = [PLAIN.get(cell) for (cell,) in cells]
    if all(plain) and not rules[JACK_RULE]:
        entries = list(filter(None, plain))
        taken = [entry.score for entry in entries]
        if sum(taken) == ALL_POINTS and max(taken) >= QUEEN_POINTS:
            return entries
    blank = "0" if any(_is_moon(cell) for (cell,) in cells) else ""
    written = [_read(seat, cell or blank, rules, objections) for seat, (cell,) in enumerate(cells)]
    if objections.faults:
        return []
    ways, literal = list(_ways(written, rules)), tuple(cell.figure for cell in written)
    ways = [way for way in ways if as_scored and way.scores == literal] or ways
    if len({way.scores for way in ways}) != 1:
        _object(written, ways, rules, objections)
        return []
    figures, _, scores = ways[0]
    if rules["moon"] == "subtract" and sum(figures) > ALL_POINTS:
        objections.doubts.append(
            "this moon is written as 26 added to the others, but under moon=subtract it was scored as "
            "26 off the shooter's total. Under moon=choose it would count as written."
        )
    if all(max(way.taken) < QUEEN_POINTS for way in ways):
        objections.doubts.append("counted, but nobody has the 13 points for the Queen of spades.")
    return [
        Entry((figure if cell is None else cell,), (score,), score)
        for cell, figure, score in zip(literal, figures, scores, strict=True)
    ]


def _is_moon(text: str) -> bool:
    return bool(MOON.fullmatch(JACK_MARK.sub("", text)))


def _read(seat: int, cell: str, rules: HouseRules, objections: Objections) -> Written:
    text = JACK_MARK.sub("", cell)
    number, has_jack = read_number(text) or 0, text != cell
    is_less_jack = number - JACK_POINTS in (-ALL_POINTS, *range(-JACK_POINTS))
    takes_off = number in (-ALL_POINTS, JACK_POINTS - ALL_POINTS)
    if takes_off and rules["moon"] == "add":
        choosing = Problem(" If the shooter chooses, it needs ", house_rule("moon", "choose"), ".")
        objections.ask(seat, Problem(f"a moon of {number} needs ", SUBTRACTING, ".", choosing))
    if (is_less_jack or (has_jack and _is_score(text))) and not rules[JACK_RULE]:
        objections.ask(seat, Problem(f"a score of {cell} needs ", WITH_JACK, "."))
    if _is_moon(cell):
        return Written(None, has_jack)
    if not (takes_off or is_less_jack or (text and is_blank(text))):
        least = JACK_POINTS if rules[JACK_RULE] else 0
        objections.number(seat, text if _is_score(text) else cell, range(least, ALL_POINTS + 1), "points")
    return Written(number, has_jack)


def _is_score(text: str) -> bool:
    return read_number(text) is not None or bool(MOON.fullmatch(text))


def _ways(written: Sequence[Written], rules: HouseRules) -> Iterator[Way]:
    for jack, cells in (
        _before_the_jack(written) if rules[JACK_RULE] else [(None, [w.figure for w in written])]
    ):
        # Beside a moon in words, the others have nothing, or 26 each.
        shooter = 0 if set(cells) == {None, ALL_POINTS} else ALL_POINTS
        figures = [shooter if cell is None else cell for cell in cells]
        if sorted(figures) == [0, *[ALL_POINTS] * (len(cells) - 1)]:
            taken, shown = [ALL_POINTS - figure for figure in figures], ["add"]
        elif sorted(figures) == [-ALL_POINTS, *[0] * (len(cells) - 1)]:
            taken, shown = [-figure for figure in figures], ["subtract"]
        elif sum(figures) == ALL_POINTS and min(figures) >= 0:
            taken, shown = figures, ["add", "subtract"]
        else:
            continue
        for moon in shown if rules["moon"] == "choose" else [rules["moon"]]:
            scores = enumerate(hand_scores(taken, moon_subtracts=moon == "subtract"))
            yield Way(figures, taken, tuple(score + JACK_POINTS * (seat == jack) for seat, score in scores))


def _before_the_jack(written: Sequence[Written]) -> Iterator[tuple[int, list[int | None]]]:
    """Each seat that may have the Jack, and the figures without it. A marked figure may not count it yet."""
    marked = [seat for seat, cell in enumerate(written) if cell.has_jack]
    for jack, cell in enumerate(written):
        if marked == [jack]:
            yield jack, [other.figure for other in written]
        if marked in ([], [jack]) and cell.figure is not None:
            yield jack, [cell.figure - JACK_POINTS if s == jack else w.figure for s, w in enumerate(written)]


def _object(written: Sequence[Written], ways: list[Way], rules: HouseRules, objections: Objections) -> None:
    """Say what to write for a hand that can be read in several ways, or in none."""
    has_jack, total = rules[JACK_RULE], sum(cell.figure or 0 for cell in written)
    write = f"Write a moon as scored: {AS_SCORED[str(rules['moon'])]}."
    write += " Then take 10 off for whoever took the Jack." if has_jack else ""
    otherwise = next(_ways(written, {**rules, JACK_RULE: not has_jack}), None)
    if any(ALL_POINTS not in way.taken for way in ways):
        no_moon = "If it was no moon, write 0 J for whoever took the Jack of diamonds and ten hearts."
        objections.ask(None, f"was this 16 a moon? {no_moon} {write}")
    elif ways:
        objections.ask(None, f"did the shooter add 26 to the others, or take 26 off? {write}")
    elif sum(cell.has_jack or (cell.figure or 0) in range(JACK_POINTS, 0) for cell in written) > 1:
        objections.fault(None, "only one player can take 10 off for the Jack of diamonds.")
    elif otherwise and not has_jack:
        fault = f"the scores add up to {total}, not 26. With 10 off for the Jack of diamonds, that needs "
        objections.ask(None, Problem(fault, WITH_JACK, "."))
    elif otherwise:
        advice = write if ALL_POINTS in otherwise.taken else "Take 10 off that player's score."
        objections.ask(None, f"who took the Jack of diamonds? {advice}")
    else:
        total += ALL_POINTS * sum(cell.figure is None for cell in written)
        objections.fault(
            None, f"the hand adds up to {total}, which is not {16 if has_jack else 26} or a moon."
        )


class HeartsCard(Scorecard):
    _taken = Shape("points", "the points taken in each hand", _hand, proves_a_round=True)
    shapes = (_taken, replace(_taken.running(), score=partial(_hand, as_scored=True)))
    steps = ("points",)
    ending_rule = "target"
    low_wins = True

    def boxes(self, rules: HouseRules) -> Boxes:
        if rules[JACK_RULE]:
            return _boxes_with_jack(str(rules["moon"]))
        points, no_moon = range(ALL_POINTS + 1), "OR(COUNTIFS({0},26)<{players}-1,{sum}<>26*({players}-1))"
        if rules["moon"] == "add":
            return Boxes((points,), f"AND({{sum}}<>26,{no_moon})")
        no_hand = "{sum}+52*COUNTIFS({0},-26)<>26"
        if rules["moon"] == "choose":
            no_hand = f"OR({no_hand},COUNTIFS({{0}},26)>0)"
        return Boxes(
            ((*points, -ALL_POINTS),), f"AND({no_hand},{no_moon})", is_slow=rules["moon"] == "choose"
        )

    def understands(self, cell: str) -> bool:
        return _is_score(JACK_MARK.sub("", cell))

    def tells_of_a_round(self, note: str) -> bool:
        return bool(re.search(r"\bmoon", note, re.IGNORECASE))

    def check_totals(self, totals: Sequence[int], rules: HouseRules, objections: Objections) -> None:
        # What an ordinary hand and each kind of moon add up to with the Jack.
        times = (1, len(totals) - 1, -1)
        with_jack = gcd(*(ALL_POINTS * count + JACK_POINTS for count in times))
        if sum(totals) % (step := with_jack if rules[JACK_RULE] else ALL_POINTS):
            fault = f"the totals add up to {sum(totals)}, but whole hands always make a multiple of {step}."
            may_be = Problem(" If the Jack of diamonds took 10 off, they need ", WITH_JACK, ".")
            advice = " Check them against the score pad."
            objections.fault(None, Problem(fault, advice, "" if sum(totals) % with_jack else may_be))
        for seat, total in enumerate(totals):
            if total < 0 and rules["moon"] == "add" and not rules[JACK_RULE]:
                objections.fault(
                    seat, Problem(f"a total of {total} needs ", SUBTRACTING, " or ", WITH_JACK, ".")
                )

    def margins(self, rules: HouseRules) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return ("dealer", "passing") if rules["passing"] else ("dealer",), ("check",)


def _boxes_with_jack(moon: str) -> Boxes:
    """A hand is wrong unless it is an ordinary one, or a moon that can be read in just one way."""
    unclear = "COUNTIFS({0},26)=0," * (moon == "choose") + "COUNTIFS({0},0)<{players}-1"
    sound = [
        f'AND({{sum}}=16,COUNTIFS({{0}},"<-10")=0,COUNTIFS({{0}},"<0")<2,{unclear})',
        'AND({sum}=26*{players}-36,COUNTIFS({0},26)+COUNTIFS({0},16)={players}-1,COUNTIFS({0},"<1")>0)',
    ]
    allowed: list[int | str] = [*range(JACK_POINTS, ALL_POINTS + 1), "0 J"]
    if moon != "add":
        sound.append('AND({sum}=-36,COUNTIFS({0},">0")=0,COUNTIFS({0},"<-25")>0,COUNTIFS({0},"<0")<3)')
        allowed += [-ALL_POINTS, JACK_POINTS - ALL_POINTS]
    return Boxes((allowed,), f"NOT(OR({','.join(sound)}))", is_slow=True)
