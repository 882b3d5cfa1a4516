"""Reading text files however they were saved."""

import codecs
import sys
from pathlib import Path

from cardprint.core.errors import CardprintError, quoted

MEGABYTE = 2**20
STANDARD_INPUT = "-"
# UTF-32's marks begin with UTF-16's, so they come first.
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def name_of(path: Path) -> str:
    return "the input" if str(path) == STANDARD_INPUT else str(path)


def read_bytes(path: Path, megabytes: int) -> bytes:
    limit = megabytes * MEGABYTE
    try:
        if str(path) == STANDARD_INPUT:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise CardprintError(f"{path} can't be read: {error.strerror}. Check its name.") from None
    if len(data) > limit:
        raise CardprintError(f"{name_of(path)} is over the limit of {megabytes} MB. Is it the right file?")
    return data


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """By its byte-order mark, else as UTF-8, else as Windows-1252. Lines end in a plain newline."""
    known = encoding or next((codec for mark, codec in BYTE_ORDER_MARKS if data.startswith(mark)), None)
    for codec in [known] if known else _likely_encodings(data):
        try:
            text = data.decode(codec)
        except UnicodeError:
            continue
        except LookupError:
            raise CardprintError(
                f"There is no encoding called {quoted(codec)}. Try utf-8 or cp1250."
            ) from None
        if "\0" not in text:
            return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    raise CardprintError(f"{name} is not {encoding or 'a plain'} text file. Save it as plain text, in UTF-8.")


def read_text(path: Path, megabytes: int, encoding: str | None = None) -> str:
    return decode(read_bytes(path, megabytes), name_of(path), encoding)


def _likely_encodings(data: bytes) -> list[str]:
    # UTF-16 without its mark gives itself away by a zero byte in every plain letter.
    if data[1::2].count(0) > len(data) // 3:
        return ["utf-16-le"]
    if data[::2].count(0) > len(data) // 3:
        return ["utf-16-be"]
    return ["utf-8", "cp1252"]
