"""Rule sheets, pocket cards and the rule booklet."""

from collections.abc import Iterable
from dataclasses import replace
from json import dumps
from typing import TYPE_CHECKING

from cardprint.core.errors import CardprintError, choose, within
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem, Setting
from cardprint.core.work import Progress
from cardprint.core.writing import Folder, Written
from cardprint.games import GAMES, games_named, share_rules
from cardprint.handouts.printing import print_set, ready_stationery
from cardprint.jobs.advice import HOW_TO_PRINT
from cardprint.jobs.catalogue import house_rules
from cardprint.jobs.job import Job, Screen
from cardprint.jobs.options import ARGUMENTS, Option
from cardprint.page.document import Binding, Document
from cardprint.page.style import Style

if TYPE_CHECKING:
    from cardprint.handouts.stationery import Stationery

FORMS = ("sheet", "cards", "booklet", "test-page")
COPIES = range(1, 201)
CARDS_A_SHEET = 4


def print_rules(
    games: Iterable[str] = (),
    *,
    form: str = "sheet",
    copies: int | None = None,
    rules: HouseRules | None = None,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """Illustrated rules for these games, or for all, as a sheet each, as pocket cards or as a booklet.

    The form `test-page` measures the `back_offset` of a `Style`, and is the same for any games."""
    from cardprint.handouts.rules import RuleSheets, glossary, printer_test

    chosen, form = games_named(games), choose(form, FORMS, "kind of rules", "form")
    if copies is not None and form != "cards":
        raise CardprintError(
            Problem(Setting("copies"), " is for ", Setting("form", "cards"), ".", kind="copies-for-cards"),
            " For sheets and booklets, ask your printer for more copies.",
            parameter="copies",
        )
    stationery = ready_stationery(out, club, style)
    if form == "test-page":
        return print_set(
            out, "printer", {form: printer_test(stationery)}, stationery, progress, paper_only=True
        )
    say = stationery.common_voice()
    played = list(zip(chosen, share_rules(chosen, rules or {}), strict=True))
    pages = [RuleSheets(*pair, stationery) for pair in played]
    title = say("rules.file_title", games=[page.say.shared["game"] for page in pages])
    if form == "booklet":
        sections = [*(page.sheet() for page in pages), glossary(pages, stationery)]
        documents = stationery.booklet(
            say("rules.booklet_title"), say("rules.booklet_subtitle", count=len(pages)), sections
        )
    elif form == "cards":
        each = within(copies, COPIES, Setting("copies")) if copies is not None else CARDS_A_SHEET
        cards = [card for page in pages for card in [page.card()] * each]
        # The places left on the last sheet get spare cards, since the paper is used anyway.
        spares = 0 if stationery.style.large_print else -len(cards) % CARDS_A_SHEET
        cards += [cards[-1 - spare % len(cards)] for spare in range(spares)]
        documents = {
            "cards": stationery.document(title, (side for card in cards for side in card), Binding.CARDS)
        }
    else:
        documents = {
            "sheets": stationery.document(title, (replace(page.sheet(), new_sheet=True) for page in pages))
        }
    name = "rules" if len(chosen) == len(GAMES) else "-".join([*(game.name for game in chosen), "rules"])

    def on_screen(screen: "Stationery") -> list[Document]:
        """Whole sheets, whatever the form."""
        own = [RuleSheets(*pair, screen) for pair in played]
        return [screen.document(title, (*(page.sheet() for page in own), glossary(own, screen)))]

    return print_set(out, name, documents, stationery, progress, on_screen=on_screen)


def _in_force(rules: HouseRules, games: Iterable[str] = ()) -> list[str]:
    return [dumps({"game": game, "rules": own}) for game, own in house_rules(games, rules).items()]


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
            words={"cards": "Pocket cards", "sheet": "A sheet for each game", "booklet": "A folded booklet"},
        ),
        "copies": Option(
            "Pocket cards of each game; else 4.",
            "N",
            int,
            label="Pocket cards of each game",
            hint="Leave it empty for four.",
        ),
        "back_offset": Option("The test page's two numbers, for pocket cards.", "A,B"),
    },
    json=_in_force,
    advice=lambda form="": [HOW_TO_PRINT[form]] if form in HOW_TO_PRINT else [],
    screen=Screen(
        "Rule cards",
        "Illustrated rules, as your club plays them.",
        amend=lambda typed: {} if typed["form"] == "cards" else {"copies": None},
    ),
)
