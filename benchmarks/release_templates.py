"""At a release, add its template blocks to templates/released.txt: python benchmarks/release_templates.py

A club's copy of a listed block counts as unedited, and gives way to the wording of any later release.
"""

import argparse
from pathlib import Path

from cardprint.handouts.templates import BUILT_IN, DIGESTS, ENDING, digests, released, template_files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=BUILT_IN, help="the release's templates")
    folder = parser.parse_args().folder
    lines = set(released(BUILT_IN))
    for name in template_files(folder):
        lines.update(digests(name.removesuffix(ENDING), (folder / name).read_text("utf-8")).values())
    (BUILT_IN / DIGESTS).write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")


if __name__ == "__main__":
    main()
