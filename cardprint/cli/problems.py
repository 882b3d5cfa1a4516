"""Problems in the command line's words: a flag for a setting, and a command for a job."""

from cardprint.core.errors import CardprintError
from cardprint.core.problems import OtherJob, Problem, Reference

# Any other flag is named after its parameter.
FLAGS = {"form": "as", "workbook": "from", "rules": "rule", "weeks": "week"}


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
    return flag(name) + ("" if value is None else f" {value}")
