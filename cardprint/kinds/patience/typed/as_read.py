"""A typed deal's table as it was read."""

from cardprint.kinds.patience.typed.reading import table_lines

__all__ = ["table_lines"]
