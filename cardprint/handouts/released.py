"""The template blocks of earlier releases: which of a club's copies are unedited, and which are retired."""

import hashlib
import re
import tomllib
from functools import cache
from pathlib import Path

DIGESTS, RETIRED = "released.txt", "retired.toml"
COMMENT = re.compile(r"{#.*?#}", re.DOTALL)
BLOCK = re.compile(r"{%[-+]?\s*block\s+(\w+).*?{%[-+]?\s*endblock", re.DOTALL)


def digests(file: str, source: str) -> dict[str, str]:
    """For each block of a file such as `hearts/pad`, the line that stands for it in the list of digests."""
    return {
        block[1]: f"{file}.{block[1]} {hashlib.sha256(block[0].encode()).hexdigest()[:10]}"
        for block in BLOCK.finditer(COMMENT.sub("", source))
    }


@cache
def released(templates: Path) -> frozenset[str]:
    return frozenset((templates / DIGESTS).read_text("utf-8").splitlines())


@cache
def retired(templates: Path) -> dict[str, str]:
    """What replaced each retired block, by a name such as `montana/walkthrough.why`."""
    listed = {
        f"{path.parent.name}/{name}": successor
        for path in sorted(templates.glob(f"*/{RETIRED}"))
        for name, successor in tomllib.loads(path.read_text("utf-8")).items()
    }
    names = sorted({line.split()[0] for line in released(templates)})
    whole_files = {name: listed.get(f"{name.partition('.')[0]}.*") for name in names}
    return {name: new for name, new in (whole_files | listed).items() if new and not name.endswith("*")}
