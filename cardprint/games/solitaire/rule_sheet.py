"""The pictures of Solitaire's rules and techniques, each cut from a whole position written by hand."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cardprint.core.cards import KING, PACK, Card, Suit, read_card, read_cards
from cardprint.core.chance import Stream
from cardprint.games.solitaire import diagram
from cardprint.games.solitaire.diagram import FIRST_SUIT_COLUMN, LABEL_SIZE, PITCH, WIDTH, layout
from cardprint.games.solitaire.rules import COLUMNS, Build, Draw, Move, Position, Recycle, SolitaireRules
from cardprint.games.solitaire.sight import play_of
from cardprint.kinds.piles import Link, Pile, abreast, arched, backs, column_words, lone, stack_moved, stacked
from cardprint.kinds.rule_sheet import (
    CardStep,
    Illustration,
    Illustrations,
    Practice,
    RuleCard,
    allowed,
    judged,
)
from cardprint.kinds.table.pictures import spread
from cardprint.kinds.tableau import Column, deal_columns
from cardprint.page.diagram import Diagram, Face, FaceDown, FaceUp, Label, Mark, listed
from cardprint.page.document import Heading, Paragraph, Voice, figure
from cardprint.page.text import Align, Phrase, phrase, plain

# The least size of a label among cards with banner faces.
NAME_SIZE, NAME_HEIGHT = 0.46, 0.6
FULL_STACK = "KS QH JC TD 9S 8H 7C 6D 5S 4H 3C 2D AS"
# One card in the stock and one whole stack to move: the same ten moves win under every house rule.
PRACTICE = ("TH/QH JS", "KH QS JH")
PRACTICE_UP = (13, 13, 9, 10)
PRACTICE_WIN = "draw KS>3 QH>3 TH>F JH>F JS>F QS>F QH>F KH>F KS>F"


def illustrations(rules: SolitaireRules, say: Voice) -> Illustrations:
    start = written_position(*PRACTICE, up=PRACTICE_UP)
    question = phrase("rules.practice", hidden=start.columns[0].hidden[0], stock=start.stock[0])
    stack = figure(say, spread(read_cards(FULL_STACK)), 42)
    return Illustrations(
        setup=layout(_dealt(), say),
        turn=_turn(rules, say),
        examples=_examples(rules, say),
        aid=(Heading(say("rules.aid_title")), stack, Paragraph(say("rules.aid"))),
        practice=Practice(start, PRACTICE_WIN.split(), layout(start, say), question, _step_words),
    )


def _dealt() -> Position:
    columns, stock = deal_columns(Stream("solitaire/lesson").shuffled(PACK), COLUMNS)
    return Position(columns, stock=stock)


def _step_words(position: Position, move: Move) -> Phrase:
    if not (play := play_of(position, move)):
        return phrase("rules.step_turn")
    if play.up:
        return phrase("rules.step_up", card=play.card)
    return phrase("rules.step_build", card=play.card, stack=play.stack, onto=play.onto)


def _turn(rules: SolitaireRules, say: Voice, face: Face = Face.FULL) -> Illustration:
    turn = _shown(rules, say, written_position("7D/TH 9S", "JC"), "TH>2", "turn")
    source, target = turn.position.columns[:2]
    picture = stack_moved(source, target, say("rules.before_label"), say("rules.after_label"), face)
    return replace(turn, picture=picture)


def _examples(rules: SolitaireRules, say: Voice) -> tuple[Illustration, ...]:
    hearts_up = (0, 0, 3, 0)
    cases = (
        (written_position("4H", up=hearts_up), "4H>F", "goes_up"),
        (written_position("5H", up=hearts_up), "5H>F", ""),
        (written_position("", "4S", up=hearts_up), "3H>2", "comes_down" if rules.take_back else ""),
        (written_position("", "9C", waste="8D 4S"), "8D>2", ""),
        (written_position("6H", "7D"), "6H>2", ""),
        (written_position("8S 7H", "8C"), "7H>2", "splits" if rules.split_stacks else ""),
        (written_position("9H/KD QC"), "KD>2", "king"),
        (written_position("5C/QS"), "QS>2", ""),
    )
    return tuple(_shown(rules, say, *case) for case in cases)


def _shown(
    rules: SolitaireRules, say: Voice, position: Position, notation: str, caption: str
) -> Illustration:
    """A card's pile, and an arrow to where it would go. With no caption, the move is refused."""
    move = rules.read_move(notation)
    card, suit_pile = read_card(notation.partition(">")[0]), say("rules.pile_label")
    if isinstance(move, Build):
        column = position.columns[move.column]
        onto, target = column.shown[-1] if column.shown else None, Pile(stacked(column))
    else:
        onto = next((top for top in position.up_tops if top.suit == card.suit), None)
        target = Pile(lone(onto), suit_pile)
    if card in position.waste:
        waste = spread(position.waste)
        both = abreast(Pile(waste, say("deal.waste")), target)
        facts = {"waste": waste.words, "column": target.picture.words, "card": card, "refused": not caption}
        picture = arched(both, 0.28, both.width - 0.6, -0.08, not caption, Phrase("figure.from_waste", facts))
    elif (index := position.column_of(card)) is None:
        picture = abreast(Pile(lone(card, (card,)), suit_pile), Link(not caption), target)
    else:
        source = stacked(position.columns[index], (card,))
        # The arrow leaves from the part of the card that is in sight.
        top = next(mark.y for mark in source.marks if isinstance(mark, FaceUp) and mark.marked)
        level = top + (0.7 if card == position.columns[index].shown[-1] else 0.28)
        picture = abreast(Pile(source), Link(not caption, level), target)
    return judged(rules, position, move, picture, caption, card=card, onto=onto, waste=position.waste)


