"""Solitaire's endings for benchmarks/endings.py.

They are bred, since a random ending is hardly ever a puzzle. A few cards of a puzzle are moved, and if that
gives a puzzle too, it becomes its motif's parent. Only those that have drifted apart are kept.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise, product
from random import Random

import numpy as np

from benchmarks.endings import Find, balanced, houses
from benchmarks.puzzles import chances
from benchmarks.puzzles import solitaire as measures
from cardprint.core.cards import KING, PACK, Card, Suit, write_cards
from cardprint.core.chance import Stream
from cardprint.core.levels import Level
from cardprint.core.rules import replay
from cardprint.games import puzzle_named
from cardprint.games.solitaire import sight
from cardprint.games.solitaire.puzzles.failures import dead_end, failures, useful_moves
from cardprint.games.solitaire.puzzles.ideas import HIGHEST_LOW_RANK, IDEAS, idea_of
from cardprint.games.solitaire.puzzles.recipes import RECIPES, crux, endgame, pose
from cardprint.games.solitaire.rules import Column, Position
from cardprint.handouts.course import EXERCISES
from cardprint.kinds.puzzle import STORED
from cardprint.kinds.tableau import fits_on

PUZZLE = puzzle_named("solitaire")
HOUSES = houses(PUZZLE)
USUAL = {"": PUZZLE.house_rules({}), "ones": PUZZLE.house_rules({"draw": 1})}
ENGINES = {house: PUZZLE.engine(rules) for house, rules in USUAL.items()}
EASIEST = {
    **dict.fromkeys(("turn-up-first", "make-a-place", "play-up-when-safe"), Level.GENTLE),
    **dict.fromkeys(("leave-low-cards", "split-a-stack"), Level.EASY),
    "room-for-a-king": Level.MEDIUM,
    "plan-the-pass": Level.HARD,
}
# Other techniques' endings serve for drawing one as well. These lean on the stock, and so mostly don't.
SOUGHT = {"": list(EASIEST), "ones": ["leave-low-cards", "plan-the-pass"]}
# The first parents are the recipes' endgames, and these for ideas that the recipes lack.
FOUNDERS = (
    "12 10 12 8;/KH,9S KS KD QD/TS,/KC;JD JS QS;",
    "8 7 13 12;8D 9D 9C/TD,/KS,KD/JD TC;QD;QC KC JC",
    "12 11 10 8;9S KS TS/QD JS,/KC,/KH QS;JH KD QH;",
    "7 12 11 8;9C/QS,8C/KS QH JC,/QC,9S KD/TC,/KC,JS TS/KH;;",
    "12 9 7 13;9H QD/KH,/KC,/JD,TD/TH,JH/8H,QH/KD;;",
    "12 13 2 4;/KS QH JS TH 9S 8H,5H/QS JH TS,9H KH/8S,/7H 6S,KC/6H,3H 7S/4H;5S;",
    "12 13 4 2;/KC,7S 6H/QS JH TS 9H 8S 7H 6S,KS/TH 9S 8H,3S JS QH/4S;5S KH 5H;",
    "13 13 2 5;/KS QH JS TH 9S 8H 7S,/QS JH TS,9H 3H KH/8S,/7H 6S,/6H,/4H;5H;",
    "13 13 3 5;8H/QH JS TH,/JH TS 9H,9S KH 8S KS/6H,4H/6S;5H;7H QS 7S",
    "9 12 11 7;/KH QC,KC/KS QH JC,TC 8S/QS,/9S,/JS,/TS;KD;",
    "11 9 13 8;KC KS/QS,9S KD/QD,/JS,TD/QC JD,/TS;;",
    "12 11 13 6;KD TS 9S KS/JS,/KC;QD;8S QS 7S",
    "13 8 9 11;/KD,TH/JH,KH/QD,TD/QH;QS;9D JD KS",
    "13 12 9 9;/KD,JH KS KH/JS;TH;TS QS QH",
    "10 8 12 12;/KS,KC QC 9D TD/JC;JD;KH QD KD",
    "13 9 8 11;/QH,TH JD 9H KH/JH,/KS;QS;KD QD TD",
)
# Expert endings on planning the pass when drawing one, which breeding hardly finds.
RARE = (
    "12 13 2 4;/KS QH JS TH,KC/QS JH TS,9H 3H KH/8S,/7H 6S,/6H,4H 5S/7S,/5H;8H 9S;",
    "10 7 13 12;/KS,KC 9D QC 8D/TD;JC;KD JD QD",
    "12 10 13 7;/KC,KS 8S TS/JS;QS JD;9S QD KD",
    "10 8 12 12;/KS,QC KC 9D KD/TD;JC;JD KH QD",
    "12 11 13 6;KD TS 9S KS/JS,/KC;QD;8S QS 7S",
    "12 11 13 5;KS KD QS 8S/JS,/KC,/TS;QD;6S 9S 7S",
)
CHILDREN = 64_000
# How often each of a level's techniques breeds. Gentle has few techniques, and medium few third choices.
FERTILITY = dict(zip(Level, (12, 2, 5, 2, 3), strict=True))
# What can be seen through in the head. Low cards can only be left while most of two suits are.
MOST_CARDS, MOST_WITH_LOW_CARDS, MOST_HIDDEN, MOST_IN_WASTE, MOST_MOVES, MOST_WAYS_ON = 17, 22, 6, 5, 6, 2
# The share of an ending's cards that may lie just as in another, and that share where there are few finds.
MOST_SHARED, SHARED_IF_FEW, FEW = 0.7, 0.8, 120
KEPT = 220  # at a level
# How the cost of an ending rises with a rule of thumb's success, and with each one kept of its technique.
STEEPNESS, CROWDING = 40, 0.15


def written(position: Position) -> str:
    columns = (f"{write_cards(hidden)}/{write_cards(shown)}" for hidden, shown in position.columns if shown)
    parts = (write_cards(position.waste), write_cards(position.stock))
    return ";".join((" ".join(map(str, position.up)), ",".join(columns), *parts))


def child(parent: Position, luck: Random) -> Position:
    """One card is moved to any place where it could lie. The stock has three cards, or none."""
    up, pile = list(parent.up), [*parent.waste, *parent.stock]
    hidden, shown = ([list(part) for part in parts] for parts in zip(*parent.columns, strict=True))
    loose = [(cards, at) for cards in (pile, *hidden) for at in range(len(cards))]
    cards, at = luck.choice([*loose, *((cards, -1) for cards in shown if cards), *((up, s) for s in Suit)])
    if cards is up:
        card, up[at] = Card(up[at], at), up[at] - 1
    else:
        card = cards.pop(at)
    for under, over in zip(hidden, shown, strict=True):
        over += [under.pop()] if under and not over else []
    places = [(pile, luck.randint(0, len(pile)))]
    for under, over in zip(hidden, shown, strict=True):
        places += [(under, luck.randint(0, len(under)))] * bool(over)
        places += [(over, len(over))] * (4 * fits_on(card, over[-1]) if over else 1)
    if up[card.suit] == card.rank - 1 and cards is not up and luck.randrange(3):
        up[card.suit] += 1
    else:
        cards, at = luck.choice(places)
        cards.insert(at, card)
    turned = len(pile) - 3 * (len(pile) > 3 and bool(parent.stock) != (not luck.randrange(8)))
    columns = tuple(Column(tuple(under), tuple(over)) for under, over in zip(hidden, shown, strict=True))
    return replace(
        parent, columns=columns, up=tuple(up), waste=tuple(pile[:turned]), stock=tuple(pile[turned:])
    )


def is_promising(rules, position: Position) -> bool:
    """It is small, a deal could leave it so, and most of its moves lose."""
    most = MOST_WITH_LOW_CARDS if min(position.up) < HIGHEST_LOW_RANK else MOST_CARDS
    depths = sorted(len(column.hidden) for column in position.columns)
    if len(PACK) - sum(position.up) > most or min(position.up) < 2 or len(position.waste) > MOST_IN_WASTE:
        return False
    if not 0 < sum(depths) <= MOST_HIDDEN or any(depth > min(at, 4) for at, depth in enumerate(depths)):
        return False
    if not 1 < len(moves := useful_moves(rules, position)) <= MOST_MOVES:
        return False
    most = min(MOST_WAYS_ON, len(moves) - 1)
    ways_on = (move for move in moves if not dead_end(rules, rules.apply(position, move)))
    return 0 < len([*islice(ways_on, most + 1)]) <= most


def is_needless(position: Position, answer) -> bool:
    """Whether the answer makes a place of a kind that is there already, or that a card could do without."""
    play = sight.play_of(position, answer)
    if not play or play.up or (play.onto and not play.is_laid):
        return False
    rank, is_red = play.card.rank, play.card.suit.is_red
    twins = {(card.rank, card.suit.is_red) for card in sight.ends(position)} & {(rank, is_red)}
    diggers = {(card.rank, card.suit.is_red) for card in sight.diggers(position)}
    rooms = 0 if play.onto else sum(not column.shown for column in position.columns)
    return bool(twins or rooms > 1 or diggers & {(rank - 1, not is_red), (rank - 2, is_red)})


def low_card_blocks(rules, position: Position, wrong) -> bool:
    """Whether laying the waste's card loses because of that very card, which no stack wants."""
    low = position.waste[-1]
    found = [
        each
        for move in wrong
        if getattr(move, "card", None) == low
        for each in failures(rules, position, move)
    ]
    blamed = (low in [lack.under for lack in (each.first, *each.places)] for each in found)
    return bool(found) and all(blamed) and not sight.is_wanted(position, low)


