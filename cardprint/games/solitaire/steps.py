"""A line's moves as a person would say them: one card built, a few played up, or some turns of the stock."""

from collections.abc import Container, Iterator

from cardprint.core.cards import Card
from cardprint.core.rules import Line
from cardprint.games.solitaire.rules import Build, Draw, Move, PlayUp, Position, Recycle
from cardprint.games.solitaire.sight import ends, in_sight, play_of, playable_waste
from cardprint.kinds.patience.commentary import Step
from cardprint.page.text import Phrase, phrase

MOST_UP_IN_A_STEP = 4


def steps(line: Line[Position, Move], moves: range, noted: Container[int]) -> Iterator[Step]:
    start = moves.start
    for end in range(start + 1, moves.stop + 1):
        if end == moves.stop or end in noted or not _runs_on(line, start, end):
            words = _words(line, start, end)
            turning = isinstance(line.moves[start], Draw | Recycle)
            if turning and start in noted and (card := playable_waste(line.positions[start])):
                words = phrase("walkthrough.pass_over", card=card, turning=words)
            yield Step(range(start, end), words)
            start = end


def move_words(position: Position, move: Build | PlayUp, block: str, *, from_waste: bool = False) -> Phrase:
    source, place = position.column_of(move.card), None
    if isinstance(move, Build):
        empty = [index for index, column in enumerate(position.columns) if not column.shown]
        if move.column in empty:
            place = phrase("walkthrough.to_empty", which=empty.index(move.column) + 1, empty=len(empty))
        else:
            place = phrase("walkthrough.onto", card=position.columns[move.column].shown[-1])
    play = play_of(position, move)
    return phrase(
        block,
        card=move.card,
        place=place,
        stack=source is not None and move.card not in ends(position),
        down=move.card in position.up_tops,
        from_waste=from_waste,
        off=play.bared if play and play.splits else None,
    )


def _runs_on(line: Line[Position, Move], start: int, at: int) -> bool:
    last, move = line.moves[at - 1 : at + 1]
    if isinstance(last, Draw):
        return isinstance(move, Draw | Recycle)
    if not isinstance(last, PlayUp) or not isinstance(move, PlayUp) or at - start == MOST_UP_IN_A_STEP:
        return False
    first = line.positions[start]
    on_columns = in_sight(first).difference(first.waste)
    return {last.card, move.card} <= on_columns and not _turned_up(line, at - 1)


def _turned_up(line: Line[Position, Move], at: int) -> Card | None:
    pairs = zip(line.positions[at].columns, line.positions[at + 1].columns, strict=True)
    return next((new.shown[0] for old, new in pairs if old.hidden != new.hidden), None)


def _words(line: Line[Position, Move], start: int, end: int) -> Phrase:
    before, after, last = line.positions[start], line.positions[end], line.moves[end - 1]
    if isinstance(last, Recycle):
        return phrase("walkthrough.recycle", turns=end - start - 1)
    if isinstance(last, Draw):
        return phrase("walkthrough.turn", turns=end - start, card=after.waste[-1])
    if end - start > 1:
        cards = [move.card for move in line.moves[start:end] if isinstance(move, PlayUp)]
        move = phrase("walkthrough.up", cards=cards)
    else:
        just_shown = start and line.positions[start - 1].waste != before.waste
        move = move_words(
            before, last, "walkthrough.move", from_waste=last.card in before.waste and not just_shown
        )
    following = [move.card for move in line.moves[end : end + 1] if isinstance(move, Build | PlayUp)]
    freed = before.waste != after.waste and following and following[0] in after.waste
    return phrase(
        "walkthrough.step",
        move=move,
        turned_up=_turned_up(line, end - 1),
        freed=following[0] if freed else None,
    )
