"""The jobs. Each is declared once, as a `Job`, and its command and its form on the page follow from that."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardprint.jobs.job import Job

# The module in which each is NAME_JOB, and what it does, so that listing the jobs loads none of them.
JOBS = {
    "week": ("deals", "Print a dated deal for each day, or a table game's puzzle, with hints and solutions."),
    "puzzle": ("deals", "Print pencil puzzles, with proved answers."),
    "course": (
        "teaching",
        "Print a workbook that teaches a game's techniques, and pocket cards that list them.",
    ),
    "deal": ("deals", "Print undated deals with hints and solutions, or a table game's example round."),
    "reprint": ("deals", "Print earlier deals again, from the codes on their pages or from their records."),
    "solve": ("answers", "Say whether a deal that you typed can be won, and show how."),
    "verify": ("answers", "Replay each record's moves through the rules, and check what it claims."),
    "explain": ("answers", "Show a patience deal's plans, notes and hints on the screen."),
    "rules": ("teaching", "Print illustrated rules: a sheet a game, half-sheet cards or a booklet."),
    "scorepad": ("scoring", "Print blank score sheets, or a club log for a patience game."),
    "score": ("scoring", "Check typed-in scores and print them. Several games give the season's standings."),
    "tournament": ("night", "Seat a club night, and write its chart, table cards, pads and score workbook."),
    "standings": ("night", "Rank a club night or a league, and print the standings and certificates."),
    "init": ("term", "Write club.toml, with your club's choices, and a file to double-click."),
    "term": ("term", "Print the whole programme: a folder for each week."),
    "survey": ("answers", "Find how many shuffled deals can be won under your house rules, and chart it."),
    "games": ("catalogue", "List the games, their players, their techniques and their house rules."),
}


def job_named(name: str) -> "Job":
    job: Job = getattr(import_module(f"{__name__}.{JOBS[name][0]}"), f"{name.upper()}_JOB")
    return job