def kind_of(position: Position, move) -> tuple:
    play = sight.play_of(position, move)
    traits = play and (
        play.up,
        play.from_waste,
        play.hidden,
        play.empties,
        play.splits,
        play.card.rank == KING,
    )
    return tuple(map(bool, traits or ()))


def judged(rules, position: Position, techniques) -> Iterator[tuple]:
    """Each technique that settles it, with its dilemma and motif."""
    ideas = [idea for technique in techniques for idea in IDEAS[technique]]
    if not (dilemma := pose(rules, position, "", ideas)) or is_needless(position, dilemma.win[0]):
        return
    win = crux(rules, replay(rules, position, map(str, dilemma.win)))
    moves = kind_of(position, win.moves[0]), *sorted(kind_of(position, move) for move in dilemma.wrong)
    for technique in (each for each in techniques if EASIEST[each].step <= dilemma.level.step):
        words = idea_of(IDEAS[technique], rules, win, dilemma.wrong)
        if words and (words.name != "pencil.leave_low" or low_card_blocks(rules, position, dilemma.wrong)):
            yield technique, dilemma, (words.name, *moves)


def is_full(dilemma) -> bool:
    return dilemma.level.step < Level.MEDIUM.step or len(dilemma.wrong) > 1


def bred() -> dict[tuple, list]:
    """For each house, technique and level, the positions found, with their dilemmas and motifs."""
    luck, stream = Random(0), Stream("endings/solitaire")
    parents, found, seen = defaultdict(dict), defaultdict(list), set()

    def consider(house: str, position: Position) -> None:
        key = house, frozenset(position.columns), position.waste, position.stock
        if key not in seen and is_promising(ENGINES[house], position):
            for technique, dilemma, motif in judged(ENGINES[house], position, SOUGHT[house]):
                parents[house, technique, dilemma.level][motif] = position
                found[house, technique, dilemma.level] += [(position, dilemma, motif)] * is_full(dilemma)
        seen.add(key)

    founders = [endgame(recipe, stream, None) for recipe in range(len(RECIPES)) for _ in range(10)]
    for start in product(ENGINES, [*founders, *(endgame(STORED, stream, cards) for cards in FOUNDERS)]):
        consider(*start)
    for _ in range(CHILDREN):
        (kind,) = luck.choices(
            list(parents), [1 if house else FERTILITY[level] for house, _, level in parents]
        )
        # Of two motifs, one with three choices or more comes first.
        position = parents[kind][
            max(luck.choices(list(parents[kind]), k=2), key=lambda motif: len(motif) > 3)
        ]
        for _ in range(luck.randint(1, 3)):
            position = child(position, luck)
        consider(kind[0], position)
    for cards in RARE:
        consider("ones", endgame(STORED, Stream("endings/rare"), cards))
    return found


