"""Compiling a function with Numba, and telling the user why the first run is slow.

This and `cache` use private parts of Numba, so pyproject.toml allows only versions that were tried.
"""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from cardprint.search.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk. Kernels release the GIL, so threads share work."""
    return _cached(function)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call. Without a Python wrapper it compiles much sooner."""
    compiler = numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, error_model="numpy")
    return cast(Function, compiler(function))


def lean_kernel(function: Function) -> Function:
    """A `kernel` that makes no arrays. Counting no references to them saves a fifth of a beam's time."""
    return _cached(function, _nrt=False)


def lean_inner(function: Function) -> Function:
    """An `inner` that makes no arrays, and is compiled into its callers."""
    compiler = numba.njit(
        no_cpython_wrapper=True, no_cfunc_wrapper=True, error_model="numpy", _nrt=False, forceinline=True
    )
    return cast(Function, compiler(function))


def _cached(function: Function, **options: bool) -> Function:
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    compiled._cache = KernelCache(function)
    return cast(Function, compiled)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    given = False

    def on_start(self, _: object) -> None:
        if not self.given:
            self.given = True
            logging.getLogger("cardprint").info(
                "Preparing the card search for this computer. This happens once, and takes a little while."
            )

    def on_end(self, _: object) -> None:
        """Listeners must have this, but there is nothing to add."""


event.register("numba:compile", _CompileNotice())
