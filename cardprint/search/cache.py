"""Keeping compiled kernels on disk.

Numba's own cache notices neither an upgrade nor a change in another file, and fails on a damaged or
unwritable folder. Here a kernel's file is named after all the source that can go into it, and anything
amiss means only that it is compiled again.
"""

import logging
import os
import re
import secrets
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import llvmlite
from platformdirs import user_cache_path

from cardprint.search.machine_code import MachineCode, processor

ROOT = Path(__file__).parent.parent.parent
COMPILER = Path(__file__).with_name("compiling.py")
IMPORT = re.compile(r"^from (cardprint[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
CHECK_BYTES = sha256().digest_size


def place(function: Callable[..., Any], signature: Hashable) -> Path:
    source = source_digest(Path(function.__code__.co_filename)) + source_digest(COMPILER)
    key = sha256(f"{signature}{source}{processor()}{llvmlite.__version__}".encode()).hexdigest()
    folder = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("cardprint", appauthor=False)
    return Path(folder, f"{function.__name__.lstrip('_')}-{key[:24]}.kernel")


def read(path: Path) -> MachineCode | None:
    with suppress(OSError):
        kept = path.read_bytes()
        if kept[:CHECK_BYTES] == sha256(kept[CHECK_BYTES:]).digest():
            heading, _, object_file = kept[CHECK_BYTES:].partition(b"\n")
            symbol, *results = heading.decode().split()
            return MachineCode(symbol, results, object_file)
    return None


def keep(path: Path, code: MachineCode) -> None:
    data = f"{code.symbol} {' '.join(code.results)}\n".encode() + code.object_file
    draft = path.with_suffix(f".{secrets.token_hex(4)}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(sha256(data).digest() + data)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        logging.getLogger("cardprint").warning(
            "The card search can't be kept in %s (%s), so it will be prepared again next time.",
            path.parent,
            error.strerror,
        )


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
