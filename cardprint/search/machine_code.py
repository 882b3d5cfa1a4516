"""Calling compiled code by Numba's own convention, without Numba.

A function is given a place for its results, a place for an exception, and then its arguments as plain words:
a number is one word, a tuple is its parts in turn, and an array is the description that `_describe` gives.
"""

import ctypes
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from llvmlite import binding as llvm

RETURNED, RETURNED_NONE = 0, -2
WORDS_BEFORE_SHAPE = 5


class MachineCode(NamedTuple):
    symbol: str
    results: Sequence[str]  # the types of the numbers that it returns, as NumPy names them
    object_file: bytes

    def to_bytes(self) -> bytes:
        return f"{self.symbol} {' '.join(self.results)}\n".encode() + self.object_file

    @classmethod
    def from_bytes(cls, data: bytes) -> "MachineCode":
        heading, _, object_file = data.partition(b"\n")
        symbol, *results = heading.decode().split()
        return cls(symbol, results, object_file)


def laid_out(arguments: tuple[object, ...]) -> tuple[Hashable, list[object]]:
    """The arguments' signature, which is all that their compiled code depends on, and their words."""
    words: list[object] = []
    return _describe(arguments, words), words


def _describe(value: object, words: list[object]) -> Hashable:
    if isinstance(value, np.ndarray):
        # The first two are its owner and its Python object, which code that counts no references ignores.
        words += (0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides)
        flags = value.flags
        return value.dtype, value.ndim, flags.c_contiguous or (flags.f_contiguous and "F"), flags.writeable
    if isinstance(value, tuple):
        return type(value).__name__, tuple([_describe(part, words) for part in value])
    words.append(value)
    return type(value).__name__


def _word_types(value: object) -> Iterator[Any]:
    if isinstance(value, np.ndarray):
        yield from [ctypes.c_ssize_t] * (WORDS_BEFORE_SHAPE + 2 * value.ndim)
    elif isinstance(value, tuple):
        for part in value:
            yield from _word_types(part)
    else:
        # NumPy 1 on Windows would make a plain `int` half as wide as Numba does.
        yield ctypes.c_int64 if type(value) is int else _c_type(type(value))


def _c_type(kind: type | str) -> Any:
    return np.ctypeslib.as_ctypes_type(np.dtype(kind))


class Routine:
    """Machine code that has been loaded, for arguments like these."""

    def __init__(self, code: MachineCode, arguments: tuple[object, ...]) -> None:
        # The engine owns the memory that the code is in.
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target().create_target_machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
        self._engine.finalize_object()
        prototype = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, *_word_types(arguments))
        self._call = prototype(self._engine.get_function_address(code.symbol))
        # The last field leaves room for the exception, and the one before it for a result of None.
        self._results = np.dtype([("", name) for name in (*code.results, "intp", "intp")], align=True)

    def __call__(self, words: list[object]) -> Any:
        size = self._results.itemsize
        room = (ctypes.c_int64 * (size // 8))()
        if self._call(room, ctypes.byref(room, size - 8), *words) not in (RETURNED, RETURNED_NONE):
            raise RuntimeError("A kernel raised an exception.")
        results = np.frombuffer(bytes(room), self._results).item()[:-2]
        return results if len(results) > 1 else results[0] if results else None


@cache
def processor() -> str:
    """Code that was made for one, or by another LLVM, may not run here."""
    features = llvm.get_host_cpu_features().flatten()
    return f"{_target().triple} {llvm.get_host_cpu_name()} {features} {llvm.llvm_version_info}"


@cache
def _target() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_triple(llvm.get_process_triple())
