"""The web address of the folder where a club puts its HTML files. It is only ever printed."""

import re
from urllib.parse import quote, urlsplit

from cardprint.core.errors import CardprintError, quoted

# With a file's name, a longer one makes a QR code too fine for a photocopy.
LONGEST = 80
IN_A_PATH = "/%~@:+,=!$&()*;"
EXAMPLE = '"https://example.org/cards/"'


def read_address(typed: str) -> str:
    """The address with a slash at its end, ready for a file's name."""
    address = typed.strip()
    if fault := _fault(address):
        raise CardprintError(f"The address {quoted(typed)} {fault}.", parameter="address")
    parts = urlsplit(address)
    address = f"{parts.scheme}://{parts.netloc}{quote(parts.path.rstrip('/'), safe=IN_A_PATH)}/"
    if len(address) > LONGEST:
        raise CardprintError(
            f"The address is over {LONGEST} characters, too long for a small QR code. Use a shorter one.",
            parameter="address",
        )
    return address


def _fault(address: str) -> str | None:
    if not re.match(r"https?://", address, re.IGNORECASE):
        return f"must begin with https:// or http://, like {EXAMPLE}"
    if not re.match(r"https?://[\w-]+(\.[\w-]+)*(:\d{1,5})?(/|$)", address, re.IGNORECASE):
        return f"needs a site's name after the //, like {EXAMPLE}"
    if re.search(r"[?#\\\x00-\x1f]|\.html?$", address, re.IGNORECASE):
        return f"must be that of a folder, to which a file's name can be added, like {EXAMPLE}"
    return None
