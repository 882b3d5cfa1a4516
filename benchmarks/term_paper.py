"""The paper that the starter term takes, for 30 members: python benchmarks/term_paper.py"""

import re
import tempfile
from pathlib import Path

from cardprint import api

MEMBERS = 30


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        api.init(folder)
        path, out = Path(folder, "club.toml"), Path(folder, "output")
        path.write_text(
            re.sub(r"(?m)^members = \d+", f"members = {MEMBERS}", path.read_text("utf-8")), "utf-8"
        )
        club = api.read_club(path)
        api.print_term(club, out=out)
        lists = (each for meeting in club.meetings for each in api.print_lists(club, meeting.week, out=out))
        print(f"{sum(each.sheets for each in lists) / club.members:.1f} sheets a member")


if __name__ == "__main__":
    main()
