"""What a puzzle's code means: each technique's motifs, what is asked of an endgame, and how hard that is.

Frozen, with all that it calls on, since a code gives the same position and choices for good. To change a
technique's puzzles, add recipes with new numbers.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardprint.core.cards import KING, Card, Cards
from cardprint.core.chance import Stream
from cardprint.core.levels import Level
from cardprint.core.rules import Line, replay
from cardprint.games.solitaire import sight
from cardprint.games.solitaire.puzzles.failures import failures, short_win, useful_moves
from cardprint.games.solitaire.puzzles.openings import Composer, Motif, way_to
from cardprint.games.solitaire.rules import Move, Position, SolitaireRules
from cardprint.games.solitaire.sight import Play, drill_wins, play_of
from cardprint.kinds.patience.puzzle import Dilemma
from cardprint.kinds.tableau import fits_on
from cardprint.page.text import Phrase, phrase

MOST_WRONG = 3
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

# How many cards are put out of their way, in each of a technique's three recipes.
STRAYS = (1, 3, 5)

# The puzzles' own idea of a low card, since the technique's may be retuned.
HIGHEST_LOW_RANK = 5


class Solution(NamedTuple):
    """A puzzle's moves. A turn of the stock is None as the `answer`, and is left out of the others."""

    position: Position
    answer: Play | None
    later: Sequence[Play]
    wrong: Sequence[Play]

    def lands_on(self, card: Card) -> Play | None:
        return next((play for play in self.later if play.onto == card), None)


def _turn_up(solution: Solution) -> Phrase | None:
    play = solution.answer
    if not play or any(other.hidden >= play.hidden for other in solution.wrong):
        return None
    if play.up and not any(other.onto == play.card for other in solution.wrong):
        return None
    if play.onto and sum(fits_on(play.card, end) for end in sight.ends(solution.position)) > 1:
        return None
    return phrase("pencil.turn_up", card=play.card, hidden=sight.depth(play.hidden), onto=play.onto)


def _make_place(solution: Solution) -> Phrase | None:
    play = solution.answer
    heir = play and solution.lands_on(play.card)
    if not (play and heir and heir.card in sight.buried(solution.position)):
        return None
    return phrase(
        "pencil.make_place",
        card=heir.card,
        hidden=sight.depth(heir.hidden),
        wanted=sight.place_for(heir.card),
        place=play.card,
    )


def _play_safe(solution: Solution) -> Phrase | None:
    needed = [
        (play.card, heir.card)
        for play in solution.wrong
        if play.up and (heir := solution.lands_on(play.card))
    ]
    if not (solution.answer and needed) or sight.lodgers(solution.position, solution.answer.card):
        return None
    return phrase("pencil.play_safe", card=solution.answer.card, needed=needed)


def _leave_low(solution: Solution) -> Phrase | None:
    for play in solution.wrong:
        if (
            play.is_laid
            and play.card.rank <= HIGHEST_LOW_RANK
            and not sight.heir(solution.position, play.card)
        ):
            return phrase("pencil.leave_low", card=play.card, onto=play.onto)
    return None


def _make_room(solution: Solution) -> Phrase | None:
    play, buried = solution.answer, sight.buried(solution.position)
    if play and play.empties and not sight.has_room(solution.position):
        king = next((later for later in solution.later if not later.up and not later.onto), None)
        if king and king.card in buried:
            return phrase("pencil.make_room", card=play.card, king=king.card, hidden=sight.depth(king.hidden))
    elif play and play.card.rank == KING and any(other.card.rank == KING for other in solution.wrong):
        queen = solution.lands_on(play.card)
        if queen and queen.card in buried:
            return phrase(
                "pencil.right_king", king=play.card, queen=queen.card, hidden=sight.depth(queen.hidden)
            )
    return None


def _split(solution: Solution) -> Phrase | None:
    play = solution.answer
    if not play or play.bared not in sight.next_up(solution.position):
        return None
    if not any(later.up and later.card == play.bared for later in solution.later[:2]):
        return None
    return phrase("pencil.split", card=play.bared, cover=play.card, twin=play.onto)


def _bridge(solution: Solution) -> Phrase | None:
    play = solution.answer
    link = play and solution.lands_on(play.card)
    heir = link and link.from_waste and solution.lands_on(link.card)
    if not (play and link and heir and heir.card in sight.buried(solution.position)):
        return None
    return phrase(
        "pencil.bridge", card=heir.card, hidden=sight.depth(heir.hidden), link=link.card, first=play.card
    )


