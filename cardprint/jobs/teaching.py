"""The jobs that teach a game: its rules, as sheets, cards or a booklet, and its course."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from json import dumps

from cardprint.core.errors import CardprintError, choose, within
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem, Setting
from cardprint.core.seeds import fresh_seed
from cardprint.core.work import Progress, each
from cardprint.core.writing import Folder, Written, records_file
from cardprint.games import GAMES, game_named, games_named, share_rules
from cardprint.handouts.course import Course, Lesson, LessonSheets, lesson, taught, with_review
from cardprint.handouts.printing import print_set, ready_stationery
from cardprint.handouts.rules import RuleSheets, glossary, printer_test
from cardprint.handouts.stationery import Stationery
from cardprint.jobs.catalogue import house_rules
from cardprint.jobs.job import ARGUMENTS, HOW_TO_PRINT, Job, Option, Screen
from cardprint.kinds.technique import Technique
from cardprint.page.document import Binding, Document
from cardprint.page.style import Style

FORMS = ("sheet", "cards", "booklet", "test-page")
COPIES = range(1, 201)
CARDS_A_SHEET, USUAL_COPIES = 2, 4


def print_rules(
    games: Iterable[str] = (),
    *,
    form: str = "sheet",
    copies: int | None = None,
    note: str | None = None,
    rules: HouseRules | None = None,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """Illustrated rules for these games, or for all, as a sheet each, as cards or as a booklet.

    A `note` takes the place of those in the `style`. The form `test-page` measures the `back_offset` of a
    `Style`, and is the same for any games."""
    chosen, form = games_named(games), choose(form, FORMS, "kind of rules", "form")
    if copies is not None and form != "cards":
        raise CardprintError(
            Problem(Setting("copies"), " is for ", Setting("form", "cards"), ".", kind="copies-for-cards"),
            " For sheets and booklets, ask your printer for more copies.",
            parameter="copies",
        )
    stationery = ready_stationery(out, club, style, note)
    if form == "test-page":
        test = {form: printer_test(stationery)}
        return print_set(out, "printer", test, stationery, progress, paper_only=True)
    of_each = USUAL_COPIES if copies is None else within(copies, COPIES, Setting("copies"))
    played = list(zip(chosen, share_rules(chosen, rules or {}), strict=True))
    name = "rules" if len(chosen) == len(GAMES) else "-".join([*(game.name for game in chosen), "rules"])

    def printed(own: Stationery) -> list[Written]:
        say, pages = own.common_voice(), [RuleSheets(*pair, own) for pair in played]
        title = say("rules.file_title", games=[page.say.shared["game"] for page in pages])
        if form == "booklet":
            sections = [*(page.sheet() for page in pages), glossary(pages, own)]
            cover = say("rules.booklet_title"), say("rules.booklet_subtitle", count=len(pages))
            documents = own.booklet(*cover, sections, chosen[0].emblem if len(chosen) == 1 else None)
        elif form == "cards":
            cards = [card for page in pages for card in [page.card()] * of_each]
            # The places left on the last sheet get spare cards, since the paper is used anyway.
            cards += [cards[-1]] * (0 if own.style.large_print else -len(cards) % CARDS_A_SHEET)
            documents = {"cards": own.document(title, chain(*cards), Binding.CARDS)}
        else:
            documents = {"sheets": own.document(title, (replace(p.sheet(), new_sheet=True) for p in pages))}

        def on_screen(screen: Stationery) -> list[Document]:
            """Whole sheets, whatever the form."""
            whole = [RuleSheets(*pair, screen) for pair in played]
            return [screen.document(title, (*(page.sheet() for page in whole), glossary(whole, screen)))]

        return print_set(out, name, documents, own, progress, on_screen=on_screen)

    return stationery.translated(printed)


def _in_force(rules: HouseRules, games: Iterable[str] = ()) -> list[str]:
    return [dumps({"game": game, "rules": own}) for game, own in house_rules(games, rules).items()]


def _how_to_print(style: Style, form: str = "sheet") -> list[str]:
    return [HOW_TO_PRINT["sheet" if form == "cards" and style.large_print else form]]


RULES_JOB = Job(
    print=print_rules,
    own={
        "games": Option("All games, if none is named.", "[GAME]...", list[str], ARGUMENTS),
        "form": Option(
            "What to print. The test page lines up the backs of cards.",
            "|".join(FORMS),
            label="Printed as",
            preset="cards",
            choices=("cards", "sheet", "booklet"),
            words={
                "cards": "Cards",
                "sheet": "A sheet for each game",
                "booklet": "A folded booklet",
            },
        ),
        "copies": Option(
            "Cards of each game, two to a sheet; else 4.",
            "N",
            int,
            label="Cards of each game",
            hint="Leave it empty for four. Two fit on a sheet, except in large print.",
        ),
        "back_offset": Option("The test page's two numbers, for the backs of cards.", "A,B"),
    },
    json=_in_force,
    advice=_how_to_print,
    screen=Screen(
        "Rule cards",
        "Illustrated rules, as your club plays them.",
        amend=lambda typed: {} if typed["form"] == "cards" else {"copies": None},
    ),
)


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

    def set_for(technique: Technique) -> Lesson:
        return with_review(chosen, lesson(chosen, technique, in_force, used))

    return each(set_for, taught(chosen, in_force), "Dealing", jobs, progress)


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
    if len({lesson.game for lesson in lessons}) != 1:
        raise CardprintError("Give the lessons of one game at a time.")
    stationery = ready_stationery(out, club, style)
    sheets = each(lambda lesson: LessonSheets(lesson, stationery), lessons, "Writing", jobs, progress)
    puzzles = [puzzle for lesson in lessons for puzzle in (*lesson.puzzles, *lesson.review)]
    documents, records = Course(sheets, stationery).documents(), records_file(puzzles) if puzzles else {}

    def on_screen(screen: Stationery) -> list[Document]:
        return [Course([LessonSheets(each, screen) for each in lessons], screen).on_screen()]

    return print_set(out, f"{lessons[0].game}-course", documents, stationery, progress, records, on_screen)


COURSE_JOB = Job(
    make=course,
    print=print_course,
    advice=lambda lessons: [HOW_TO_PRINT["course"]],
    seed=lambda lessons: lessons[0].seed,
    screen=Screen(
        "A course", "A booklet that teaches a game, an idea at a time.", "montana", "Teach and practise"
    ),
)
