"""Montana's endings for benchmarks/endings.py.

Cards on a narrow board are swapped at random, keeping the swaps that bring it nearer to a puzzle: one move
wins, and every other soon jams. The finds are sorted into kinds, and those are kept that leave the rules of
thumb in benchmarks/puzzles.py nearest to chance.
"""

from collections import defaultdict
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from numba import njit

from benchmarks.endings import Find, houses
from benchmarks.puzzles import chances as chances_of
from benchmarks.puzzles import montana as measures
from cardprint.core.cards import KING, Card, Suit
from cardprint.core.chance import Stream
from cardprint.core.levels import Level
from cardprint.games import game_named, puzzle_named
from cardprint.games.montana.puzzles.failures import POSITIONS_TO_LOSE
from cardprint.games.montana.puzzles.openings import widened
from cardprint.games.montana.puzzles.recipes import IDEAS, choices, pose
from cardprint.games.montana.rules import ROWS, MontanaRules, Position, without_aces

# A card is the number of its place in the won game.
SPACE = 31
WON, UNKNOWN = -1, -2
SWAPS, SLIP = 3000, 0.004
# Each board's width, and its columns that stay in order.
BOARDS = ((4, (0,)), (5, (0,)), (6, (0,)), (7, (0,)), (6, (0, 2)), (7, (0, 3)), (6, (2,)), (7, (3,)))
# Rare answers are climbed towards: one that leaves two spaces side by side, one that goes home as a trap
# does too, a 2, and one for which a 2 has to wait.
ANY, PAIR, HOMES, TWO, WAIT = range(5)
# Each climb's aim, board, rows in disorder and choices, and most cards astray, so many times over.
SEARCHES = (
    product([ANY], BOARDS, ((2, 2), (3, 2), (3, 3), (4, 3), (4, 4)), (5, 7, 9, 11), range(6)),
    product([PAIR], BOARDS[:3], ((3, 3), (4, 3)), (7, 9, 11), range(10)),
    product([HOMES], BOARDS[1:4], ((2, 2), (3, 2), (3, 3)), (5, 7), range(8)),
    product([TWO], BOARDS[6:], ((3, 3), (4, 3)), (7, 9), range(8)),
    product([WAIT], BOARDS[6:], ((2, 3), (3, 3)), (6, 8, 10), range(12)),
)
# Choices; the cards that can move after each wrong one, added up; and the most moves in the win.
LEVELS = {
    Level.GENTLE: ((2,), range(1, 4), 8),
    Level.EASY: ((2, 3), range(4, 7), 11),
    Level.MEDIUM: ((3, 4), range(7, 9), 13),
    Level.HARD: ((3, 4), range(9, 11), 14),
    Level.EXPERT: ((3, 4), range(11, 19), 16),
}
GENTLE, EASY, MEDIUM, HARD, EXPERT = Level
KINDS = [
    (technique, level)
    for level, techniques in {
        GENTLE: ("build-the-runs", "keep-a-space-alive"),
        EASY: ("build-the-runs", "keep-a-space-alive", "every-card-has-a-home"),
        MEDIUM: ("every-card-has-a-home", "choose-the-row", "make-room"),
        HARD: ("make-room", "watch-the-kings", "follow-a-space"),
        EXPERT: ("watch-the-kings", "follow-a-space", "make-room"),
    }.items()
    for technique in techniques
]
# Of each five endings, the hardest level at which the obvious move is right.
OBVIOUS_UP_TO = (EXPERT, None, EASY, None, EASY)
# The widest board that each ending of a kind may need.
WIDEST = [width for width in (4, 5, 5, 6, 7, 7, 7) for _ in OBVIOUS_UP_TO]
# How steeply the cost of a rule of thumb rises with its success.
IN_A_KIND, IN_A_LEVEL = 8, 20


@njit
def moves(deck, found):
    """Fills `found` with pairs of a place and a space, and counts them."""
    width, count = len(deck) // ROWS, 0
    for space in range(len(deck)):
        if deck[space] == SPACE:
            for place in range(len(deck)):
                card = deck[place]
                if card != SPACE and (
                    card % width == 0 if space % width == 0 else card % width and card == deck[space - 1] + 1
                ):
                    found[count, 0], found[count, 1] = place, space
                    count += 1
    return count


