"""The public Python API. These names keep working in every release; all other modules are private.

The heavy libraries are imported by the functions that use them, so importing this is quick.
"""

from cardprint.api.catalogue import GameInfo, games
from cardprint.api.checking import Check, read_records, verify
from cardprint.api.dealing import deal, puzzle, reprint, week
from cardprint.api.output import Written
from cardprint.api.printing import print_answers, print_deals
from cardprint.api.scoring import print_scorepad, print_scores, score
from cardprint.api.solving import solve
from cardprint.api.surveying import print_survey, survey
from cardprint.api.teaching import print_rules
from cardprint.api.terms import init, print_term, read_club, term
from cardprint.api.tournaments import print_tournament, tournament
from cardprint.club.club import Club
from cardprint.club.scorebook import ScoreBook
from cardprint.club.survey import Survey
from cardprint.club.tournament import Sitting
from cardprint.core.errors import CardprintError
from cardprint.core.records import Record
from cardprint.page.style import Style

__all__ = [
    "CardprintError",
    "Check",
    "Club",
    "GameInfo",
    "Record",
    "ScoreBook",
    "Sitting",
    "Style",
    "Survey",
    "Written",
    "deal",
    "games",
    "init",
    "print_answers",
    "print_deals",
    "print_rules",
    "print_scorepad",
    "print_scores",
    "print_survey",
    "print_term",
    "print_tournament",
    "puzzle",
    "read_club",
    "read_records",
    "reprint",
    "score",
    "solve",
    "survey",
    "term",
    "tournament",
    "verify",
    "week",
]
