"""The pictures on Solitaire's rule sheet and rule card, each cut from a whole position."""

from dataclasses import replace

from cardprint.core.cards import KING, PACK, Card, Cards, Suit, read_cards
from cardprint.core.chance import Stream
from cardprint.games.solitaire import diagram
from cardprint.games.solitaire.diagram import (
    FIRST_SUIT_COLUMN,
    LABEL_HEIGHT,
    LABEL_SIZE,
    PITCH,
    WIDTH,
    layout,
)
from cardprint.games.solitaire.examples import written_position
from cardprint.games.solitaire.rules import (
    COLUMNS,
    Build,
    Column,
    Draw,
    Move,
    PlayUp,
    Position,
    Recycle,
    SolitaireRules,
)
from cardprint.games.solitaire.sight import play_of
from cardprint.kinds.piles import EMPTY, FACE_DOWN, Pile, abreast
from cardprint.kinds.rule_sheet import (
    CardStep,
    Illustration,
    Illustrations,
    RuleCard,
    allowed,
    practice,
    refused,
)
from cardprint.kinds.table.pictures import spread
from cardprint.kinds.tableau import column_height, column_marks, column_words, deal_columns
from cardprint.page.diagram import (
    CARD_HEIGHT,
    TOP_STRIP,
    Arrow,
    Diagram,
    Face,
    FaceDown,
    FaceUp,
    Label,
    Mark,
    Showing,
    Trace,
)
from cardprint.page.document import Heading, Paragraph, Voice, figure
from cardprint.page.text import Align, Phrase, Text, phrase, plain

GAP, CLEARANCE = 0.6, 0.08
# Seven full faces fit across A4 in large print only if their columns lie this much closer.
CLOSER = 0.964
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
    aid = Heading(say("rules.aid_title")), stack, Paragraph(say("rules.aid"))
    return Illustrations(
        setup=_layout(_dealt(), say),
        turn=_turn(rules, say),
        examples=_examples(rules, say),
        aid=aid,
        practice=practice(rules, start, PRACTICE_WIN.split(), _layout(start, say), question, step_words),
    )


def _dealt() -> Position:
    columns, stock = deal_columns(Stream("solitaire/lesson").shuffled(PACK), COLUMNS)
    return Position(columns, stock=stock)


def step_words(position: Position, move: Move) -> Phrase:
    if not (play := play_of(position, move)):
        return phrase("rules.step_turn")
    if play.up:
        return phrase("rules.step_up", card=play.card)
    return phrase("rules.step_build", card=play.card, stack=play.stack, onto=play.onto)


def _layout(position: Position, say: Voice) -> Diagram:
    """The whole table with full faces, like every other picture on the sheet."""
    wide = layout(position, say).with_face(Face.FULL)
    marks = (replace(mark, x=mark.x * CLOSER) for mark in wide.marks if not isinstance(mark, Arrow | Trace))
    return replace(wide, width=(wide.width - 1) * CLOSER + 1, marks=tuple(marks))


def _turn(rules: SolitaireRules, say: Voice, face: Face = Face.FULL) -> Illustration:
    """Two columns before a move, and after it."""
    turn = _shown(rules, say, written_position("7D/TH 9S", "JC"), "TH>2", "turn")
    source, target = map(_column, rules.apply(turn.position, turn.move).columns[:2])
    width = turn.picture.width
    x, size = width + 1.5 * GAP, LABEL_SIZE if face is Face.FULL else LABEL_HEIGHT / 1.2
    marks = (
        Label(0, 0, say("rules.before_label"), width, size),
        *turn.picture.marks_at(0, LABEL_HEIGHT),
        Label(x, 0, say("rules.after_label"), width, size),
        *source.marks_at(x, LABEL_HEIGHT),
        *target.marks_at(x + 1 + GAP, LABEL_HEIGHT),
    )
    words = phrase("figure.before_and_after", move=turn.picture.words, left=source.words, right=target.words)
    return replace(
        turn, picture=Diagram(x + width, target.height + LABEL_HEIGHT, marks, words).with_face(face)
    )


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
    assert isinstance(move, Build | PlayUp)
    card = move.card
    if isinstance(move, Build):
        onto = position.columns[move.column].shown[-1:]
        target = _column(position.columns[move.column])
    else:
        onto = (Card(position.up[card.suit], card.suit),)
        target = _column(Column(shown=onto))
    if card in position.waste:
        picture = _arched(spread(position.waste), target, card, say("deal.waste"), not caption)
    else:
        index = position.column_of(card)
        source = Column(shown=(card,)) if index is None else position.columns[index]
        picture = _across(_column(source, (card,)), target, card, not caption)
        if index is None or isinstance(move, PlayUp):
            picture = _labelled(picture, index is None, say("rules.pile_label"))
    facts = {"card": card, "onto": onto[0] if onto else None, "waste": position.waste}
    if not caption:
        return refused(rules, position, move, picture, **facts)
    return allowed(rules, position, move, picture, Phrase(f"rules.{caption}", facts))


