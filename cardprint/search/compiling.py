"""Compiling a function with Numba, and telling the user why the first run is slow.

This uses private parts of Numba, so pyproject.toml allows only versions that were tried.
"""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any

import numba

from cardprint.search.machine_code import MachineCode


def compiler_of(function: Callable[..., Any], *, inline: bool) -> Any:
    """It makes no wrappers for Python and counts no references, which saves time now and in every search."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False, "forceinline": inline}
    return numba.njit(error_model="numpy", **options)(function)


def machine_code(compiler: Any, arguments: tuple[object, ...]) -> MachineCode:
    _give_notice()
    types = tuple(map(numba.typeof, arguments))
    compiler.compile(types)
    compiled = compiler.overloads[types]
    called = (each.name for each in compiled.library._final_module.functions if each.is_declaration)
    if compiled.library.has_dynamic_globals or any(not name.startswith("llvm.") for name in called):
        raise TypeError(f"{compiler.__name__} needs more than its own code, so another run couldn't load it.")
    returned = numba.types.unliteral(compiled.signature.return_type)
    numbers = returned if isinstance(returned, numba.types.BaseTuple) else [returned]
    results = [str(numba.types.unliteral(number)) for number in numbers if number != numba.types.none]
    return MachineCode(compiled.fndesc.llvm_func_name, results, compiled.library._get_compiled_object())


@cache
def _give_notice() -> None:
    logging.getLogger("cardprint").info(
        "Preparing a card search for this computer. Each is prepared only once, and takes a little while."
    )
