"""Compiling a function with Numba, and telling the user why the first run is slow.

This uses private parts of Numba, so pyproject.toml allows only versions that were tried.
"""

import logging
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

import numba
from numba.core.registry import CPUDispatcher

from cardprint.search.machine_code import MachineCode


class Compiler(CPUDispatcher):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], *, inline: bool) -> None:
        # Making no wrappers for Python and counting no references saves time now, and in every search.
        options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False, "forceinline": inline}
        super().__init__(function, targetoptions={"nopython": True, "error_model": "numpy", **options})

    def get_call_template(self, arguments: Iterable[Any], named: Mapping[str, Any]) -> Any:
        """Numba would compile a function anew for each constant and each size of integer that it is given."""
        return super().get_call_template([*map(_widened, arguments)], named)


def _widened(kind: Any) -> Any:
    kind = numba.types.unliteral(kind)
    return numba.int64 if isinstance(kind, numba.types.Integer) and kind != numba.uint64 else kind


def machine_code(compiler: Compiler, arguments: tuple[object, ...]) -> MachineCode:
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
        "Preparing a card search for this computer. Each is prepared only once, and takes a little while.",
        extra={"while_waiting": True},
    )
