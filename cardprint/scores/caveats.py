"""Words beside the scores, which may say that some of them are not to be counted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from cardprint.core.errors import quoted
from cardprint.core.names import identity
from cardprint.scores import words
from cardprint.scores.dates import is_date
from cardprint.scores.grid import Grid, Line


def heeded(grid: Grid) -> Grid | None:
    """The grid with the lines that count. There is none while a question about a note is open."""
    ledger, caveats = (
        grid.match.ledger,
        [(line, *caveat) for line in grid.lines for caveat in _caveats(line, grid)],
    )
    noted = " ".join(str(text) for line in grid.lines for _, text in line.notes)
    titles = (text for text in grid.says if words.ANNULS.search(text) and text not in noted)
    caveats += [(Line(0), _topic(text), text) for text in titles]
    out: set[Line] = set()
    answers = []
    for line, topic, text in (caveat for caveat in caveats if not ledger.is_left_out(caveat[0].spot)):
        readings = {"count": "It changes nothing, so all the scores count"}
        # Beside players down the side, a note is about no one column.
        if line.row and (not line.column or text in (cell.text for _, cell in line.beside)):
            readings["skip"] = "The scores with such a note are left out"
        readings["table"] = "The whole table that has such a note is left out"
        cause = f"{quoted(text)}, by {line.spot if line.row else 'a table'}, may say that scores don't count."
        answers.append(answer := ledger.ask(topic, cause, readings))
        if answer in ("skip", "table"):
            out.update(grid.lines if answer == "table" else [line])
            ledger.doubt(line.row or grid.lines[0].row, f"not counted, as it says {quoted(text)}.")
    if not answers:
        return grid
    lines = [line for line in grid.lines if line not in out]
    return replace(grid, lines=lines) if lines and all(answers) else None


def _caveats(line: Line, grid: Grid) -> Iterator[tuple[str, str]]:
    """The topic and the text of each. Words in the margin that nothing explains share one topic."""
    for heading, cell in () if line.is_blank else line.beside:
        if words.ANNULS.search(said := f"{heading or ''} {cell.text}"):
            yield _topic(cell.text if words.ANNULS.search(cell.text) else said), cell.text
        elif heading is None and not (line.is_sum or grid.match.has_marks or _is_explained(cell.text, grid)):
            # Words beside every line are a column that lacks its heading, and single nothing out.
            is_a_column = all(any(head is None for head, _ in other.beside) for other in grid.played)
            yield from [] if is_a_column and grid.played[1:] else [("notes", cell.text)]
    for text in (str(note.text) for note in line.notes):
        if _annuls(text):
            yield _topic(text), text


def _annuls(text: str) -> bool:
    """A note with a date of its own is about that night, as when it was cancelled."""
    return bool(words.ANNULS.search(text)) and not any(map(is_date, accumulate(re.split("(?= )", text)[:4])))


def _is_explained(text: str, grid: Grid) -> bool:
    """Whether it has no words, or tells of a player or of the play."""
    said = {identity(word) for word in re.findall(r"[^\W\d_]+", text)}
    names = {identity(name.split()[0]) for name in grid.players}
    return not said or bool(said & names) or words.is_label(text) or grid.match.card.tells_of_a_round(text)


def _topic(text: str) -> str:
    """An answer goes by the note's words, so that it still holds when the rows have moved."""
    return " ".join(["note", *re.findall(r"[^\W\d_]+", text.lower())[:8]])
