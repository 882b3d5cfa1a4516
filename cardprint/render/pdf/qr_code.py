"""The QR code that leads from a sheet to its part of the edition for a screen."""

from itertools import groupby

from cardprint.page.document import Link
from cardprint.render.pdf.box import Box
from cardprint.render.pdf.pen import Pen

# In points. It is the same for any address, so pages can be fitted before their file has a name.
SIDE = 58
# A reader needs four modules of white all round, and the coarsest code has 29 to a side.
QUIET = 4 * SIDE / 29


def qr_code(link: Link) -> Box:
    def paint(pen: Pen, x: float, top: float) -> None:
        import segno

        address = f"{pen.address}#{link.anchor}"
        rows = segno.make_qr(address).matrix
        runs = []
        for down, row in enumerate(rows):
            for is_dark, run in groupby(range(len(row)), row.__getitem__):
                first, *others = run
                runs += [f"{first} {down} {1 + len(others)} 1 re"] * is_dark
        module = SIDE / len(rows)
        # One path, so that no hairline shows between its modules.
        pen.canvas.addLiteral(f"q {module:.4f} 0 0 {-module:.4f} {x:.2f} {top:.2f} cm {' '.join(runs)} f Q")
        pen.canvas.linkURL(address, (x, top - SIDE, x + SIDE, top))

    return Box(SIDE, SIDE, paint)
