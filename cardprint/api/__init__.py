"""The public Python API. These names keep working in every release; all other modules are private.

The heavy libraries are imported by the functions that use them, so importing this is quick.
"""

from cardprint.clubfile.club import Club
from cardprint.clubfile.keeping import ClubFile, init, open_club, read_club, save_club
from cardprint.core.errors import CardprintError
from cardprint.core.options import read_rules
from cardprint.core.records import Record
from cardprint.core.work import Progress
from cardprint.core.writing import Written
from cardprint.deals.checking import Check, read_records, verify
from cardprint.deals.dealing import deal, puzzle, reprint, week
from cardprint.deals.explaining import Explanation, explain
from cardprint.deals.solving import solve
from cardprint.deals.survey import Survey, print_survey, survey
from cardprint.handouts.course import Lesson
from cardprint.handouts.printing import check_printing, print_answers, print_deals
from cardprint.jobs.answers import verdict_of
from cardprint.jobs.catalogue import INKS, LEVELS, PAPERS, GameInfo, games, house_rules
from cardprint.jobs.job import HOW_TO_PRINT
from cardprint.jobs.night import print_standings, standings_board
from cardprint.jobs.scoring import pad_names, print_scorepad, print_scores, score
from cardprint.jobs.teaching import course, print_course, print_rules
from cardprint.league.choices import League, read_league, save_league
from cardprint.league.choices import record as record_choice
from cardprint.league.standings import Standings, standings
from cardprint.night.keeping import (
    TypedHand,
    enter_scores,
    redate_night,
    rename_players,
    replace_night,
    reprint_night,
)
from cardprint.night.night import Sitting
from cardprint.night.table import TableScores
from cardprint.night.tournament import print_tournament, reseat, tournament
from cardprint.night.workbook import NightBook, read_night
from cardprint.page.style import Style
from cardprint.scores.questions import QuestionError
from cardprint.scores.scorebook import ScoreBook
from cardprint.term.dealing import term
from cardprint.term.folders import print_term, redeal_week
from cardprint.term.print_lists import PrintList, print_lists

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
    "League",
    "Lesson",
    "NightBook",
    "PrintList",
    "Progress",
    "QuestionError",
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
    "read_league",
    "read_night",
    "read_records",
    "read_rules",
    "record_choice",
    "redate_night",
    "redeal_week",
    "rename_players",
    "replace_night",
    "reprint",
    "reprint_night",
    "reseat",
    "save_club",
    "save_league",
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
