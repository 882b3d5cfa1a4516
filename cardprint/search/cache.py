"""Keeping compiled kernels on disk.

Numba's own cache notices neither an upgrade nor a change in another file, and fails on a damaged or
unwritable folder. Here a kernel's file is named after all the source that can go into it, and anything
amiss means only that it is compiled again.
"""

import logging
import os
import pickle
import re
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import caching, compiler, serialize
from platformdirs import user_cache_path

ROOT = Path(__file__).parent.parent.parent
IMPORT = re.compile(r"^from (cardprint[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
CHECK_BYTES = sha256().digest_size


class KernelCache(caching.NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._name, self._source = function.__name__, Path(function.__code__.co_filename)

    def load_overload(self, signature: object, context: Any) -> object:
        context.refresh()
        with suppress(OSError):
            kept = self._path(signature, context.codegen()).read_bytes()
            if kept[:CHECK_BYTES] == sha256(kept[CHECK_BYTES:]).digest():
                return compiler.CompileResult._rebuild(context, *pickle.loads(kept[CHECK_BYTES:]))
        return None

    def save_overload(self, signature: object, compiled: Any) -> None:
        # Such code holds addresses, which mean nothing to another process.
        if compiled.library.has_dynamic_globals:
            return
        path, data = self._path(signature, compiled.codegen), serialize.dumps(compiled._reduce())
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

    def _path(self, signature: object, codegen: Any) -> Path:
        made_with = sys.version, numba.__version__, np.__version__, codegen.magic_tuple()
        key = sha256(f"{signature}{made_with}{source_digest(self._source)}".encode()).hexdigest()
        folder = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("cardprint", appauthor=False)
        return Path(folder, f"{self._name.lstrip('_')}-{key[:24]}.kernel")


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