def placings(position: Position) -> set:
    """What lies on what, leaving out the Kings' stacks that every ending with low cards has."""
    lowest = min(position.up)
    pairs = (pair for hidden, shown in position.columns for pair in pairwise((None, *hidden, *shown)))
    return {(under, card) for under, card in pairs if card.rank <= lowest + 6} | {
        *position.waste,
        *position.stock,
    }


@cache
def level_of(cards: str, technique: str, house: int) -> Level | None:
    """In fresh suits and columns, as a code would deal it."""
    rules, position = HOUSES[house], endgame(STORED, Stream("endings/suits", house), cards)
    if rules["take-back"] or not PUZZLE.technique_named(technique).applies(rules):
        return None
    found = judged(PUZZLE.engine(rules), position, [technique])
    # Drawing one, a split seldom has two wrong choices.
    is_scarce = technique == "split-a-stack" and rules["draw"] == 1
    return next((dilemma.level for _, dilemma, _ in found if is_full(dilemma) or is_scarce), None)


def unlike(house: str, technique: str, level: Level, found: list) -> list[Find]:
    """From the smallest up, leaving out any that is like an earlier one."""
    # At medium, most finds have the obvious answer, so there are few to choose from.
    finds, kept, shared = [], [], SHARED_IF_FEW if len(found) <= FEW or level is Level.MEDIUM else MOST_SHARED
    for position, dilemma, motif in sorted(found, key=lambda each: -sum(each[0].up)):
        own, cards = placings(position), written(position)
        is_new = all(len(own & other) <= shared * len(own) for other in kept)
        if is_new and level_of(cards, technique, HOUSES.index(USUAL[house])) is level:
            kept.append(own)
            looks = [measures(ENGINES[house], position, move) for move in (dilemma.win[0], *dilemma.wrong)]
            best, *others = (look["the obvious move"] for look in looks)
            finds.append(
                Find(technique, level, cards, motif, best > max(others), chances(looks[0], looks), house)
            )
    return finds


