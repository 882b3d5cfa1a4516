"""How a table game or a puzzle hands over its sheets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from cardprint.core.records import Record
from cardprint.page.document import Block
from cardprint.page.voice import Voice


@dataclass(frozen=True)
class Sheet:
    """Blocks that begin a new page, under a masthead. `title` names the template block for that."""

    title: str
    blocks: Sequence[Block]
    landscape: bool = False
    size: float = 13


@runtime_checkable
class HasSheets(Protocol):
    def sheets(self, record: Record, say: Voice) -> Mapping[str, Sequence[Sheet]]:
        """A deal's sheets, by the file that they go in: deals, hints and solutions."""