class Family(NamedTuple):
    """One technique's puzzles. `suggests` picks the moves worth solving for, and `words` has the last say:
    the technique's sentence in this puzzle's cards, if that is what finds the answer."""

    recipes: tuple[int, int, int]
    motifs: Sequence[Motif]
    suggests: Callable[[Play | None], object]
    words: Callable[[Solution], Phrase | None]


TABLE = {
    "turn-up-first": Family(
        (0, 1, 2), ONE_CHANCE, lambda play: play and play.hidden and (play.up or play.onto), _turn_up
    ),
    "make-a-place": Family((3, 4, 5), MISSING_PLACE, lambda play: play and play.is_laid, _make_place),
    "play-up-when-safe": Family(
        (6, 7, 8), NEEDED_BELOW, lambda play: play and play.up and play.hidden, _play_safe
    ),
    "leave-low-cards": Family((9, 10, 11), LOW_BLOCKER, lambda play: play is None, _leave_low),
    "room-for-a-king": Family(
        (12, 13, 14),
        LAST_COLUMN,
        lambda play: play and not play.up and (play.empties or play.card.rank == KING),
        _make_room,
    ),
    "split-a-stack": Family((15, 16, 17), INSIDE_A_STACK, lambda play: play and play.splits, _split),
    "build-a-bridge": Family((18, 19, 20), TWO_LINKS, lambda play: play and play.is_laid, _bridge),
    "plan-the-pass": Family((18, 19, 20), TWO_LINKS, lambda play: play and play.is_laid, _bridge),
}
# The recipes of which a fair share of endgames are puzzles of each level. No code depends on these two.
RECIPES_AT = {
    Level.GENTLE: (0, 3, 6),
    Level.EASY: (1, 3, 6, 9, 15, 0, 4),
    Level.MEDIUM: (1, 3, 6, 9, 12, 16, 4),
    Level.HARD: (2, 4, 7, 10, 13, 17, 19, 3),
    Level.EXPERT: (5, 11, 14, 19, 18),
}
# Turned singly, the stock takes more moves, and these come out too long.
ONLY_IN_THREES = {(Level.EASY, 9), (Level.HARD, 10), (Level.EXPERT, 11)}


def opening(recipe: int, number: int, draw: int) -> tuple[Cards, list[Move]]:
    stream = Stream(f"solitaire/puzzle/{recipe}", number)
    return way_to(endgame(recipe, stream), stream, draw)


def endgame(recipe: int, stream: Stream) -> Position:
    family = next(family for family in TABLE.values() if recipe in family.recipes)
    return Composer(stream.pick(family.motifs), stream).compose(STRAYS[family.recipes.index(recipe)])


def pose(rules: SolitaireRules, position: Position, technique: str) -> Dilemma[Move] | None:
    plays = {move: play_of(position, move) for move in useful_moves(rules, position)}
    # A beginner makes any move that the rule card suggests, and so splits no stack.
    tempting = [move for move, play in plays.items() if not (play and play.splits)]
    for answer in (move for move, play in plays.items() if TABLE[technique].suggests(play)):
        if not (rest := short_win(rules, rules.apply(position, answer))):
            continue
        win = crux(rules, replay(rules, position, map(str, (answer, *rest))))
        if len(win.moves) > EFFORT[Level.EXPERT]:
            continue
        spoilers = (move for move in tempting if _spoils(rules, win, move))
        wrong = [move for move in spoilers if failures(rules, position, move)][:MOST_WRONG]
        effort = len(win.moves) + EACH_FURTHER_CHOICE * (len(wrong) - 1)
        level = next((level for level, most in EFFORT.items() if effort <= most), None)
        if wrong and level and idea(technique, win, wrong):
            return Dilemma((answer, *rest), wrong, technique, level)
    return None


def crux(rules: SolitaireRules, win: Line[Position, Move]) -> Line[Position, Move]:
    """A win's first moves, until no card is hidden and the ending needs no thought."""
    later = enumerate(win.positions[1:], 1)
    end = next(at for at, position in later if not sight.buried(position) and drill_wins(rules, position))
    return Line(win.positions[: end + 1], win.moves[:end])


def idea(technique: str, win: Line[Position, Move], wrong: Sequence[Move]) -> Phrase | None:
    position, family = win.positions[0], TABLE[technique]
    answer, *later = map(play_of, win.positions, win.moves)
    mistakes = [play for move in wrong if (play := play_of(position, move))]
    solution = Solution(position, answer, [play for play in later if play], mistakes)
    return family.words(solution) if family.suggests(answer) else None


def _spoils(rules: SolitaireRules, win: Line[Position, Move], move: Move) -> bool:
    """Does a move stop the win's other moves from being made? Most don't, which saves a search."""
    others = list(win.moves)
    if move in others:
        others.remove(move)
    return not rules.allows(win.positions[0], (move, *others))
