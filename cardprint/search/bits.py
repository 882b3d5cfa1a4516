"""Sets held as one bit a member, for the kernels."""

from cardprint.search.kernel import inlined


@inlined
def how_many(members: int) -> int:
    """The compiler knows this loop, and makes it one instruction."""
    total = 0
    while members:
        members &= members - 1
        total += 1
    return total


@inlined
def lowest(members: int) -> int:
    return how_many((members & -members) - 1)
