"""Where our commands differ from Typer's: help without `<str>` or `{FILE...}`, and `*.csv` on Windows."""

import glob
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

from cardprint.api import CardprintError


def _without_types(parameters: list[Any]) -> list[Any]:
    for parameter in parameters:
        if isinstance(parameter, TyperArgument) or parameter.is_flag:
            parameter.display_type_rich = lambda ctx: None
    return parameters


def _matches(typed: str) -> Iterator[str]:
    """Windows leaves it to us to find the files that `*` and `?` stand for."""
    if not {"*", "?"} & set(typed) or not Path(typed).suffix or glob.glob(glob.escape(typed)):  # noqa: PTH207
        yield typed
        return
    # Excel keeps a file that begins with ~$ beside each open workbook.
    found = [name for name in glob.glob(typed.replace("[", "[[]")) if not Path(name).name.startswith("~$")]  # noqa: PTH207
    if not found:
        raise CardprintError(
            f"No file matches {typed}. Check the folder, and the ending of the files' names."
        )
    yield from sorted(found)


class Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))


class Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))

    def invoke(self, ctx: Any) -> Any:
        for name in (one.name for one in self.params if isinstance(one, TyperArgument) and one.nargs == -1):
            ctx.params[name] = tuple(
                match for typed in ctx.params[name] or () for match in _matches(str(typed))
            )
        return super().invoke(ctx)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(str(one.metavar) for one in self.params if isinstance(one, TyperArgument))]
