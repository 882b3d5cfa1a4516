"""The kinds of font file and picture that people have: each works, or gets a true message."""

from io import BytesIO

import pytest
from fontTools.ttLib import TTCollection
from PIL import Image

from cardprint.core.errors import CardprintError
from cardprint.page.style import Style
from cardprint.render.logo import read_logo
from cardprint.render.pdf.file import require_printable
from tests.render.tiny_fonts import tiny_font


def collection(**options):
    fonts = TTCollection()
    fonts.fonts = [tiny_font(**options), tiny_font(name="Second", **options)]
    return fonts


def web_font():
    font = tiny_font()
    font.flavor = "woff"
    return font


def use(font, folder):
    font.save(folder / "font")
    require_printable("אב", Style(font=folder / "font"))


@pytest.mark.parametrize(
    "make",
    [
        collection,
        lambda: tiny_font(licence=4),
        lambda: tiny_font(default_weight=400),
        lambda: tiny_font(name="SourceSansPro-Regular"),
    ],
)
def test_fonts_that_work(make, tmp_path, caplog):
    use(make(), tmp_path)
    assert not caplog.messages


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: tiny_font(postscript=True), "PostScript outlines"),
        (lambda: collection(postscript=True), "PostScript outlines"),
        (lambda: tiny_font(licence=2), "may not be embedded"),
        (lambda: tiny_font(licence=0x100), "may not be embedded"),
        (lambda: collection(licence=0x200), "may not be embedded"),
        (web_font, "WOFF"),
    ],
)
def test_fonts_that_are_refused(make, message, tmp_path):
    with pytest.raises(CardprintError, match=message):
        use(make(), tmp_path)


def test_a_variable_font_that_prints_thin_gets_a_warning(tmp_path, caplog):
    use(tiny_font(default_weight=100), tmp_path)
    assert "very thin" in caplog.text


def logo(picture, path, **options):
    picture.save(path, **options)
    return Image.open(BytesIO(read_logo(path, grey=False).png))


@pytest.mark.parametrize(
    ("name", "mode", "paint", "options", "seen"),
    [
        ("deep.png", "I;16", 0x8000, {}, (128, 128, 128)),
        ("deep.png", "I;16", 0x8000, {"transparency": 0x8000}, (255, 255, 255)),
        ("press.jpg", "CMYK", (0, 255, 255, 0), {}, (255, 0, 0)),
        ("palette.png", "P", (0, 0, 200), {}, (0, 0, 200)),
        ("palette.png", "P", (0, 0, 200), {"transparency": 0}, (255, 255, 255)),
        ("faint.png", "RGBA", (0, 0, 0, 128), {}, (127, 127, 127)),
        ("faint.png", "LA", (0, 128), {}, (127, 127, 127)),
        ("scan.png", "1", 0, {}, (0, 0, 0)),
    ],
)
def test_a_logo_keeps_its_colour(name, mode, paint, options, seen, tmp_path):
    printed = logo(Image.new(mode, (8, 8), paint), tmp_path / name, **options)
    assert printed.getpixel((4, 4)) == pytest.approx(seen, abs=2)


def test_a_photograph_is_turned_the_right_way_up(tmp_path):
    sideways, exif = Image.new("L", (32, 16), "white"), Image.Exif()
    sideways.paste(0, (0, 0, 16, 16))
    exif[0x0112] = 6  # to be turned a quarter clockwise
    printed = logo(sideways, tmp_path / "photo.jpg", exif=exif).convert("L")
    assert printed.size == (16, 32) and printed.getpixel((8, 4)) < 9 and printed.getpixel((8, 28)) > 246


def test_a_white_logo_gets_a_warning(tmp_path, caplog):
    logo(Image.new("RGBA", (8, 8), "white"), tmp_path / "white.png")
    assert "all white" in caplog.text


def test_logos_that_are_refused(tmp_path, monkeypatch):
    picture, path = Image.linear_gradient("L"), tmp_path / "logo.png"
    with pytest.raises(CardprintError, match="not a PNG or JPEG"):
        logo(picture, path, format="GIF")
    picture.save(path)
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(CardprintError, match="damaged or incomplete"):
        read_logo(path, grey=False)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 60_000)
    with pytest.raises(CardprintError, match="too many pixels"):
        logo(picture, path)
