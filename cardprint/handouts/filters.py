"""The filters that templates have beyond Jinja's own. Babel knows each language's ways."""

import datetime
from collections.abc import Iterable
from functools import cache

from babel import Locale, UnknownLocaleError, dates, lists
from jinja2 import pass_context
from jinja2.runtime import Context

from cardprint.handouts.markdown import escape

# Where a context keeps the way to other blocks. It is not a name, so no template can reach it.
RENDER = "render a block"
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
