"""The public Python API. These names keep working in every release; all other modules are private.

The heavy libraries are imported by the functions that use them, so importing this is quick.
"""

from cardprint.api.catalogue import GameInfo, games
from cardprint.api.checking import Check, read_records, verify
from cardprint.api.dealing import deal, puzzle, reprint, week
from cardprint.api.output import Written
from cardprint.api.printing import print_answers, print_deals
from cardprint.api.solving import solve
from cardprint.api.teaching import print_rules
from cardprint.core.errors import CardprintError
from cardprint.core.records import Record
from cardprint.page.style import Style

__all__ = [
    "CardprintError",
    "Check",
    "GameInfo",
    "Record",
    "Style",
    "Written",
    "deal",
    "games",
    "print_answers",
    "print_deals",
    "print_rules",
    "puzzle",
    "read_records",
    "reprint",
    "solve",
    "verify",
    "week",
]
