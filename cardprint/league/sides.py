"""Two partners' names in one cell."""

import re
from collections.abc import Sequence

# A name may hold one of the later ones itself.
JOINERS = (" / ", " + ", " & ", " and ", "/", "+", "&", ",")


def partners_in(side: str) -> list[str]:
    """The two names in it, or none."""
    splits = ([name.strip() for name in re.split(re.escape(j), side, flags=re.IGNORECASE)] for j in JOINERS)
    return next((names for names in splits if len(names) == 2 and all(names)), [])


def side_name(team: Sequence[str]) -> str:
    """As the pad has it, unless that would be read as other names."""
    side = " and ".join(team)
    return side if partners_in(side) == list(team) else JOINERS[0].join(team)
