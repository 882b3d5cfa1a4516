"""What a puzzle's code means: each technique's motifs, what is asked of an endgame, and how hard that is.

Frozen, with all that it calls on. The motifs written here serve only the recipes that compose a position.
"""

from collections.abc import Sequence
from itertools import product

from cardprint.core.chance import Stream
from cardprint.core.levels import Level
from cardprint.core.rules import Line, replay
from cardprint.games.solitaire import sight
from cardprint.games.solitaire.puzzles.failures import failures, short_win, useful_moves
from cardprint.games.solitaire.puzzles.ideas import Idea, idea_of
from cardprint.games.solitaire.puzzles.openings import Composer, Motif
from cardprint.games.solitaire.rules import Move, Position, SolitaireRules
from cardprint.games.solitaire.sight import drill_wins, play_of
from cardprint.kinds.patience.puzzle import Dilemma
from cardprint.kinds.puzzle import MOST_WRONG

# The most effort at each level: one for each move of the crux, and more for each further choice.
EFFORT = {Level.GENTLE: 4, Level.EASY: 6, Level.MEDIUM: 9, Level.HARD: 12, Level.EXPERT: 17}
EACH_FURTHER_CHOICE = 2

# The card that hides most can move, but another would take its place or shut it in.
ONE_CHANCE = (
    Motif((11, 8, 8, 10), ("9H 9D/TH", "JS"), "TD"),
    Motif((11, 8, 8, 10), ("9D 9H/TH", "JS", "JD/TD")),
    Motif((10, 8, 8, 9), ("JC 9H 9D/TH", "JS", "TS/TD")),
    Motif((11, 8, 8, 8), ("9H 9D/TH", "JS", "QC/TD")),
    Motif((12, 9, 9, 9), ("TH TD/JH", "QS"), "JD"),
    Motif((12, 11, 10, 8), ("QS 9S/JH",), "TS"),
    Motif((11, 10, 9, 7), ("8S JS/TH",), "9S"),
    Motif((8, 11, 10, 8), ("QS QC 9S 9C/JH", "KD/TC"), "TS"),
)
# J♠ has to come down from the waste for 10♥.
MISSING_PLACE = (
    Motif((11, 10, 8, 10), ("9H/TH", "QD"), "JS"),
    Motif((10, 11, 8, 10), ("JC QH 9H/TH", "QD"), "JS"),
    Motif((10, 8, 8, 10), ("QH 9H 9D/TH", "JD/JC TD", "QD"), "JS"),
    Motif((12, 11, 8, 10), ("QS QH 9H/TH", "QD"), "JS", "JH ? ?", drop=0),
    Motif((12, 11, 8, 10), ("QH QS 9H/TH", "QD"), "JS", "JH KC KD"),
)
# A black Jack could go up, but a red 10 is about to need it.
NEEDED_BELOW = (
    Motif((11, 8, 8, 10), ("9H TH/9D", "JS")),
    Motif((11, 9, 8, 10), ("9H TH/TD", "JS")),
    Motif((10, 8, 7, 10), ("9D 9H TD TH/8H", "JS", "JC")),
    Motif((11, 8, 7, 10), ("9D 9H TH/8H", "JS"), "TD"),
    Motif((10, 7, 7, 10), ("9H 9D TH TD/8H", "8D/JS", "JC")),
)
# 5♥ would shut in 6♠, which has to go up.
LOW_BLOCKER = (
    Motif((12, 13, 3, 4), ("4H 7H 6H/6S",), "5H", "KC KH 5S", drop=0),
    Motif((13, 12, 3, 4), ("7H 4H/6S", "7S 6H"), "5H", "KD KS 5S", drop=0),
    Motif((12, 12, 3, 4), ("4H 7H/6S", "7S 6H"), "5H", "KC KD 5S"),
    Motif((13, 13, 3, 4), ("6H 7H 4H/6S",), "5H", "KH KS 5S"),
)
# There is one column to be had, and a King needs it.
LAST_COLUMN = (
    Motif((13, 9, 8, 12), ("9H TD/QH", "KH/KD", "/TH", "/JH", "/JD", "/QD"), "KS", drop=0),
    Motif((12, 8, 9, 12), ("KC 9D TH/QH", "KH/KD", "/TD", "/JH", "/JD", "/QD"), "KS", drop=0),
    Motif((13, 8, 8, 11), ("QS 9H 9D/QH", "KH/KD", "/TH", "/TD", "JD/JH", "/QD"), "KS", drop=0),
    Motif((13, 8, 8, 10), ("KS QS 9H 9D/KH", "/TH", "KD/JS", "/JH", "/JD", "/QH", "/QD"), "TD", drop=0),
    Motif((13, 8, 8, 10), ("QS 9D 9H/KH", "/TH", "KD/JS", "/JH", "/JD", "KS/QH", "/QD"), "TD", drop=0),
)
# J♦ could go up, if 10♠ crossed to J♥.
INSIDE_A_STACK = (
    Motif((12, 10, 10, 8), ("QS 9S/JD TS", "/JH")),
    Motif((8, 10, 10, 8), ("QS QC 9C 9S/JD TS", "/JH"), "TC"),
    Motif((8, 10, 9, 8), ("QC 9S 9C/JD TS", "QS JH"), "TC"),
    Motif((12, 10, 10, 8), ("9S QS/JD TS", "KC/JH")),
)
# 9♥ needs 10♠ from the stock, which needs J♦ from the waste.
TWO_LINKS = (
    Motif((11, 10, 7, 9), ("JH 8H/9H", "QC"), "JD", "KC KD TS", drop=0),
    Motif((11, 10, 7, 9), ("QS JH JS 8H/9H", "QC"), "JD", "TH KD TS", drop=0),
    Motif((12, 11, 8, 10), ("KS QS QH 9H/TH", "/KC"), "QD", "JH KD JS", drop=0),
    Motif((11, 10, 7, 9), ("JH 8H/9H", "QC"), "TS JD"),
    Motif((11, 10, 7, 9), ("QS JH 8H/9H", "QC"), "? TS JD", drop=0),
    Motif((12, 11, 8, 10), ("QH 9H/TH", "/KC"), "JS QD"),
)

