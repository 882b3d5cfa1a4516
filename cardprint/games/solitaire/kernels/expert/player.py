"""The expert at a real table. Only this module holds the unseen cards: the planner never gets them."""

from collections.abc import Iterator

from cardprint.core.cards import PACK, Card
from cardprint.games.solitaire.kernels.expert.appraisal import learnt_weights
from cardprint.games.solitaire.kernels.expert.planner import Desk, new_desk, plan, route_to
from cardprint.games.solitaire.kernels.expert.view import LOOK, PILE, TARGETS, UP, view_of
from cardprint.games.solitaire.rules import Build, Draw, Move, PlayUp, Position, Recycle, SolitaireRules
from cardprint.search.chance import Dice

EFFORT = 1000


def play(rules: SolitaireRules, table: Position, dice: Dice) -> tuple[str, ...]:
    """One whole game, won or not. The player makes a new plan whenever it sees a new card."""
    desk, seen = new_desk(), _face_up(table)
    record: list[str] = []
    while not rules.is_won(table):
        row = plan(view_of(rules, table, seen), learnt_weights(), EFFORT, dice, desk)
        if not row:
            break
        for move, after in _follow(rules, table, desk, row):
            table = after
            record.append(str(move))
            if news := _face_up(table) - seen:
                seen |= news
                break
    return tuple(record)


def _face_up(table: Position) -> set[Card]:
    return {*table.waste[-1:], *(card for column in table.columns for card in column.shown)}


def _follow(rules: SolitaireRules, table: Position, desk: Desk, row: int) -> Iterator[tuple[Move, Position]]:
    """A plan's moves and turns, each with the table after it. A look turns until stopped."""
    for view, planned in route_to(desk, row):
        source, target = divmod(planned, TARGETS)
        while planned == LOOK or (source >= PILE and len(table.waste) != source - PILE + 1):
            move: Move = Draw() if table.stock else Recycle()
            table = rules.apply(table, move)
            yield move, table
        card = PACK[view[source]]
        move = PlayUp(card) if target == UP else Build(card, target)
        table = rules.apply(table, move)
        yield move, table