@njit
def fate(deck, won, still, reached, keys, found):
    """WON, UNKNOWN, or the number of cards that can ever move in this lost game."""
    reached[0], keys[0] = deck, 0
    size, movers = 1, 0
    for at in range(POSITIONS_TO_LOSE):
        if at == size:
            return UNKNOWN if movers & still else sum([movers >> card & 1 for card in range(len(deck))])
        for move in range(moves(reached[at], found)):
            place, space = found[move]
            card = reached[at, place]
            movers |= 1 << card
            key = keys[at] ^ SALT[card, place] ^ SALT[card, space]
            if key not in keys[:size]:
                if size == POSITIONS_TO_LOSE:
                    return UNKNOWN
                reached[size], keys[size] = reached[at], key
                reached[size, place], reached[size, space] = SPACE, card
                if np.array_equal(reached[size], won):
                    return WON
                size += 1
    return UNKNOWN


SALT = np.random.default_rng(0).integers(2**62, size=(SPACE, SPACE))


@njit
def climb(won, loose, still, wanted, most_astray, aim, seed):
    """Each puzzle on the way: its cards, its answer's place and space, and the cards that its traps move."""
    np.random.seed(seed)
    reached, keys = np.empty((POSITIONS_TO_LOSE, len(won)), np.int64), np.empty(POSITIONS_TO_LOSE, np.int64)
    offered, found = np.empty((16, 2), np.int64), np.empty((16, 2), np.int64)
    width, kept, best = len(won) // ROWS, won, 0
    for _ in range(SWAPS):
        deck = kept.copy()
        one, other = loose[np.random.randint(len(loose))], loose[np.random.randint(len(loose))]
        deck[one], deck[other] = deck[other], deck[one]
        if deck[one] == deck[other] or np.sum((deck != won) & (deck != SPACE)) > most_astray:
            continue
        count = wins = traps = work = sequels = own_sequels = answer = homely_traps = early_twos = 0
        for move in range(moves(deck, offered)):
            place, space = offered[move]
            if place % width or deck[place] % width:
                after = deck.copy()
                after[place], after[space] = SPACE, deck[place]
                end, onward = fate(after, won, still, reached, keys, found), moves(after, found)
                count += 1
                if end == WON:
                    wins, own_sequels, answer = wins + 1, onward, move
                elif 0 <= end <= 7:
                    traps, work, sequels = traps + 1, work + end, max(sequels, onward)
                    homely_traps += deck[place] == space
                    early_twos += deck[place] == space and space % width == 0
        is_puzzle = wins == 1 and traps + 1 == count == wanted
        score = min(count, wanted) + (wins > 0) * (3 + 2 * min(traps, wanted - 1))
        score += (wins > 0 and traps > 0 and sequels >= own_sequels) * (seed % 2)
        if wins:
            place, space = offered[answer]
            is_paired = deck[place - 1] == SPACE or ((place + 1) % width > 0 and deck[place + 1] == SPACE)
            score += 2 * (aim == PAIR and is_paired and deck[place - 1] % width != width - 2)
            score += 2 * (aim == HOMES and deck[place] == space) * (1 + (homely_traps > 0))
            score += 2 * (aim == TWO and space % width == 0)
            score += 3 * (aim == WAIT and early_twos > 0)
            if is_puzzle:
                yield deck, place, space, work
        if score >= best or np.random.random() < SLIP:
            kept, best = deck, score


def finds():
    """Endings, with their number of choices, their answer and the work that their traps take."""
    seen = set()
    for seed, (aim, (width, still), (rows, wanted), astray, _) in enumerate(chain(*SEARCHES)):
        won = np.array([SPACE if (place + 1) % width == 0 else place for place in range(ROWS * width)])
        loose = np.array([place for place in range(rows * width) if place % width not in still])
        fixed = sum(1 << place for place in range(ROWS * width) if place % width in still)
        if wanted == 2 and (astray > 5 or 0 not in still):
            continue
        for deck, place, space, work in climb(won, loose, fixed, wanted, astray, aim, seed):
            if (key := deck.tobytes()) not in seen:
                seen.add(key)
                yield deck.tolist(), still, wanted, place, space, work


class Ending(NamedTuple):
    is_obvious: bool
    cards: str

    @property
    def width(self):
        return len(self.cards.split()) // ROWS


class Candidate(NamedTuple):
    ending: Ending
    motif: tuple  # the ranks and columns of its moves
    chances: np.ndarray  # of each rule of thumb


def engine(top, **rules):
    return MontanaRules(game_named("montana").house_rules({"top": top, **rules}))


