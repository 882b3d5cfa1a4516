"""Saying where in a TOML file something is wrong. The parser keeps no line numbers, so they are looked up."""

import re
from collections.abc import Sequence

Path = Sequence[str | int]


def place_of(text: str, path: Path) -> str:
    """Such as `line 12, programme entry 3, level`."""
    code = re.sub(r"(?m)^\s*?#.*", lambda comment: "\n" * comment[0].count("\n"), text)
    position = None
    for index, part in enumerate(path):
        rest = code[position or 0 :]
        if isinstance(part, int):
            entries = list(re.finditer(rf"\{{|\[\[\s*{path[index - 1]}", code[max((position or 0) - 2, 0) :]))
            found = entries[part].start() - 2 if part < len(entries) else None
        else:
            key = re.search(rf"(?<![\w-]){re.escape(part).replace('_', '[-_]')}[\"']?\s*[=.\]]", rest)
            found = key.start() if key else None
        if found is not None:
            position = max((position or 0) + found, 0)
    words = "".join(f" entry {part + 1}" if isinstance(part, int) else f", {part}" for part in path)
    return words[2:] if position is None else f"line {code.count(chr(10), 0, position) + 1}{words}"
