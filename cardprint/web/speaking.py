"""The page's words for names, dates, lists and problems. A setting is its field, and a job its screen."""

import datetime
from collections.abc import Iterable, Mapping

from cardprint.core.errors import CardprintError
from cardprint.core.problems import OtherJob, Problem, Reference
from cardprint.scores.questions import QuestionError

SCREENS = {"deal": "“Extra deals”", "puzzle": "“Puzzles”", "init": "Your club"}
LABELS = {"font": "“Font”, in Your club · Name and logo,"}
# Where the page has no field of the same name, it has a remedy of its own, by the problem's kind.
REMEDIES = {
    "only-a-name": " If it is only a name, change it in the file, or rename the file.",
    "code-point": "",
    "line": "",
    "typing": "",
    "choose-another": " Or choose another, in Your club · Name and logo.",
    "other-folder": "",
    "measure-offset": "To measure it, print the test page, in Your club · Paper, ink and language.",
    "no-programme": "Plan its weeks in Your club · Programme.",
    "reseat": "To change its seating, open it in Club night, and choose “Arrivals and leavers”.",
    "deal-afresh": "To replace them, deal it afresh on that week’s own page.",
    "retired-blocks": "Reword the blocks that replaced them, and delete the old ones.",
    "copies-for-cards": "That number is for cards.",
    "leave-out": "Leave {setting} empty.",
    "no-club": "Start one in Your club.",
    "more-rounds": "make “Rounds” {rounds}",
    "count-unfinished": "tick “Count unfinished games”, in “How it is ranked”.",
    "empty-file": "start a club night, and download its workbook.",
    "whole-games": "add the file to the league",
    "too-many-names": "take out any that are not players",
    "list-players": "",
}


def titled(name: str) -> str:
    return name.replace("-", " ").capitalize()


def game_title(name: str) -> str:
    return name.replace("-", " ").title()


def dated(day: datetime.date) -> str:
    return f"{day.day} {day:%B %Y}"


def listed(things: Iterable[object]) -> str:
    *others, last = map(str, things)
    return f"{', '.join(others)} and {last}" if others else last


def spoken(problem: object, labels: Mapping[str, str] = {}, remedies: Mapping[str, str] = {}) -> str:
    """`labels` are those of the form's fields, by setting, and `remedies` are one screen's own, by kind."""

    def name(reference: Reference) -> str:
        if isinstance(reference, OtherJob):
            return SCREENS.get(reference.name) or f"“{titled(reference.name)}”"
        rule = reference.name.removeprefix("rules.")
        label = LABELS.get(reference.name) or f"“{labels.get(reference.name) or titled(rule)}”"
        label = label if rule == reference.name else f"the house rule {label}"
        return label if reference.value is None else f"{label} set to {reference.value}"

    def own(part: Problem) -> str | None:
        facts = {key: name(fact) if isinstance(fact, Reference) else fact for key, fact in part.facts.items()}
        words = remedies.get(part.kind, REMEDIES.get(part.kind))
        return words and words.format(**facts)

    if isinstance(problem, QuestionError):
        # Its choices are buttons.
        problem = Problem(*(f"{place}: " for place in problem.places), problem.asked)
    if isinstance(problem, CardprintError):
        problem = problem.problem
    return problem.worded(name, own) if isinstance(problem, Problem) else str(problem)
