"""The public Python API. These names keep working in every release; all other modules are private.

The heavy libraries are imported by the functions that use them, so importing this is quick.
"""

from cardprint.api.advice import HOW_TO_PRINT, verdict_of
from cardprint.api.catalogue import INKS, LEVELS, PAPERS, GameInfo, games, house_rules
from cardprint.api.checking import Check, read_records, verify
from cardprint.api.club_editing import ClubFile, open_club, save_club
from cardprint.api.clubs import init, read_club
from cardprint.api.courses import course, print_course
from cardprint.api.dealing import deal, puzzle, reprint, week
from cardprint.api.explaining import explain
from cardprint.api.leagues import print_standings, standings, standings_board
from cardprint.api.nights import enter_scores, read_night, rename_players, replace_night
from cardprint.api.output import Written
from cardprint.api.print_lists import PrintList, print_lists
from cardprint.api.printing import check_printing, print_answers, print_deals
from cardprint.api.redealing import redeal_week
from cardprint.api.rule_sheets import print_rules
from cardprint.api.scoring import pad_names, print_scorepad, print_scores, score
from cardprint.api.solving import solve
from cardprint.api.surveying import print_survey, survey
from cardprint.api.term_printing import print_term
from cardprint.api.terms import term
from cardprint.api.tournaments import print_tournament, reseat, tournament
from cardprint.api.work import Progress
from cardprint.club.club import Club
from cardprint.club.explanation import Explanation
from cardprint.club.league.table import Standings
from cardprint.club.lessons import Lesson
from cardprint.club.night.book import NightBook, TableScores
from cardprint.club.night.entering import TypedHand
from cardprint.club.night.night import Sitting
from cardprint.club.scorebook import ScoreBook
from cardprint.club.survey import Survey
from cardprint.core.errors import CardprintError
from cardprint.core.options import read_rules
from cardprint.core.records import Record
from cardprint.page.style import Style

__all__ = [
    "HOW_TO_PRINT",
    "INKS",
    "LEVELS",
    "PAPERS",
    "CardprintError",
    "Check",
    "Club",
    "ClubFile",
    "Explanation",
    "GameInfo",
    "Lesson",
    "NightBook",
    "PrintList",
    "Progress",
    "Record",
    "ScoreBook",
    "Sitting",
    "Standings",
    "Style",
    "Survey",
    "TableScores",
    "TypedHand",
    "Written",
    "check_printing",
    "course",
    "deal",
    "enter_scores",
    "explain",
    "games",
    "house_rules",
    "init",
    "open_club",
    "pad_names",
    "print_answers",
    "print_course",
    "print_deals",
    "print_lists",
    "print_rules",
    "print_scorepad",
    "print_scores",
    "print_standings",
    "print_survey",
    "print_term",
    "print_tournament",
    "puzzle",
    "read_club",
    "read_night",
    "read_records",
    "read_rules",
    "redeal_week",
    "rename_players",
    "replace_night",
    "reprint",
    "reseat",
    "save_club",
    "score",
    "solve",
    "standings",
    "standings_board",
    "survey",
    "term",
    "tournament",
    "verdict_of",
    "verify",
    "week",
]
