"""Problems in the command line's words: a flag for a setting, and a command for a job."""

import re

from cardprint.core.errors import CardprintError
from cardprint.core.problems import OtherJob, Problem, Reference

# Any other flag is named after its parameter.
FLAGS = {"form": "as", "workbook": "from", "rules": "rule", "weeks": "week"}
OWN_WORDS = ("names", "same", "different", "leave_out", "answer")


def flag(name: str) -> str:
    return f"--{FLAGS.get(name, name).replace('_', '-')}"


def spoken(problem: object) -> str:
    if isinstance(problem, CardprintError):
        problem = problem.problem
    return problem.worded(_typed) if isinstance(problem, Problem) else str(problem)


def _typed(reference: Reference) -> str:
    if isinstance(reference, OtherJob):
        words = ["cardprint", reference.name, reference.game, *map(_typed, reference.settings)]
        return " ".join(filter(None, words))
    name, value = reference
    if name.startswith("rules."):
        return f"--rule {name.removeprefix('rules.')}" + ("" if value is None else f"={value}")
    # These hold the user's own words, which a shell would take apart.
    if name in OWN_WORDS and value is not None and not re.fullmatch(r'[\w.:=/-]+|".*"', str(value)):
        value = '"{}"'.format(str(value).replace('"', '\\"'))
    return flag(name) + ("" if value is None else f" {value}")
