"""Writing HTML."""

import json
from html import escape


def tag(name: str, /, *inside: str, **attributes: object) -> str:
    """What is `inside` must be HTML already."""
    return f"<{name}{_attributes(attributes)}>{''.join(inside)}</{name}>"


def empty(name: str, /, **attributes: object) -> str:
    return f"<{name}{_attributes(attributes)}/>"


def words(text: str) -> str:
    return escape(text, quote=False)


def data(value: object) -> str:
    """JSON for the page's script, which no text in it can end early."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return tag("script", text.replace("<", "\\u003c"), type="application/json")


def figures(number: float, decimals: int = 1) -> str:
    return f"{round(number, decimals) + 0:g}"


def _attributes(attributes: dict[str, object]) -> str:
    """`aria_label` is written aria-label, and `class_` class. One that is None or "" is left out."""
    return "".join(
        f' {name.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for name, value in attributes.items()
        if value not in (None, "")
    )


def _value(value: object) -> str:
    return figures(value) if isinstance(value, float) else escape(str(value))
