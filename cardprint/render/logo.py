"""The club's logo."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

from cardprint.core.errors import CardprintError
from cardprint.core.reading import read_bytes
from cardprint.page.document import Logo
from cardprint.render.box import Box
from cardprint.render.pen import Pen

MOST_MEGABYTES = 20
HEIGHT, WIDEST = 64, 200
# Over 300 dots to the inch at the size printed, and still a small file.
MOST_PIXELS = (900, 300)


def read_logo(path: Path, *, grey: bool) -> Logo:
    data = read_bytes(path, MOST_MEGABYTES)
    try:
        picture = ImageOps.exif_transpose(Image.open(BytesIO(data), formats=("PNG", "JPEG"))).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        raise CardprintError(
            f"The logo {path} is not a PNG or JPEG picture. Save it as one of those."
        ) from None
    picture.thumbnail(MOST_PIXELS)
    on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    out = BytesIO()
    on_white.convert("L" if grey else "RGB").save(out, "PNG")
    return Logo(out.getvalue(), picture.width / picture.height)


def set_logo(logo: Logo, measure: float) -> Box:
    width = min(HEIGHT * logo.aspect, WIDEST)
    height = width / logo.aspect

    def paint(pen: Pen, x: float, top: float) -> None:
        pen.canvas.drawImage(
            ImageReader(BytesIO(logo.png)), x + (measure - width) / 2, top - height, width, height
        )

    return Box(measure, height, paint)
