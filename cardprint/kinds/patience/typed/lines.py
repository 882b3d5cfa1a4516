"""A typed deal as lines of cards, each with its label, and the ways to regroup them."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from cardprint.kinds.patience.typed.arrangements import Arrangements
from cardprint.kinds.patience.typed.labels import Label, heading_label, split_label
from cardprint.kinds.patience.typed.spelling import Typed, typed_words

COMMENT_OR_RULE = re.compile(r"#(?!\d+:).*|^(?=.*[-_=*]{5}|.*\|[ :]*---)[\s\-–—−_=.*|:]*$")
BRACKETED = re.compile(r"[<(\[{]([^<>()\[\]{}]*)[>)\]}]")
STARRED = re.compile(
    r"\*{1,2}([^\s*,;]+)\**|(?<![^\s*,;])([^\s*,;]+)(?:\*+|\s*\((?:face\W?)?up\))", re.IGNORECASE
)
DIVIDERS = r"\]\W*\[", r"\)\W*\(", r"\|", "/", ";", ",", r"\t", r"\s[-–—]\s", r"\s\s+"


@dataclass(frozen=True)
class Line:
    number: int
    label: Label
    words: tuple[Typed, ...]
    text: str  # without the label
    after_break: bool  # a blank line or a heading stands above it

    def __len__(self) -> int:
        return len(self.words)

    @property
    def has_cards(self) -> bool:
        """Titles and headings are mostly not cards."""
        return 2 * sum(word.unreadable for word in self.words) < len(self)


Lines = Sequence[Line]


def all_lines(text: str, arrangements: Arrangements) -> list[Line]:
    """A heading's label is handed to the next line of cards, unless that has a better one."""
    lines: list[Line] = []
    heading = Label()
    for number, typed in enumerate(unicodedata.normalize("NFKC", text.replace("…", "...")).split("\n"), 1):
        label, rest = split_label(COMMENT_OR_RULE.sub("", typed))
        if arrangements.has_gaps:
            rest = _with_gaps(rest, arrangements.top, labelled=bool(label.text))
        words = _words(rest, number, arrangements)
        if words[1:] and words[0].unreadable and re.fullmatch("[0-9]{1,2}", words[0].text) and not label.text:
            label, words = Label(words[0].text, number=int(words[0].text)), words[1:]
        line = Line(number, label, words, rest, after_break=bool(lines) and not lines[-1].has_cards)
        if line.has_cards:
            if heading.text and not label.part:
                line = replace(line, label=heading._replace(number=label.number or heading.number))
            heading = Label()
        elif (above := heading_label(typed)).text:
            heading = above
        lines.append(line)
    return lines


def words_of(lines: Lines) -> list[Typed]:
    return [word for line in lines for word in line.words]


def groupings(lines: Lines, arrangements: Arrangements) -> Iterator[Lines]:
    """The lines as typed, and then as they would be if a row or column ran over several, or shared one."""
    yield lines
    yield _joined(lines, lambda line: bool(line.label.text))
    yield _joined(lines, lambda line: bool(line.label.text) or line.after_break)
    for divider in DIVIDERS:
        if not any(re.search(divider, line.text) for line in lines):
            continue
        pieces = [piece for line in lines for piece in _divided(line, divider, arrangements)]
        if len(lines) < len(pieces) < len(words_of(pieces)) == len(words_of(lines)):
            yield pieces


def _joined(lines: Lines, starts_anew: Callable[[Line], bool]) -> Lines:
    joined = [lines[0]]
    for line in lines[1:]:
        if starts_anew(line):
            joined.append(line)
        else:
            joined[-1] = replace(joined[-1], words=joined[-1].words + line.words)
    return joined


def _divided(line: Line, divider: str, arrangements: Arrangements) -> Iterator[Line]:
    label, after_break = line.label, line.after_break
    for piece in re.split(divider, line.text):
        if words := _words(piece, line.number, arrangements):
            yield Line(line.number, label, words, piece, after_break)
            label, after_break = Label(), False


def _words(text: str, number: int, arrangements: Arrangements) -> tuple[Typed, ...]:
    text = STARRED.sub(lambda found: f"<{found[1] or found[2]}>", text).replace("*", " ").replace("•", " ")
    words = [
        word._replace(marked=bool(place % 2))
        for place, piece in enumerate(BRACKETED.split(text))
        for word in typed_words(piece, number)
        if arrangements.has_gaps or not word.is_gap
    ]
    # One bar, comma or dash may set a column's face-up card off from the others.
    sides = re.split(r"[|/;,]|\s[-–—]\s", text.strip("|, \t"))
    if len(sides) == 2 and len(words) > 2 and not any(word.marked for word in words):
        for end in 0, -1:
            words[end] = words[end]._replace(marked=len(list(typed_words(sides[end]))) == 1)
    return tuple(words)


def _with_gaps(text: str, top: int, *, labelled: bool) -> str:
    """In a spreadsheet's row of `top` cells, an empty one is a gap. A label or a border adds cells."""
    cells = [cell.strip(' "') for cell in re.split(r"[\t,;|]", text)]
    if len(cells) > top and not cells[0] and (labelled or "|" in text):
        cells.pop(0)
    if len(cells) > top and not any(cells[top:]):
        cells = cells[:top]
    if len(cells) == top and sum(map(bool, cells)) >= max(top - 4, 1) and _is_a_card_each(cells):
        return " ".join(cell or "--" for cell in cells)
    return text


def _is_a_card_each(cells: Sequence[str]) -> bool:
    return all(len(list(typed_words(cell))) <= 1 for cell in cells)
