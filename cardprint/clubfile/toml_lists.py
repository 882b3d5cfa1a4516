"""Rearranging a list in a TOML file, so that each item takes its comments with it.

tomlkit leaves a comment where it stood, beside whichever item comes to be there."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import tomlkit
from tomlkit.items import Array

BETWEEN_ITEMS = re.compile(r"(?:[\s,]|#.*)*")
# With the comments that stand directly over it.
HEADING = re.compile(r"""^(?:[ \t]*#.*\n)*[ \t]*(\[\[?)[ \t]*["']?([\w-]+).*\][ \t]*(?:#.*)?$""", re.M)
LONGEST_LINE = 90


class _Line(NamedTuple):
    above: str
    item: str
    beside: str = ""


def rearranged(array: Array, order: Sequence[int | str]) -> Array:
    """`order` has the index of each item that stays, and the text of each new one."""
    text, items = array.as_string(), [item.as_string() for item in array]
    gaps, at = [], 1
    for item in (*items, "]"):
        gaps.append(next(BETWEEN_ITEMS.finditer(text, at))[0])
        at += len(gaps[-1]) + len(item)
    in_a_row = f"[{', '.join(each if isinstance(each, str) else items[each] for each in order)}]"
    if "\n" not in text and len(in_a_row) <= max(LONGEST_LINE, len(text)) and "{" not in in_a_row:
        return tomlkit.array(in_a_row)
    indent = next((gap.rpartition("\n")[2].replace(",", " ") for gap in gaps[:-1] if "\n" in gap), "  ")
    beside = [re.sub(r"^(\s*),|^\s*$", r"\1", gap.partition("\n")[0]).rstrip() for gap in gaps]
    above = [gap.partition("\n")[2].rpartition("\n") for gap in gaps]
    notes = [re.sub(r"(?m)^[ \t]*,", "", lines + end) for lines, end, _ in above]
    lines = [_Line(*parts) for parts in zip(notes, items, beside[1:], strict=False)]
    kept = (_Line("", each) if isinstance(each, str) else lines[each] for each in order)
    body = "".join(f"{line.above}{indent}{line.item},{line.beside}\n" for line in kept)
    # A comment with a line to itself may be about more than the item that has gone.
    left = "".join(
        line.above for index, line in enumerate(lines) if index not in order and line.above.strip()
    )
    return tomlkit.array(f"[{beside[0]}\n{body}{left}{notes[-1]}]")


def rearranged_tables(text: str, key: str, order: Sequence[int | str]) -> str:
    """The same for a list that is written as `[[key]]` headings. A new item is the text under its heading."""
    headings = list(HEADING.finditer(text))
    ends = pairwise([*(heading.start() for heading in headings), len(text)])
    before, after, tables = text[: headings[0].start()], "", []
    for heading, (start, end) in zip(headings, ends, strict=True):
        if (heading[2], heading[1]) == (key, "[["):
            tables.append(text[start:end])
        elif heading[2] == key:
            tables[-1] += text[start:end]
        elif tables:
            after += text[start:end]
        else:
            before += text[start:end]
    kept = [f"[[{key}]]\n{each}" if isinstance(each, str) else tables[each] for each in order]
    gone = "".join(table for index, table in enumerate(tables) if index not in order)
    left = "".join(re.findall(r"(?m)^[ \t]*#.*\n", gone))
    parts = (f"{part.rstrip()}\n" for part in (*kept, left, after) if part)
    return before + "\n".join(parts)
