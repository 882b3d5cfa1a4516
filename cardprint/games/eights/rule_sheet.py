"""The pictures and worked scores on the rule sheets and cards of both versions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from cardprint.core.cards import Card, Cards, Suit, read_card, read_cards
from cardprint.games.eights.diagram import held, staged
from cardprint.games.eights.rules import Action, Effect, EightsRules, Play, Position
from cardprint.games.eights.scorecard import EIGHT, card_points, hand_points
from cardprint.kinds.piles import Link, Pile, abreast, backs, lone, valued
from cardprint.kinds.rule_sheet import CardStep, Illustration, Illustrations, RuleCard, allowed, judged
from cardprint.kinds.table.pictures import seat_name, spread
from cardprint.page.diagram import CARD_HEIGHT, LEFT_STRIP, Arrow, Diagram, FaceDown, Label, Mark, Space
from cardprint.page.document import Block, Columns, Heading, Paragraph, Voice, figure
from cardprint.page.text import Text, phrase, plain

GAP = 0.5  # any wider, and three examples no longer fit across a sheet
SQUAT = 1.1  # the height of a back with a sign above it
CARD_WIDTH = 46  # in points
NO_STOCK = replace(lone(None), marks=(Space(0, 0, dead=True),))
OPENING_HAND = "JC 4D 9S KH 8H 5D 3S"
RIVALS = ("TC", "TD", "TH")
BLOCKED_HANDS = ("KH 3D", "AS 4D 6H", "2H", "QS 7D")


def illustrations(rules: EightsRules, say: Voice) -> Illustrations:
    shown = partial(_shown, rules, say)
    examples = (
        shown("KH 3S 9C", "9D", "9C", "same_rank"),
        shown("4H JH 8C", "KD", "8C>H", "wild"),
        shown("5H", "4D", "draw", "must_draw"),
        shown("3C 9S JH", "2D", "JH"),
        shown("2S 7H KC", "8C>H", "KC"),
        shown("JS 8D", "6H", "draw", "free_draw" if rules.scored else ""),
    )
    values = figure(say, valued(read_cards("8S KH QC JD 7S AH"), card_points), 44)
    return Illustrations(
        _setup(rules, say),
        shown("4C 9S JS 3H KD", "6D", "KD", "turn"),
        examples,
        (Heading(say("rules.aid_title")), values, Paragraph(say("rules.aid"))),
        _worked(rules, say),
    )


def _shown(
    rules: EightsRules, say: Callable[..., Text], cards: str, last_play: str, notation: str, caption: str = ""
) -> Illustration:
    """From the left: the draw pile if it matters, the hand, and the top discard, with arrows between.

    With no caption, the move is refused. A card to be played comes last in the hand."""
    move = rules.read_move(notation)
    position = staged((cards, *RIVALS), last_play, exhausted=move is Action.PASS)
    top, fits, suit = position.top, rules.view(position, 0).fits, position.suit
    card, named = (move.card, move.named) if isinstance(move, Play) else (None, None)
    hand, wild = spread(position.hands[0], (card,) if card else ()), top.rank == EIGHT
    facts = {"top": top, "suit": suit, "fits": fits}
    parts: list[Pile | Link] = []
    holder, sign = say("rules.next_player" if wild else "rules.your_hand"), Text()
    if card:
        facts |= {"card": card, "named": named}
        if named is not None:
            holder = say("rules.called", suit=named)
        elif caption:
            by_suit = card.suit == position.suit
            sign = say("figure.shared", by_suit=by_suit, sign=int(card.suit), rank=card.rank)
    elif position.stock:
        parts += Pile(backs(), say("rules.draw")), Link(not caption, room=GAP)
    else:
        parts, holder = [Pile(NO_STOCK, say("rules.draw"))], say("rules.passing")
    parts.append(Pile(hand, holder))
    if card or not fits:
        parts.append(Link(card not in fits, hand.height - CARD_HEIGHT / 2, sign, GAP))
    parts.append(Pile(lone(top), say("rules.called" if wild else "rules.pile", suit=suit)))
    seen = {"hand": hand.words, "top": top, "suit": position.suit if wild else None, "card": card}
    words = phrase("figure.pass" if move is Action.PASS else "figure.move", refused=not caption, **seen)
    return judged(rules, position, move, abreast(*parts, standing=True, words=words), caption, **facts)


def _setup(rules: EightsRules, say: Voice) -> Diagram:
    """The table in one line, from your hand to that of the player opposite."""
    hand = held(read_cards(OPENING_HAND)[: rules.hand_size])
    return abreast(
        Pile(spread(hand, pitch=LEFT_STRIP), say("rules.your_hand")),
        Pile(backs(3, 0.05), say("rules.draw")),
        Pile(lone(read_card("6D")), say("rules.pile")),
        Pile(backs(rules.hand_size), say("rules.partner" if rules.partners else seat_name(1))),
        gap=0.18,
    )


def _special(rules: EightsRules, effect: Effect) -> Illustration:
    """The card, and what becomes of the next player's hand or of the way round."""
    play = Play(Card(effect.value, Suit.HEARTS))
    position = staged((f"3C {play}", *RIVALS), "7H")
    low = CARD_HEIGHT - SQUAT
    shown: dict[Effect, list[Mark]] = {
        Effect.DRAW_TWO: [
            FaceDown(1.12, low, SQUAT),
            FaceDown(1.35, low, SQUAT),
            Label(1.12, -0.06, plain("+2", bold=True), 1.23, 0.3),
        ],
        Effect.SKIP: [FaceDown(1.12, low, SQUAT), Arrow(((1.08, 0.1), (2.28, 0.1), (2.28, 0.9)))],
        Effect.REVERSE: [Arrow(((1.2, 0.35), (2.1, 0.35), (2.1, 1.05), (1.2, 1.05)))],
    }
    marks = (*lone(play.card).marks, *shown[effect])
    picture = Diagram(2.4, CARD_HEIGHT, marks, phrase(f"figure.{effect.name.lower()}", card=play.card))
    return allowed(rules, position, play, picture)


