"""Where our commands differ from Typer's: help without `<str>` or `{FILE...}`, and `*.csv` on Windows."""

import glob
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

from cardprint.cli.problems import spoken


class RefusalError(Exception):
    """Bad input, in the words that the user is shown."""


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
        raise RefusalError(f"No file matches {typed}. Check the folder, and the ending of the files' names.")
    yield from sorted(found)


class Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))


class Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Under the headings that they ask for."""
        sections = defaultdict(list)
        for one in self.get_params(ctx):
            usual = "Arguments" if isinstance(one, TyperArgument) else "Options"
            sections[one.rich_help_panel or usual].append(one.get_help_record(ctx))
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl([*filter(None, rows)])

    def invoke(self, ctx: Any) -> Any:
        from cardprint.api import CardprintError

        for name in (one.name for one in self.params if isinstance(one, TyperArgument) and one.nargs == -1):
            ctx.params[name] = tuple(
                match for typed in ctx.params[name] or () for match in _matches(str(typed))
            )
        try:
            return super().invoke(ctx)
        except CardprintError as error:
            raise RefusalError(spoken(error)) from None

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(str(one.metavar) for one in self.params if isinstance(one, TyperArgument))]
