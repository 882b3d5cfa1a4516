"""The scored version shares its words, and so its checks, with the plain one."""

from tests.claims.crazy_eights import LEVELS, faults

__all__ = ["LEVELS", "faults"]
