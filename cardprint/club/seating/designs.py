"""Known designs."""

from collections.abc import Iterator

from cardprint.club.seating.night import Night
from cardprint.club.seating.room import Groups


def designs(night: Night) -> Iterator[list[Groups]]:
    yield from ()
