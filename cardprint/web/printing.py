"""The printing jobs: what each asks, and what it does with the answers."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardprint import api
from cardprint.web.forms import Field, Form, Kind, choice
from cardprint.web.progress import previewed
from cardprint.web.work import Outcome

SEED = Field("seed", "Shuffle word", help="Any words. The same words give the same cards again.")
BOOKLET = Field("booklet", "Also make a folded book, with the solutions at the back", Kind.TICK, False)
FORMS = {"cards": "Pocket cards", "sheet": "A sheet for each game", "booklet": "A folded booklet"}


@dataclass(frozen=True)
class Order:
    """A filled-in form. `game` is empty where a job is for all the games, or needs none."""

    game: str
    form: Form
    club: api.Club
    progress: api.Progress

    @property
    def rules(self) -> Mapping[str, Any]:
        return self.club.rules_for(self.game or (), self.form.rules())

    def preview(
        self,
        printer: Callable[..., list[api.Written]],
        *given: object,
        say: Sequence[str] = (),
        table: Sequence[str] = (),
        **options: object,
    ) -> Outcome:
        pages = {"club": self.club.name, "style": self.club.style, **options}
        return previewed(
            lambda out, progress: printer(*given, out=out, progress=progress, **pages),
            self.progress,
            *say,
            table=table,
        )

    def deals(self, records: list[api.Record]) -> Outcome:
        booklet = self.form.ticked("booklet")
        say = [api.HOW_TO_PRINT["deals"], *[api.HOW_TO_PRINT["booklet"]] * booklet]
        return self.preview(api.print_deals, records, booklet=booklet, say=say)


@dataclass(frozen=True)
class Job:
    """It is for the games that it `suits`, and opens on the `usual` one. With none, it opens on no game."""

    name: str
    title: str
    blurb: str
    fields: Callable[[api.GameInfo | None], list[Field]]
    run: Callable[[Order], Outcome]
    usual: str = ""
    suits: Callable[[api.GameInfo], object] = lambda game: True
    main: str = ""  # the field that must be typed in
    paper_only: bool = False


def _count(name: str, label: str, default: int) -> Field:
    return Field(name, label, Kind.NUMBER, default)


def _players(game: api.GameInfo | None) -> list[Field]:
    if game is None or game.max_players == 1:
        return []
    return [choice("players", "Players at a table", game.table_sizes(), unset="The usual number")]


def _week_fields(game: api.GameInfo | None) -> list[Field]:
    return [
        Field("start", "First day", Kind.DATE, help="Leave it empty for the coming Monday."),
        _count("days", "Number of days", 7),
        choice("level", "Level", api.LEVELS, unset="Rising through the week"),
        BOOKLET,
    ]


def _week(order: Order) -> Outcome:
    form = order.form
    records = api.week(
        order.game,
        start=form.text("start"),
        days=form.count("days"),
        level=form.text("level"),
        rules=order.rules,
        club=order.club.name,
        progress=order.progress,
    )
    return order.deals(records)


def _rules_fields(game: api.GameInfo | None) -> list[Field]:
    return [
        Field("form", "Printed as", Kind.CHOICE, "cards", FORMS),
        Field("copies", "Pocket cards of each game", Kind.NUMBER, help="Leave it empty for four."),
    ]


def _rules(order: Order) -> Outcome:
    form, games = order.form.shown("form"), [order.game] if order.game else []
    copies = order.form.number("copies") if form == "cards" else None
    say = [api.HOW_TO_PRINT[form]] if form in api.HOW_TO_PRINT else []
    return order.preview(api.print_rules, games, form=form, copies=copies, rules=order.rules, say=say)


def _pad_fields(game: api.GameInfo | None) -> list[Field]:
    names = Field(
        "names", "Names", Kind.LINES, help="One to a line. Leave it empty to write them in by hand."
    )
    return [*_players(game), names, _count("pages", "Number of sheets", 1)]


def _pads(order: Order) -> Outcome:
    form = order.form
    players, names, pages = form.number("players"), form.lines("names"), form.count("pages")
    return order.preview(
        api.print_scorepad, order.game, players=players, names=names, pages=pages, rules=order.rules
    )


def _deal_fields(game: api.GameInfo | None) -> list[Field]:
    levels = {
        **{level: level.capitalize() for level in api.LEVELS},
        "any": "A plain shuffle, with no promise",
    }
    level = [Field("level", "Level", Kind.CHOICE, "easy", levels)] if game and "levels" in game.offers else []
    return [_count("count", "Number of deals", 1), *level, *_players(game), SEED, BOOKLET]


def _deals(order: Order) -> Outcome:
    form = order.form
    records = api.deal(
        order.game,
        seed=form.text("seed"),
        level=form.text("level"),
        count=form.count("count"),
        players=form.number("players"),
        rules=order.rules,
        progress=order.progress,
    )
    return order.deals(records)


def _puzzle_fields(game: api.GameInfo | None) -> list[Field]:
    return [
        _count("count", "Number of puzzles", 6),
        choice("level", "Level", api.LEVELS, unset="Easy, or the nearest to it"),
        choice("technique", "To practise", game.techniques if game else (), unset="A mixture"),
        SEED,
        BOOKLET,
    ]


def _puzzles(order: Order) -> Outcome:
    form = order.form
    records = api.puzzle(
        order.game,
        seed=form.text("seed"),
        level=form.text("level"),
        count=form.count("count"),
        technique=form.text("technique"),
        rules=order.rules,
        progress=order.progress,
    )
    return order.deals(records)


def _course(order: Order) -> Outcome:
    lessons = api.course(order.game, seed=order.form.text("seed"), rules=order.rules, progress=order.progress)
    return order.preview(api.print_course, lessons, say=[api.HOW_TO_PRINT["course"]])


def _reprint_fields(game: api.GameInfo | None) -> list[Field]:
    return [
        Field("codes", "Deal codes", Kind.LINES, help="From the foot of each page, one to a line."),
        BOOKLET,
    ]


def _reprint(order: Order) -> Outcome:
    if not (
        codes := [
            code for line in order.form.lines("codes") for code in re.split(r"\s*[,;]\s*", line) if code
        ]
    ):
        raise api.CardprintError("Type the code from the foot of the page.")
    return order.deals(api.reprint(codes, progress=order.progress))


def _solve_fields(game: api.GameInfo | None) -> list[Field]:
    how = "A line for each row or column, as they lie, like 7H 10C AS. Type -- for a space."
    reshuffles = any(rule.name == "reshuffles" for rule in game.rules) if game else False
    return [
        Field("text", "The cards", Kind.CARDS, help=how),
        Field("code", "Deal code", help="If it is one of your printed deals."),
        *([_count("reshuffles_used", "Reshuffles taken so far", 0)] if reshuffles else []),
        _count("seconds", "Seconds to search", 10),
    ]


def _solve(order: Order) -> Outcome:
    form = order.form
    text = form.shown("text").replace("\r\n", "\n") if form.text("text") else None
    if text is None and not form.text("code"):
        raise api.CardprintError("Type the cards, or give the code of a printed deal.")
    records = api.solve(
        order.game,
        text,
        seconds=form.count("seconds"),
        code=form.text("code"),
        reshuffles_used=form.number("reshuffles_used") or 0,
        rules=order.rules,
        progress=order.progress,
    )
    answers = [f"The answer: {api.verdict_of(record)}" for record in records]
    return order.preview(api.print_answers, records, say=answers, table=records[0].table or ())


JOBS = {
    job.name: job
    for job in (
        Job(
            "week",
            "This week’s deals",
            "A deal for each day from Monday, with hints and solutions.",
            _week_fields,
            _week,
            "montana",
            lambda game: game.offers & {"levels", "puzzles"},
        ),
        Job("rules", "Rule cards", "Illustrated rules, as your club plays them.", _rules_fields, _rules),
        Job(
            "scorepad",
            "Score sheets",
            "Blank sheets, ready to fill in at the table.",
            _pad_fields,
            _pads,
            "hearts",
            paper_only=True,
        ),
        Job(
            "puzzle",
            "Puzzles",
            "Pencil puzzles, each with one right answer.",
            _puzzle_fields,
            _puzzles,
            "hearts",
            lambda game: "puzzles" in game.offers,
        ),
        Job(
            "course",
            "A course",
            "A booklet that teaches a game, an idea at a time.",
            lambda game: [SEED],
            _course,
            "montana",
        ),
        Job(
            "deal",
            "Extra deals",
            "Any game and level, with no date on them.",
            _deal_fields,
            _deals,
            "montana",
        ),
        Job(
            "reprint",
            "Print a deal again",
            "From the code at the foot of its page.",
            _reprint_fields,
            _reprint,
            suits=lambda game: False,
            main="codes",
        ),
        Job(
            "solve",
            "Can a member’s deal be won?",
            "Type the cards, and see the way through.",
            _solve_fields,
            _solve,
            "montana",
            lambda game: game.max_players == 1,
            "text",
        ),
    )
}