def _column(column: Column, marked: Cards = ()) -> Diagram:
    marks = tuple(column_marks(column, 0, 0, marked, Face.FULL))
    return Diagram(1, column_height(column, Face.FULL), marks, column_words(column, marked))


def _across(source: Diagram, target: Diagram, card: Card, refused: bool) -> Diagram:
    """The arrow leaves from the part of the card that is in sight."""
    moved = next(mark for mark in source.marks if isinstance(mark, FaceUp) and mark.card == card)
    y = moved.y + (CARD_HEIGHT if moved.showing is Showing.ALL else TOP_STRIP[Face.FULL]) / 2
    arrow = Arrow(((1 + CLEARANCE, y), (1 + GAP - CLEARANCE, y)), refused)
    marks = (*source.marks, *target.marks_at(1 + GAP, 0), arrow)
    words = phrase("figure.across", left=source.words, right=target.words, card=card, refused=refused)
    return Diagram(2 + GAP, max(source.height, target.height), marks, words)


def _arched(waste: Diagram, target: Diagram, card: Card, name: Text, refused: bool) -> Diagram:
    """The arrow passes over the waste's top card, from the card beneath it."""
    x, top = waste.width + 0.22, LABEL_HEIGHT
    arrow = Arrow(((0.18, top), (0.18, 0.02), (x + 0.5, 0.02), (x + 0.5, top - CLEARANCE)), refused)
    label = Label(0, top + CARD_HEIGHT + 0.05, name, waste.width, LABEL_SIZE)
    marks = (*waste.marks_at(0, top), *target.marks_at(x, top), arrow, label)
    words = phrase("figure.from_waste", waste=waste.words, column=target.words, card=card, refused=refused)
    return Diagram(x + 1, top + CARD_HEIGHT + LABEL_HEIGHT, marks, words)


def _labelled(picture: Diagram, on_left: bool, name: Text) -> Diagram:
    """The label is wider than its card, so the picture gains a margin on both sides."""
    x, margin = 0 if on_left else 1 + GAP, 0.19
    label = Label(x, picture.height + 0.05, name, 1 + 2 * margin, LABEL_SIZE)
    marks = (*picture.marks_at(margin, 0), label)
    words = phrase("figure.labelled", move=picture.words, on_left=on_left, name=phrase("rules.pile_label"))
    return Diagram(picture.width + 2 * margin, picture.height + LABEL_HEIGHT, marks, words)


def rule_card(rules: SolitaireRules, say: Voice) -> RuleCard:
    def up(name: str, notation: str, hearts: int) -> CardStep:
        position, move = written_position(notation, up=(0, 0, hearts, 0)), rules.read_move(f"{notation}>F")
        pile = Pile(_column(Column(shown=position.up_tops)), phrase("rules.pile_label"), True)
        source = Pile(_column(position.columns[0], position.columns[0].shown))
        shown = allowed(rules, position, move, abreast(say, source, pile), phrase(f"card.{name}"))
        return CardStep(name, shown, weight=0.8 + 0.2 * hearts)

    start = _dealt()
    front = (
        [
            CardStep("deal", _first_rows(start), card_width=26),
            CardStep("table", _named(start, say), weight=1.25, beside=0.63, card_width=24),
        ],
        [
            up("ace", "AH", 0),
            up("build_up", "2H", 1),
            CardStep("build_down", _shown(rules, say, written_position("6H", "7S"), "6H>2", "turn")),
        ],
    )
    king = _shown(rules, say, written_position("9H/KD"), "KD>2", "king")
    kings = spread([Card(KING, suit) for suit in Suit], pitch=1.08).with_face(Face.BANNER)
    stack = _turn(rules, say, Face.BANNER)
    back = (
        [
            CardStep("stack", stack, weight=1.75, beside=0.56, card_width=34),
            CardStep("empty", king, beside=0.6),
        ],
        [*_stock_steps(rules, say), CardStep("win", kings, weight=0.92, card_width=26)],
    )
    return RuleCard(front, back)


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
    start, stock, waste = _dealt(), phrase("deal.stock"), phrase("deal.waste")
    turned = rules.apply(start, Draw()).waste
    picture = abreast(say, Pile(FACE_DOWN, stock), Pile(spread(turned), waste, True))
    turn = CardStep(
        "turn", allowed(rules, start, Draw(), picture, phrase("card.turn")), weight=1.85, beside=0.57
    )
    used = replace(start, stock=(), waste=start.stock)
    top = Pile(_column(Column(shown=used.waste[-1:])), waste)
    if not rules.has_pass_left(used):
        picture = abreast(say, Pile(EMPTY, stock), top)
        return [turn, CardStep("again", refused(rules, used, Recycle(), picture))]
    picture = abreast(say, top, Pile(FACE_DOWN, stock, True))
    return [turn, CardStep("again", allowed(rules, used, Recycle(), picture, phrase("card.again")))]