def candidates(found):
    """For each kind, the endings whose answer carries out its technique."""
    pools, engines = defaultdict(list), {width: engine(width) for width, _ in BOARDS}
    for deck, still, wanted, place, space, work in found:
        width = len(deck) // ROWS
        cards = (None if card == SPACE else Card(card % width + 2, Suit(card // width)) for card in deck)
        offered = choices(engines[width], position := Position(tuple(cards)))
        answer, *wrong = sorted(offered, key=lambda each: (each.origin, each.space) != (place, space))
        fitting = {
            (technique, level): [any(IDEAS[technique](each)) for each in wrong]
            for technique, level in KINDS
            if wanted in LEVELS[level][0]
            # A plain row for a 2 would give any other technique's answer away.
            if (technique == "choose-the-row" if 0 not in still else work in LEVELS[level][1])
            if any(IDEAS[technique](answer))
        }
        if not fitting:
            continue
        looks = [measures(engines[width], position, each.move) for each in (answer, *wrong)]
        table = np.array([list(look.values()) for look in looks], float)
        picked = np.hstack([table == table.max(0), table == table.min(0)])
        own, *others = (look["goes home, then next moves"] for look in looks)
        places = (written(deck, at) for at in range(len(deck)))
        ending = Ending(own > max(others), " ".join(["".join(map(str, still)), *places]))
        shape = [(width - each.card.rank, width - each.origin % width) for each in (answer, *wrong)]
        for kind, shared in fitting.items():
            if is_fair(*kind, ending, shared):
                motif = (shape[0], *sorted(shape[1:]), work)
                pools[kind].append(Candidate(ending, motif, picked[0] / picked.sum(0)))
    return pools


def is_fair(technique, level, ending, shared):
    """Whether few enough wrong choices fit the technique too. With none, it would be a rule of thumb."""
    if level is Level.GENTLE or (level is Level.EASY and ending.is_obvious):
        return not any(shared)
    # Of two cards that can go home, the one may have to wait for the other.
    return not all(shared) or (level is Level.EASY and technique != "keep-a-space-alive")


def written(deck, place):
    width, card = len(deck) // ROWS, deck[place]
    if card == SPACE:
        return "-" if (place + 1) % width else "."
    return "." if card == place else f"{'abcd'[card // width]}{card % width + 2}"


def is_posed(ending, kind):
    """On its own board and the usual one, whether 2s move or stay, and with a win that is short enough."""
    for top, move_twos in ((ending.width, False), (KING, True)):
        position = Position(without_aces(widened(ending.cards, Stream("check"), top)))
        dilemma = pose(engine(top, **{"move-twos": move_twos}), position, *kind)
        if not dilemma or len(dilemma.win) > LEVELS[dilemma.level][2]:
            return False
    return True


def guessed(cards, kind):
    """Each rule of thumb's chance on the usual board."""
    rules, position = engine(KING), Position(without_aces(widened(cards, Stream("check"), KING)))
    dilemma = pose(rules, position, *kind)
    looks = [measures(rules, position, move) for move in (dilemma.win[0], *dilemma.wrong)]
    return chances_of(looks[0], looks)


def chosen():
    """Each next ending is the one that most holds back the best rules, in its kind and in its level."""
    pools, kept, taken = candidates(finds()), defaultdict(list), set()
    for (turn, widest), kind in product(enumerate(WIDEST), KINDS):
        level, hardest = kind[1], OBVIOUS_UP_TO[turn % len(OBVIOUS_UP_TO)]
        is_obvious = hardest is not None and level.step <= hardest.step
        peers = [each for other in KINDS if other[1] is level for each in kept[other]]
        taken |= {(level, each.motif) for each in peers}
        pool = [
            each
            for each in pools[kind]
            if each.ending.is_obvious == is_obvious and each.ending.width <= widest
            if taken.isdisjoint([each.ending, (level, each.motif), (kind, each.ending)])
        ]
        chances = np.array([each.chances for each in pool])
        costs = sum(
            np.exp(steepness * (chances + sum(each.chances for each in group)) / (len(group) + 1)).sum(-1)
            for group, steepness in ((kept[kind], IN_A_KIND), (peers, IN_A_LEVEL))
            if pool
        )
        for best in (pool[index] for index in np.argsort(costs, kind="stable") if pool):
            if is_posed(best.ending, kind):
                kept[kind].append(best)
                taken.add(best.ending)
                break
            taken.add((kind, best.ending))
    return [
        Find(*kind, ending.cards, (kind[0], ending.cards), ending.is_obvious, guessed(ending.cards, kind))
        for kind, picked in kept.items()
        for ending, *_ in picked
    ]


def grades(find):
    width = Ending(find.is_obvious, find.cards).width
    return [find.level if width <= rules["top"] else None for rules in houses(puzzle_named("montana"))]