def evenly(pool: list[Find]) -> Iterator[Find]:
    """Each next ending most holds back the best rules of thumb, or is of a scarce technique."""
    table, solved = np.array([[*find.chances.values()] for find in pool]), 0
    techniques, cards = (np.array([getattr(find, part) for find in pool]) for part in ("technique", "cards"))
    crowding = np.zeros(len(pool))
    for count in range(1, min(KEPT, len(set(cards))) + 1):
        best = np.argmin(count * np.log(np.exp(STEEPNESS * (solved + table) / count).sum(-1)) + crowding)
        solved = solved + table[best]
        crowding[techniques == techniques[best]] += CROWDING
        crowding[cards == cards[best]] = np.inf
        yield pool[best]


@cache
def chosen() -> list[Find]:
    found, finds = bred(), []
    for house, level in product(SOUGHT, Level):
        kinds = [(house, technique, level) for technique in SOUGHT[house]]
        finds += evenly([find for kind in kinds for find in unlike(*kind, found[kind])])
    return balanced(finds)


@cache
def counted(house: int) -> Counter:
    return Counter((find.technique, level_of(find.cards, find.technique, house)) for find in chosen())


def grades(find: Find) -> Iterator[Level | None]:
    """A house rule may change its level. A technique is offered only at levels where it can fill a lesson."""
    for house in range(len(HOUSES)):
        level = level_of(find.cards, find.technique, house)
        yield level if counted(house)[find.technique, level] >= EXERCISES else None
