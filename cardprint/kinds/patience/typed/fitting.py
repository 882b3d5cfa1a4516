"""Laying an arrangement over typed lines, to see whether their lengths, labels and brackets agree with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardprint.kinds.patience.typed.arrangements import Arrangement, Arrangements, Part
from cardprint.kinds.patience.typed.lines import Line, Lines
from cardprint.kinds.patience.typed.spelling import Typed


@dataclass(frozen=True)
class Fit:
    """Some lines taken for an arrangement's, and the others for the stock. It may fit well or badly."""

    arrangements: Arrangements
    arrangement: Arrangement
    table: Lines
    stock: Lines
    stock_first: bool
    is_set_apart: bool  # a label or a blank line stands between table and stock

    @property
    def wrong_lengths(self) -> list[tuple[Line, int]]:
        """Each line that is too long or too short, with the length that it should have."""
        pairs = zip(self.table, self.arrangement.lengths, strict=False)
        return [(line, length) for line, length in pairs if len(line) != length]

    @property
    def wrong_labels(self) -> list[Line]:
        wrong = [line for line in self.table if line.label.part not in (None, self.arrangement.part)]
        if not self.stock_first:
            # "Deck" at the very top can be the title of the whole deal.
            wrong = [line for line in wrong if not (line is self.table[0] and line.label.may_name_whole_pack)]
        parts = [line.label.part for line in self.stock]
        # People number on: the stock on one line may be "Row 8".
        if len(self.stock) == 1 and parts[0] is self.arrangement.part is self.table[-1].label.part:
            return wrong
        allowed = (None, Part.STOCK) if parts[:1] == [Part.STOCK] else (None,)
        return wrong + [line for line in self.stock if line.label.part not in allowed]

    @property
    def has_right_lengths(self) -> bool:
        return [len(line) for line in self.table] == self.arrangement.lengths

    @property
    def is_labelled(self) -> bool:
        return any(line.label.part is self.arrangement.part for line in self.table)

    @property
    def wrong_marks(self) -> list[Line]:
        """Brackets may set off the face-down cards or the face-up ones, but the same in every line."""
        lines = list(zip(self.table, self.arrangement.places, strict=True))
        return min(
            (
                [
                    line
                    for line, places in lines
                    if not marks_agree(line.words, places, self.arrangements, down)
                ]
                for down in (True, False)
            ),
            key=len,
        )

    @property
    def case_agrees(self) -> bool:
        """Whether the face-down cards, and they alone, are in small letters or in capitals."""
        cases = {
            word.text.isupper() == (place in self.arrangements.face_down)
            for place, word in enumerate(self.table_words)
        }
        return len(cases) == 1

    @property
    def table_words(self) -> list[Typed]:
        """In dealing order."""
        lines = zip(self.arrangement.places, self.table, strict=True)
        placed = {
            place: word for places, line in lines for place, word in zip(places, line.words, strict=True)
        }
        return [placed[place] for place in sorted(placed)]


def fits(lines: Lines, arrangements: Arrangements) -> Iterator[Fit]:
    """Each arrangement over the first lines, and over the last."""
    for arrangement in arrangements.ways:
        count = len(arrangement.places)
        for stock_first, cut in (False, count), (True, len(lines) - count):
            if stock_first and not (arrangements.stock_size and cut > 0):
                continue
            table, stock = (lines[cut:], lines[:cut]) if stock_first else (lines[:cut], lines[cut:])
            apart = cut < len(lines) and (lines[cut].after_break or lines[cut].label.part is Part.STOCK)
            yield Fit(arrangements, arrangement, _by_number(table), stock, stock_first, apart)


def has_marks(words: Sequence[Typed]) -> bool:
    """Brackets round a whole line, or round every card, tell nothing."""
    return len({word.marked for word in words}) > 1


def marks_agree(
    words: Sequence[Typed], places: Sequence[int], arrangements: Arrangements, mark_is_down: bool
) -> bool:
    if not arrangements.face_down or not has_marks(words):
        return True
    return [word.marked == mark_is_down for word in words] == [
        place in arrangements.face_down for place in places
    ]


def _by_number(lines: Lines) -> Lines:
    """In the order of their labels, where those count up without a gap."""
    numbered = {line.label.number: line for line in lines if line.label.number is not None}
    first = min(numbered, default=0)
    numbers = range(first, first + len(lines))
    return [numbered[number] for number in numbers] if set(numbered) == set(numbers) else lines