def _reckoned(rules: EightsRules, say: Voice, beside: float) -> CardStep:
    """The hands that are counted: after someone has gone out, or else in a blocked round."""
    if rules.scored:
        end = rules.apply(staged(("4C", "8D 3S", "KH AD"), "9C"), Play(read_card("4C")))
    else:
        end = _blocked(rules, ("KH", "AS", "3D", "6H") if rules.partners else ("KH 3D", "AS 6H"))
    hands = _left(rules, end)
    totals = [hand_points(hand) for hand in hands]
    piles = (
        Pile(spread(hand, pitch=0.5), say("card.sum", values=list(map(card_points, hand)), total=total))
        for hand, total in zip(hands, totals, strict=True)
    )
    facts = {"totals": totals, "score": max(rules.scores(end))}
    return CardStep("count", abreast(*piles, gap=0.16), facts, 1.6, beside, CARD_WIDTH)


def rule_card(rules: EightsRules, say: Voice) -> RuleCard:
    """Special cards take a row of the back, whose other pictures then go unnamed beside their words."""
    shown, tight = partial(_shown, rules, say), bool(rules.effects)
    step = partial(CardStep, card_width=CARD_WIDTH)
    eight, follow = shown("4H 8C", "KD", "8C>H", "wild"), shown("5H", "8C>H", "5H", "turn")
    both = abreast(Pile(eight.picture), Pile(follow.picture), gap=0.3)
    front = (
        [step("setup", _setup(rules, say), {"size": rules.hand_size}, beside=0.56)],
        [
            step("suit", shown("4C KD", "6D", "KD", "turn")),
            step("rank", shown("JS 9C", "9D", "9C", "same_rank")),
            step("eight", both, eight.caption.facts, weight=1.9),
        ],
    )
    on_back = partial(_shown, rules, lambda *_, **__: ()) if tight else shown
    draw, passing = on_back("JS 5H", "4D", "draw", "must_draw"), shown("JS 5H", "4D", "pass", "must_draw")
    out = on_back("7S", "7D", "7S", "same_rank")
    back = (
        [
            step("draw", draw, weight=1.9 if tight else 1, beside=0.56 * tight),
            step("pass", None if tight else passing),
        ],
        [step(effect.name.lower(), _special(rules, effect), beside=0.58) for effect in rules.effects],
        [step("out", out, beside=0.58 * tight), _reckoned(rules, say, 0.43 * tight)],
    )
    return front, [row for row in back if row]


def _blocked(rules: EightsRules, hands: Sequence[str]) -> Position:
    position = staged(hands, "5C", exhausted=True)
    while not rules.is_over(position):
        position = rules.apply(position, Action.PASS)
    return position


def _worked(rules: EightsRules, say: Voice) -> tuple[Block, ...]:
    if rules.scored:
        end = rules.apply(staged(("4C", "8D 3S", "KH QS AD", "7H 2D"), "9C"), Play(read_card("4C")))
        above = say("rules.scored_example", **_reckoning(rules, end))
        below = say("rules.blocked_score", **_reckoning(rules, _blocked(rules, BLOCKED_HANDS[:3])))
    else:
        end = _blocked(rules, BLOCKED_HANDS)
        winners = list(map(seat_name, rules.winners(end)))
        totals = sorted(map(hand_points, _left(rules, end)))
        above = say("rules.blocked_example", top=end.top)
        below = say("rules.blocked_outcome", winners=winners, totals=totals)
    return Paragraph(above), _counted(end, say), Paragraph(below)


def _left(rules: EightsRules, end: Position) -> list[Cards]:
    """The cards of each side that still holds any."""
    sides = (tuple(card for seat in side for card in end.hands[seat]) for side in rules.sides(end))
    return [cards for cards in sides if cards]


def _reckoning(rules: EightsRules, end: Position) -> dict[str, object]:
    (winner,) = rules.winners(end)
    others = [hand_points(hand) for hand in end.hands]
    own = others.pop(winner)
    return {"winner": seat_name(winner), "own": own, "others": others, "score": rules.scores(end)[winner]}


def _counted(position: Position, say: Voice) -> Columns:
    """Four hands, each above its sum, in pairs that stay abreast on a narrow page."""
    cells = []
    for seat, hand in enumerate(position.hands):
        picture = spread(hand or (position.top,), pitch=0.45)
        values = [card_points(card) for card in hand]
        caption = say("rules.counted", player=seat_name(seat), values=values, total=hand_points(hand))
        cells.append((figure(say, picture, 46, caption),))
    pairs = (Columns(tuple(cells[first : first + 2]), (1, 1)) for first in (0, 2))
    return Columns(tuple((pair,) for pair in pairs), (1, 1))
