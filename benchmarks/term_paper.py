"""The starter term's paper, time and largest file: python benchmarks/term_paper.py

The first run on a computer also compiles the searches, so its time is no guide."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

from cardprint import api

MEMBERS, MANY_MEMBERS = 30, 200


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        api.init(folder)
        starter, out = api.read_club(Path(folder, "club.toml")), Path(folder, "output")
        club, start = replace(starter, members=MEMBERS), time.process_time()
        api.print_term(club, out=out, jobs=1)
        print(f"{time.process_time() - start:.1f} seconds on one core")
        lists = (each for meeting in club.meetings for each in api.print_lists(club, meeting.week, out=out))
        print(f"{sum(each.sheets for each in lists) / MEMBERS:.1f} sheets a member, for {MEMBERS}")
        api.print_term(replace(starter, members=MANY_MEMBERS), out=out, print_shop=True)
        for name in ("print-all.pdf", "print-shop.pdf"):
            largest = max(path.stat().st_size for path in out.rglob(name))
            print(f"{name} is at most {largest / 1e6:.1f} MB, for {MANY_MEMBERS}")


if __name__ == "__main__":
    main()