def rule_card(rules: SolitaireRules, say: Voice) -> RuleCard:
    start, shown = _dealt(), partial(_shown, rules, say)
    front = (
        [
            CardStep("deal", _first_rows(start), card_width=26),
            CardStep("table", _named(start, say), weight=1.25, beside=0.63, card_width=24),
        ],
        [
            CardStep("ace", shown(written_position("AH"), "AH>F", "goes_up"), weight=0.8),
            CardStep("build_up", shown(written_position("2H", up=(0, 0, 1, 0)), "2H>F", "goes_up")),
            CardStep("build_down", shown(written_position("6H", "7S"), "6H>2", "turn")),
        ],
    )
    king = shown(written_position("9H/KD"), "KD>2", "king")
    kings = spread([Card(KING, suit) for suit in Suit], pitch=1.08).with_face(Face.BANNER)
    stack = _turn(rules, say, Face.BANNER)
    back = (
        [
            CardStep("stack", stack, weight=1.75, beside=0.56, card_width=32),
            CardStep("empty", king, beside=0.6),
        ],
        [*_stock_steps(rules, say), CardStep("win", kings, weight=0.92, card_width=26)],
    )
    return front, back


def _first_rows(start: Position, rows: int = 3) -> Diagram:
    """The deal part of the way through, with how many cards each row has."""
    marks: list[Mark] = []
    for row, column in enumerate(start.columns[:rows]):
        y = row * NAME_HEIGHT
        marks.append(FaceUp(row * PITCH, y, column.shown[0], Face.BANNER, height=1.1))
        marks += (FaceDown(place * PITCH, y, 1.1) for place in range(row + 1, COLUMNS))
        marks.append(Label(WIDTH, y, plain(COLUMNS - row, bold=True), 0.7, NAME_SIZE))
    words = phrase("figure.first_rows", cards=[column.shown[0] for column in start.columns[:rows]])
    return Diagram(WIDTH + 0.7, (rows - 1) * NAME_HEIGHT + 1.1, tuple(marks), words)


