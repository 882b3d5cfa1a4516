"""Marking functions to be compiled.

Importing Numba takes longer than dealing a week, so only a run that has something to compile does it. The
rest call the machine code that such a run left behind. That code has no runtime to lean on: a kernel makes
no arrays and raises nothing. It takes arrays, numbers and tuples of them, and returns a few numbers at most.
"""

import logging
from collections.abc import Callable, Hashable
from functools import cached_property, update_wrapper
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast

from cardprint.core.cache import kept, source_digest
from cardprint.search.machine_code import MachineCode, Routine, laid_out, processor

Function = TypeVar("Function", bound=Callable[..., Any])

COMPILER = Path(__file__).with_name("compiling.py")


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk. Kernels release the GIL, so threads share work."""
    return cast(Function, Kernel(function))


def inner(function: Function) -> Function:
    """A function that only kernels call."""
    return cast(Function, Compiled(function))


def inlined(function: Function) -> Function:
    """An `inner` that is compiled into each of its callers."""
    return cast(Function, Compiled(function, inline=True))


class Compiled:
    def __init__(self, function: Callable[..., Any], *, inline: bool = False) -> None:
        self.function, self.inline = function, inline
        update_wrapper(self, function)  # type: ignore[arg-type]

    @cached_property
    def compiler(self) -> Any:
        from cardprint.search.compiling import Compiler

        return Compiler(self.function, inline=self.inline)

    @property
    def _numba_type_(self) -> Any:
        """How Numba learns what this is, when it meets it in a kernel."""
        return self.compiler._numba_type_


class Kernel(Compiled):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._routines: dict[Hashable, Routine] = {}
        self._loading = Lock()

    def __call__(self, *arguments: object) -> Any:
        signature, words = laid_out(arguments)
        if signature not in self._routines:
            with self._loading:
                if signature not in self._routines:
                    self._routines[signature] = self._routine(signature, arguments)
        return self._routines[signature](words)

    def _routine(self, signature: Hashable, arguments: tuple[object, ...]) -> Routine:
        def compiled() -> bytes:
            from cardprint.search.compiling import machine_code

            return machine_code(self.compiler, arguments).to_bytes()

        # Numba's own cache notices neither an upgrade of ours nor a change in another file.
        source = source_digest(Path(self.function.__code__.co_filename)) + source_digest(COMPILER)
        name = f"{self.function.__module__}.{self.function.__name__}"
        code = kept(name, f"{signature}{source}{processor()}", compiled, _warn_unkept)
        return Routine(MachineCode.from_bytes(code), arguments)


def _warn_unkept(folder: Path, error: OSError) -> None:
    logging.getLogger("cardprint").warning(
        "The card search can't be kept in %s (%s), so it will be prepared again next time.",
        folder,
        error.strerror,
    )
