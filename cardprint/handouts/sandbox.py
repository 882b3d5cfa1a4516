"""Where templates run, and their filters. A club’s are in a sandbox that counts their work, so that all
computers agree on what is too much."""

import datetime
from collections.abc import Iterable, Iterator, Sized
from functools import cache
from typing import Any

from babel import Locale, UnknownLocaleError, dates, lists
from jinja2 import Environment, StrictUndefined, Undefined, nodes, pass_context
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from cardprint.handouts.markdown import escape

# Where a context keeps the way to other blocks, and its allowance. No template can reach what is not a name.
RENDER, LEFT = "render a block", "allowance left"
ENGLISH = Locale("en", "GB")  # which puts no comma before "and"


def _locale(context: Context) -> Locale:
    return _known(context[RENDER]((), "words.language", context.parent))


@cache
def _known(tag: str) -> Locale:
    try:
        locale = Locale.parse(tag.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return ENGLISH
    return ENGLISH if locale.language == "en" else locale


@pass_context
def series(context: Context, items: Iterable[object], last: str | None = None) -> str:
    words = [*map(str, items)]
    if last is None or len(words) < 2:
        return lists.format_list(words, locale=_locale(context))
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


@pass_context
def plural(context: Context, count: float, one: str, other: str, **forms: str) -> str:
    return {"one": one, **forms}.get(_locale(context).plural_form(count), other)


@pass_context
def long_date(context: Context, day: tuple[int, int, int]) -> str:
    locale = _locale(context)
    pattern = "EEEE d MMMM y" if locale.language == "en" else "full"
    return escape(dates.format_date(datetime.date(*day), pattern, locale))


@pass_context
def rank(context: Context, number: int) -> str:
    return str(context[RENDER]((), "words.rank", {**context.parent, "rank": number}))


def percent(share: float) -> str:
    return f"{round(share * 100)}%"


FILTERS = {function.__name__: function for function in (series, plural, long_date, rank, percent)}

LONGEST_BLOCK, MOST_WORK, DEEPEST = 50_000, 100_000, 60
LETTERS_A_UNIT, UNITS_A_CALL = 20, 10
COUNTED = "counted work"  # It is not a name, so no template can reach this filter.
# What can be slow, or can give more than it was given.
COSTLY = (nodes.Call, nodes.Filter, nodes.Concat, nodes.Add, nodes.Mul, nodes.Mod)


class Allowance:
    """For one block. Whatever it calls draws on the same allowance."""

    work, depth = MOST_WORK, DEEPEST

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise SecurityError("This repeats too many times, or makes too much text, to be printed")

    def __enter__(self) -> None:
        if not self.depth:
            raise SecurityError("This calls itself over and over, so it would never finish")
        self.depth -= 1

    def __exit__(self, *_: object) -> None:
        self.depth += 1


@pass_context  # which keeps Jinja from working it out while it compiles
def _counted(context: Context, value: Any) -> Any:
    if isinstance(value, Iterator) and not isinstance(value, LoopContext):
        return (_counted(context, item) for item in value)
    if isinstance(value, range):
        size = len(value[:MOST_WORK])
    else:
        size = len(value) if isinstance(value, Sized) and not isinstance(value, Undefined) else 0
    context[LEFT].spend(1 + (size // LETTERS_A_UNIT if isinstance(value, str) else size))
    return value


class _Counting(NodeTransformer):
    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        # Jinja needs the call of a call block as it is, so only what is inside it is counted.
        if isinstance(node, nodes.CallBlock):
            node.body = [*map(self.visit, node.body)]
            super().generic_visit(node.call)
            return node
        super().generic_visit(node)
        if isinstance(node, nodes.For):
            node.iter = self._through_counter(node.iter)
        elif isinstance(node, nodes.Output):
            node.nodes = [*map(self._through_counter, node.nodes)]
        return self._through_counter(node) if isinstance(node, COSTLY) else node

    @staticmethod
    def _through_counter(node: nodes.Node) -> nodes.Filter:
        if isinstance(node, nodes.Filter) and node.name == COUNTED:
            return node
        return nodes.Filter(node, COUNTED, [], [], None, None, lineno=node.lineno)


class _ClubSandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        """A slip with these two could fill the computer's memory before the result was counted."""
        numbers = [abs(side) for side in (left, right) if isinstance(side, int)]
        length = max((len(side) for side in (left, right) if isinstance(side, Sized)), default=1)
        if operator == "**" or max(numbers, default=0) * length > LONGEST_BLOCK:
            raise SecurityError("That number is too large for a template")
        return left * right

    def call(self, context: Context, callee: Any, /, *args: Any, **kwargs: Any) -> Any:
        if isinstance(callee, LoopContext):  # A recursive loop starts again, over its argument.
            args = tuple(_counted(context, items) for items in args)
        context[LEFT].spend(UNITS_A_CALL)
        with context[LEFT]:
            return super().call(context, callee, *args, **kwargs)


def counting(tree: nodes.Template) -> nodes.Template:
    """Make every loop, call and piece of text in a club's template draw on the allowance."""
    _Counting().visit(tree)
    tree.set_environment(CLUBS)
    return tree


_SETTINGS: dict[str, Any] = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
OURS = Environment(**_SETTINGS)
OURS.filters.update(FILTERS)
CLUBS = _ClubSandbox(**_SETTINGS, optimized=False)
CLUBS.filters.update({**FILTERS, COUNTED: _counted})
CLUBS.globals["range"] = range  # It is counted like any list, and so is refused in the same words.
