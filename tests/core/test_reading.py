"""Bytes to text, however the file was saved."""

import pytest

from cardprint.core.errors import CardprintError
from cardprint.core.reading import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["Ann,Bob\n✓,✓\n✓,\n", "Ann,Bob\n−5,12\n", "−", "Zoë,Łukasz,美咲\n", "\n"])
def test_unicode_is_read_as_it_was_written(text, encoding):
    assert decode(text.encode(encoding), "night.csv") == text


def test_what_is_not_unicode_is_windows_1252():
    assert decode("Søren’s,Zoë\r\n–5,€\r\n\x1a".encode("cp1252"), "night.csv") == "Søren’s,Zoë\n–5,€\n"


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16-le", "utf-8-sig"])
def test_a_named_encoding_is_obeyed(encoding):
    assert decode("Łukasz".encode(encoding), "night.csv", encoding) == "Łukasz"


@pytest.mark.parametrize(
    ("data", "encoding", "refusal"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", None, "night.csv is not a plain text file"),
        (b"Zo\xeb", "utf-8", "night.csv is not utf-8 text"),
        (b"Ann", "klingon", 'no encoding called "klingon"'),
        (b"Ann", "hex", 'no encoding called "hex"'),
    ],
)
def test_what_cannot_be_read_is_refused(data, encoding, refusal):
    with pytest.raises(CardprintError, match=refusal):
        decode(data, "night.csv", encoding)