def _named(start: Position, say: Voice) -> Diagram:
    """The whole table, small. Its names are wider than its cards."""
    table, suits_left, margin = diagram.picture(start), FIRST_SUIT_COLUMN * PITCH, 0.1
    names = (
        Label(0, 0, say("deal.stock"), 1.2, NAME_SIZE, Align.LEFT),
        Label(PITCH + 0.16, 0, say("deal.waste"), 2, NAME_SIZE, Align.LEFT),
        Label(suits_left + margin, 0, say("card.piles_label"), WIDTH - suits_left, NAME_SIZE),
        Label(margin, table.height, say("card.columns_label"), suits_left, NAME_SIZE, Align.LEFT),
    )
    marks = (*names, *table.marks_at(margin, NAME_HEIGHT))
    return Diagram(WIDTH + margin, table.height + NAME_HEIGHT, marks, table.words)


def _stock_steps(rules: SolitaireRules, say: Voice) -> list[CardStep]:
    """The first turn of the stock, and what follows its last."""
    start, stock, waste = _dealt(), say("deal.stock"), say("deal.waste")
    first = abreast(Pile(backs(), stock), Link(), Pile(spread(rules.apply(start, Draw()).waste), waste))
    used = replace(start, stock=(), waste=start.stock)
    top = Pile(lone(used.waste[-1]), waste)
    if rules.has_pass_left(used):
        again = allowed(rules, used, Recycle(), abreast(top, Link(), Pile(backs(), stock)))
    else:
        again = judged(rules, used, Recycle(), abreast(Pile(lone(None), stock), top), "")
    turn = CardStep("turn", allowed(rules, start, Draw(), first), weight=1.85, beside=0.575)
    return [turn, CardStep("again", again)]


class Example(NamedTuple):
    """A move in a `written_position`. The caption is given the `named` cards, and the first is marked."""

    columns: tuple[str, ...]
    move: str
    named: str
    waste: str = ""
    up: tuple[int, ...] = (0, 0, 0, 0)
    unpictured: tuple[str, ...] = ()
    stock: str = ""  # its next cards, which are shown spread, as the waste then is

    def illustration(self, rules: SolitaireRules, say: Voice, caption: str) -> Illustration:
        position = written_position(*self.columns, *self.unpictured, up=self.up, waste=self.waste)
        named, coming = read_cards(self.named), read_cards(self.stock)
        position = replace(position, stock=tuple(dict.fromkeys(coming + position.stock)))
        waste = position.waste if coming else position.waste[-1:]
        marked, columns = named[:1], position.columns[: len(self.columns)]
        piles = [
            *([(Column(shown=waste), say("deal.waste"))] if waste else []),
            *([(Column(shown=coming), say("techniques.next_turn"))] if coming else []),
            *((column, ()) for column in columns),
            *((Column(shown=(card,)), say("techniques.suit_pile")) for card in position.up_tops),
        ]
        words = phrase(
            "figure.excerpt",
            waste=listed(position.waste[-1:], marked),
            coming=listed(coming, marked),
            up=listed(position.up_tops, marked),
            columns=[column_words(column, marked) for column in columns],
        )
        shown = (Pile(stacked(pile, marked), name) for pile, name in piles)
        picture = abreast(*shown, gap=0.45, size=LABEL_SIZE, words=words)
        return allowed(rules, position, rules.read_move(self.move), picture, phrase(caption, cards=named))


def written_position(*written: str, up: tuple[int, ...] = (0, 0, 0, 0), waste: str = "") -> Position:
    """The first columns as written, with any hidden cards before a slash. All other cards are the stock."""
    parts = (column.rpartition("/") for column in written)
    columns = [Column(read_cards(hidden), read_cards(shown)) for hidden, _, shown in parts]
    columns += [Column()] * (COLUMNS - len(columns))
    position = Position(tuple(columns), up, waste=read_cards(waste))
    placed = {*position.waste, *(card for column in columns for card in column.hidden + column.shown)}
    stock = (card for card in PACK if card not in placed and card.rank > up[card.suit])
    return replace(position, stock=tuple(stock))
