"""Marking functions for Numba to compile. It is slow to import, so that waits until a kernel is called."""

import logging
import sys
from collections.abc import Callable, Iterator
from enum import EnumType
from functools import cache, wraps
from inspect import unwrap
from pathlib import Path
from threading import Lock
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast
from zlib import crc32

import numpy as np
from numpy.typing import DTypeLike, NDArray

from cardprint.core.cache import CacheFolder
from cardprint.core.work import stop_if_asked

Function = TypeVar("Function", bound=Callable[..., Any])
Numbers = NDArray[np.int64]
# Named fields, which may be arrays. Numba counts references to a plain array each time that it is passed on,
# at a cost of a third of the speed, but not to these. From Python, `struct["name"]` is the quick way in.
Struct = np.record

OPTIONS = {"error_model": "numpy"}
PREPARING = "Preparing a card search for this computer. Each is prepared only once, and takes a little while."

# Every marked function, and whether it is inlined.
_marked: dict[Callable[..., Any], bool] = {}
_introduced: set[Callable[..., Any]] = set()
_preparing = Lock()
log = logging.getLogger("cardprint")


def fields(**types: DTypeLike) -> np.dtype[Struct]:
    """A kind of struct. An array is given as its elements' type and its shape.

    NumPy doesn't align one struct within another, so put it first, or after a field of eight bytes."""
    return cast(np.dtype[Struct], np.dtype((np.record, np.dtype(list(types.items()), align=True))))


def blank(kind: np.dtype[Struct]) -> Struct:
    return cast(Struct, np.zeros(1, kind)[0])


def inner(function: Function) -> Function:
    """A function that only kernels call."""
    _marked[function] = False
    return function


def inlined(function: Function) -> Function:
    """An `inner` that is compiled into each of its callers."""
    _marked[function] = True
    return function


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk. Kernels release the GIL, so threads share work."""
    prepared = cache(lambda: _prepared(function))

    @wraps(function)
    def call(*arguments: object) -> Any:
        stop_if_asked()
        with _preparing:
            compiled, folder = prepared()
        known = len(compiled.overloads)
        try:
            result = compiled(*arguments)
        except OSError as error:  # It is compiled now, but the disk had no room for it.
            _warn_unkept(folder, error)
            return compiled(*arguments)
        if len(compiled.overloads) > known:
            folder.seal()
        return result

    return inner(cast(Function, call))


def _introduce_to_numba() -> None:
    """Let compiled code call all that has been marked. An overload, unlike a function under `njit`, is not
    compiled anew for each constant that it is given, and gets no wrapper for Python."""
    from numba.extending import overload

    def implementation(function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *_: unwrap(function)

    for function in _marked.keys() - _introduced:
        options = OPTIONS | {"forceinline": _marked[function]}
        overload(function, jit_options=options, strict=False)(implementation(function))
        _introduced.add(function)


def _prepared(function: Callable[..., Any]) -> tuple[Any, CacheFolder]:
    import numba

    _introduce_to_numba()
    made_from: list[object] = [sys.version, numba.__version__, __file__, _source_in(Path(__file__).parent)]
    made_from += _made_from(function, set())
    folder = CacheFolder(f"{function.__module__}.{function.__name__}", repr(made_from).encode())
    try:
        if not folder.open():
            log.info(PREPARING, extra={"while_waiting": True})
    except OSError as error:
        _warn_unkept(folder, error)
        return numba.njit(function, nogil=True, **OPTIONS), folder
    # Numba reads this setting as it wraps a function. The user's own program may have other uses for it.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder.path)
    try:
        return numba.njit(function, cache=True, nogil=True, **OPTIONS), folder
    finally:
        numba.config.CACHE_DIR = usual


def _made_from(function: Callable[..., Any], seen: set[object]) -> Iterator[object]:
    """The source beside this function and those that it calls, and the constants that are built into them."""
    seen.add(function)
    yield _source_in(Path(function.__code__.co_filename).parent)
    names = function.__code__.co_names
    values = [function.__globals__.get(name) for name in names]
    modules = [value for value in values if isinstance(value, ModuleType)]
    for value in values + [vars(module).get(name) for module in modules for name in names]:
        if isinstance(value, int | float | tuple | np.generic | np.ndarray):
            yield value.tobytes() if isinstance(value, np.ndarray) else value
        elif isinstance(value, EnumType):
            yield value.__members__
        elif isinstance(value, FunctionType) and value in _marked and unwrap(value) not in seen:
            yield from _made_from(unwrap(value), seen)


@cache
def _source_in(folder: Path) -> int:
    return crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py"))))


def _warn_unkept(folder: CacheFolder, error: OSError) -> None:
    log.warning(
        "The card search can't be kept in %s (%s), so it will be prepared again next time.",
        folder.root,
        error.strerror,
    )