MOTIFS = {
    "turn-up-first": ONE_CHANCE,
    "make-a-place": MISSING_PLACE,
    "play-up-when-safe": NEEDED_BELOW,
    "leave-low-cards": LOW_BLOCKER,
    "room-for-a-king": LAST_COLUMN,
    "split-a-stack": INSIDE_A_STACK,
    "build-a-bridge": TWO_LINKS,
}
# Each recipe's technique, and how many cards it puts out of their way.
RECIPES = list(product(MOTIFS, (1, 3, 5)))


def endgame(recipe: int, stream: Stream, stored: str | None) -> Position:
    """A stored ending is a whole `Motif`, with semicolons between its parts and commas between columns."""
    if stored:
        up, columns, waste, stock = stored.split(";")
        motif = Motif(tuple(map(int, up.split())), tuple(columns.split(",")), waste, stock, drop=0)
        return Composer(motif, stream).compose(strays=0)
    technique, strays = RECIPES[recipe]
    return Composer(stream.pick(MOTIFS[technique]), stream).compose(strays)


def pose(
    rules: SolitaireRules, position: Position, technique: str, ideas: Sequence[Idea]
) -> Dilemma[Move] | None:
    plays = {move: play_of(position, move) for move in useful_moves(rules, position)}
    # A beginner makes any move that the rule card suggests, and so splits no stack.
    tempting = [move for move, play in plays.items() if not (play and play.splits)]
    for answer in (move for move, play in plays.items() if any(idea.suggests(play) for idea in ideas)):
        if not (rest := short_win(rules, rules.apply(position, answer))):
            continue
        win = crux(rules, replay(rules, position, map(str, (answer, *rest))))
        if len(win.moves) > EFFORT[Level.EXPERT]:
            continue
        spoilers = (move for move in tempting if _spoils(rules, win, move))
        wrong = [move for move in spoilers if failures(rules, position, move)][:MOST_WRONG]
        effort = len(win.moves) + EACH_FURTHER_CHOICE * (len(wrong) - 1)
        level = next((level for level, most in EFFORT.items() if effort <= most), None)
        if wrong and level and idea_of(ideas, rules, win, wrong):
            return Dilemma((answer, *rest), wrong, technique, level)
    return None


def crux(rules: SolitaireRules, win: Line[Position, Move]) -> Line[Position, Move]:
    """A win's first moves, until no card is hidden and the ending needs no thought."""
    later = enumerate(win.positions[1:], 1)
    end = next(at for at, position in later if not sight.buried(position) and drill_wins(rules, position))
    return Line(win.positions[: end + 1], win.moves[:end])


def _spoils(rules: SolitaireRules, win: Line[Position, Move], move: Move) -> bool:
    """Does a move stop the win's other moves from being made? Most don't, which saves a search."""
    others = list(win.moves)
    if move in others:
        others.remove(move)
    return not rules.allows(win.positions[0], (move, *others))
