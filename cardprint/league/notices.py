"""What an organiser should know about the files that a ranking was made from."""

from dataclasses import dataclass, field

from cardprint.core.problems import Part, Problem
from cardprint.scores.results import Evening

MESSAGES = {
    "skipped": "{} was passed over, as it holds no scores of this game.",
    "named_twice": "{} is named twice. It is counted once.",
    "same_game": "{} is the same game as {}, and is counted once. "
    "If they are two games, give them as rows of totals with different dates.",
    "same_night": "{} repeats what is in {}. Those games are counted once. "
    "If these are two nights, give each its own date, such as 2027-01-04: in the file, or else in its name.",
    "differs": "{} differs from {}, though they are the same game of the same night. Only the second is "
    "counted: check that it is the right one.",
    "lookalike": "{} has the same players and totals as {}. "
    "Both are counted: if they are one game, delete one.",
    "alike": '"{0}" and "{1}" are nearly alike, and are ranked as two people. If they are one, ',
    "numbered": '"{}" and the like are each ranked as one person on every night. If the numbers went to '
    "other people, type the names in: a workbook has the sheet Names for that.",
    "unfinished": "{} is unfinished, and is not counted. To count it as it stands, ",
    "stopped": "{} is unfinished, and is counted as it stands.",
}


@dataclass(frozen=True)
class Notice:
    """`about` holds the files, games or names that it concerns; for a round, its file, number and lack."""

    kind: str
    about: tuple[str, ...]
    remedy: Part = field(default="", compare=False)

    @property
    def problem(self) -> Problem:
        if self.kind != "half_filled":
            return Problem(MESSAGES[self.kind].format(*self.about), self.remedy)
        which = Problem(f"{self.about[0]}: round", kind="round-of-file")
        return Problem(which, f" {self.about[1]} is half filled, and is not counted. ", self.remedy)

    @property
    def message(self) -> str:
        return str(self.problem)


def half_filled(evening: Evening) -> list[Notice]:
    return [Notice("half_filled", (h.file, str(h.round), str(h.why)), h.why) for h in evening.half_filled]
