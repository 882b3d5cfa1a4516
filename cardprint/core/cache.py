"""Keeping on disk what is slow to make: compiled kernels, compiled templates and the font of suit signs.

A file is named after everything that went into it, and anything amiss means only that it is made again.
"""

import os
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

ROOT = Path(__file__).parent.parent.parent
IMPORT = re.compile(r"^from (cardprint[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
CHECK_BYTES = sha256().digest_size
# Making a thing anew clears out its versions that are this many seconds old.
STALE = 30 * 24 * 3600


def kept(
    name: str,
    made_from: str,
    make: Callable[[], bytes],
    if_unkept: Callable[[Path, OSError], None] | None = None,
) -> bytes:
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("cardprint", appauthor=False))
    path = folder / f"{name}-{sha256(made_from.encode()).hexdigest()[:24]}.kept"
    with suppress(OSError):
        found = path.read_bytes()
        if found[:CHECK_BYTES] == sha256(found[CHECK_BYTES:]).digest():
            return found[CHECK_BYTES:]
    data, draft = make(), path.with_suffix(f".{secrets.token_hex(4)}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(sha256(data).digest() + data)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        if if_unkept:
            if_unkept(folder, error)
    with suppress(OSError):
        for old in folder.glob(f"{name}-{'?' * 24}.kept"):
            if old.stat().st_mtime < time.time() - STALE:
                old.unlink()
    return data


@cache
def source_digest(path: Path) -> str:
    """Of this file, and of all in the package that it imports, however indirectly."""
    found = [path]
    for each in found:
        found += [other for other in _imported(each) if other not in found]
    return sha256(b"".join(each.read_bytes() for each in found)).hexdigest()


@cache
def _imported(path: Path) -> list[Path]:
    def candidates() -> Iterator[Path]:
        for module, names in IMPORT.findall(path.read_text("utf-8")):
            place = ROOT.joinpath(*module.split("."))
            if place.is_dir():
                yield from (place / f"{name}.py" for name in re.findall(r"\w+", names))
            yield place.with_suffix(".py")

    return [file for file in dict.fromkeys(candidates()) if file.is_file()]
