"""Tables and grids."""

from collections.abc import Iterable, Sequence

from cardprint.page.document import Cell, Grid, GridRow, Table
from cardprint.page.text import Align, bare
from cardprint.render.html.fonts import width
from cardprint.render.html.markup import figures, tag
from cardprint.render.html.prose import Prose

MOST_ROOMY_COLUMNS = 4


def table(block: Table, prose: Prose) -> str:
    if not block.header:
        # Its cells are read like a book, so they can wrap at any width.
        cells = [cell for row in block.rows for cell in row if cell]
        longest = max(width(bare(cell), bold=True) for cell in cells)
        return tag(
            "ol",
            *(tag("li", prose(cell)) for cell in cells),
            class_="cells",
            style=f"--longest:{figures(longest)}em",
        )
    rows = [
        tuple(Cell(text, align=Align.LEFT if n < block.left else Align.CENTRE) for n, text in enumerate(row))
        for row in block.rows
    ]
    return _table(rows[: block.header], [rows[block.header :]], max(block.left - 1, 0), prose, "")


def grid(block: Grid, prose: Prose) -> str:
    return _table(block.header, block.bands, 0, prose, "grid")


def _table(
    header: Sequence[GridRow], bands: Iterable[Sequence[GridRow]], naming: int, prose: Prose, kind: str
) -> str:
    """The cell at `naming` heads its row. A table that no screen could hold scrolls by itself."""

    def cell(content: Cell, scope: str | None) -> str:
        scope = scope if bare(content.text).strip() else None
        return tag(
            "th" if scope else "td",
            prose(content.text),
            scope=scope,
            colspan=content.span if content.span > 1 else None,
            class_=None if content.align is Align.CENTRE else content.align.name.lower(),
        )

    def row(cells: GridRow) -> str:
        return tag("tr", *(cell(each, "row" if n == naming else None) for n, each in enumerate(cells)))

    head = tag("thead", *(tag("tr", *(cell(each, "col") for each in cells)) for cells in header))
    bodies = (tag("tbody", *map(row, band)) for band in bands)
    is_dense = max(map(len, header), default=0) > MOST_ROOMY_COLUMNS
    inside = tag("table", head, *bodies, class_=f"{kind} {'dense' * is_dense}".strip())
    return tag("div", inside, class_="table", tabindex=0)
