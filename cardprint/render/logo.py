"""The club's logo."""

import logging
import warnings
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from cardprint.core.errors import CardprintError
from cardprint.core.problems import Problem
from cardprint.core.reading import read_bytes
from cardprint.page.document import Logo

MOST_MEGABYTES = 20
# Over 300 dots to the inch at the size printed, and still a small file.
MOST_PIXELS = (900, 300)


def read_logo(path: Path, *, grey: bool) -> Logo:
    picture = _picture(path)
    picture.thumbnail(MOST_PIXELS)
    on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    if on_white.convert("L").getextrema() == (255, 255):
        logging.getLogger("cardprint").warning("The logo %s is all white, so it won't show on paper.", path)
    out = BytesIO()
    on_white.convert("L" if grey else "RGB").save(out, "PNG")
    return Logo(out.getvalue(), picture.width / picture.height)


def _picture(path: Path) -> Image.Image:
    data = read_bytes(path, MOST_MEGABYTES)
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            picture = Image.open(BytesIO(data), formats=("PNG", "JPEG"))
        return _in_colour(ImageOps.exif_transpose(picture))
    except UnidentifiedImageError:
        fault = "is not a PNG or JPEG picture. Save it as one of those."
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        fault = "has too many pixels. Save a smaller copy: 1,000 across is plenty."
    except (OSError, ValueError, SyntaxError):
        fault = "is damaged or incomplete. Save it again."
    raise CardprintError(Problem(f"The logo {path}", kind="own-file"), f" {fault}")


def _in_colour(picture: Image.Image) -> Image.Image:
    if not picture.mode.startswith("I"):
        return picture.convert("RGBA")
    # Pillow would clip 16-bit greys to white, where they need scaling.
    deep, clear = picture.convert("I"), picture.info.get("transparency")
    greys = deep.point([grey >> 8 for grey in range(1 << 16)], "L")
    opacity = deep.point([0 if grey == clear else 255 for grey in range(1 << 16)], "L")
    return Image.merge("RGBA", (greys, greys, greys, opacity))
