"""Saying where in a TOML file something is wrong.

The parser keeps no line numbers, so a value's line is the first by which the file's opening lines hold it.
"""

import tomllib
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

Path = Sequence[str | int]


def place_of(text: str, path: Path) -> str:
    """Such as `line 12, programme entry 3, level`. What is missing has the line of what should hold it."""
    lines = text.split("\n")
    depth = _depth(tomllib.loads(text), path)
    line = bisect_left(range(len(lines)), depth, key=lambda count: _depth(_opening(lines, count), path))
    words = "".join(f" entry {part + 1}" if isinstance(part, int) else f", {part}" for part in path)
    return f"line {line}{words}" if depth else words[2:]


def parsed(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None


def _opening(lines: list[str], count: int) -> dict[str, Any]:
    """What the first lines hold, with any list or long text that they end in closed."""
    text = "\n".join(lines[:count])
    readings = (parsed(f"{text}\n{ending}") for ending in ("", "]", '"""', "'''", '"""]', "]]", "]}", "]}]"))
    return next(filter(None, readings), {})


def _depth(held: Any, path: Path) -> int:
    """How much of the path is there."""
    for depth, part in enumerate(path):
        if isinstance(held, list):
            held = dict(enumerate(held))
        spellings = (part, str(part).replace("_", "-"))
        found = [held[key] for key in spellings if key in held] if isinstance(held, dict) else []
        if not found:
            return depth
        held = found[0]
    return len(path)
