"""A game's course."""

from collections.abc import Sequence

from cardprint.core.errors import CardprintError
from cardprint.core.options import HouseRules
from cardprint.core.seeds import fresh_seed
from cardprint.core.work import Progress, each
from cardprint.core.writing import Folder, Written, records_file
from cardprint.games import game_named
from cardprint.handouts.lessons import Lesson, lesson, taught
from cardprint.handouts.printing import print_set, ready_stationery
from cardprint.jobs.advice import HOW_TO_PRINT
from cardprint.jobs.job import Job, Screen
from cardprint.page.style import Style


def course(
    game: str,
    *,
    seed: str | None = None,
    rules: HouseRules | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Lesson]:
    """A lesson for each technique, in teaching order. Each holds the seed, which is fresh if none is."""
    chosen, used = game_named(game), fresh_seed() if seed is None else seed
    in_force = chosen.house_rules(rules or {})
    techniques = taught(chosen, in_force)
    return each(
        lambda technique: lesson(chosen, technique, in_force, used), techniques, "Dealing", jobs, progress
    )


def print_course(
    lessons: Sequence[Lesson],
    *,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """The booklet, pocket cards that list its techniques, and the records of any puzzles."""
    from cardprint.handouts.course import LessonSheets, course_documents, course_on_screen

    if len({lesson.game for lesson in lessons}) != 1:
        raise CardprintError("Give the lessons of one game at a time.")
    stationery = ready_stationery(out, club, style)
    sheets = each(lambda lesson: LessonSheets(lesson, stationery), lessons, "Writing", jobs, progress)
    puzzles = [puzzle for lesson in lessons for puzzle in lesson.puzzles]
    documents, records = course_documents(sheets, stationery), records_file(puzzles) if puzzles else {}
    return print_set(
        out,
        f"{lessons[0].game}-course",
        documents,
        stationery,
        progress,
        records,
        on_screen=lambda screen: [course_on_screen([LessonSheets(each, screen) for each in lessons], screen)],
    )


COURSE_JOB = Job(
    make=course,
    print=print_course,
    advice=lambda lessons: [HOW_TO_PRINT["course"]],
    seed=lambda lessons: lessons[0].seed,
    screen=Screen(
        "A course", "A booklet that teaches a game, an idea at a time.", "montana", "Teach and practise"
    ),
)
