"""The forms that change the club file: name and look, members, rules, printer, dates, programme and text."""

import calendar
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardprint.clubfile.club import HOUR, MINUTES
from cardprint.clubfile.keeping import ClubFile, init, open_club, read_club, save_club
from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress
from cardprint.jobs import catalogue
from cardprint.jobs.catalogue import LEVELS, GameInfo, house_rules
from cardprint.jobs.job import HOW_TO_PRINT
from cardprint.jobs.teaching import print_rules
from cardprint.page.style import LONGEST_NOTE
from cardprint.web.forms import RULE, Field, Form, Group, choice, game_tabs, page_group, rule_fields, spelt
from cardprint.web.progress import begin, previewed
from cardprint.web.speaking import game_title
from cardprint.web.work import Outcome

CLUB_FILE = Path("club.toml")
UPLOADS = {
    "logo": "A PNG or JPEG picture, for the front of every handout.",
    "font": "A TrueType file. You need one only if a name has letters that won’t print.",
}

pages = Blueprint("club", __name__, url_prefix="/club")
Changes = Mapping[str, Any] | str
Entry = dict[str, Any]
Weeks = list[list[Entry]]
NUMBERS = ("deals", "puzzles", "players", "rounds", "hands")


@pages.before_request
def require_club() -> ResponseReturnValue | None:
    """With no club file, offer to start one. With a broken one, offer to mend it."""
    if request.endpoint == "club.start":
        return None
    if not CLUB_FILE.exists():
        read_club(missing_ok=True)  # which warns of one that an editor has misnamed
        return render_template("club/start.html", folder=Path.cwd())
    if request.method == "GET" and request.endpoint != "club.text" and (fault := _fault()):
        mended_on = "club.look" if fault.parameter in UPLOADS else "club.text"
        return None if request.endpoint == mended_on else redirect(url_for(mended_on))
    return None


def _fault() -> CardprintError | None:
    try:
        read_club()
    except CardprintError as error:
        return error
    return None


@pages.post("/start")
def start() -> ResponseReturnValue:
    if not CLUB_FILE.exists():
        launcher = "CARDPRINT_HAS_LAUNCHER" not in os.environ  # as the Windows download has
        init(children=request.form.get("for") == "children", launcher=launcher)
    return redirect(url_for("club.look", saved=""), 303)


@pages.route("", methods=["GET", "POST"])
def look() -> ResponseReturnValue:
    file = open_club()
    settings = file.settings
    fields = [
        Field(
            "name",
            "The club’s name",
            default=settings.get("name"),
            help="It is printed on the pages. Another name gives other deals for weeks not yet made.",
        ),
        Field(
            "address",
            "Web address for QR codes",
            default=settings.get("address"),
            help="Only if you put the HTML files on a website. Deal sheets then lead to their hints.",
        ),
    ]
    chosen = {key: upload for key in UPLOADS if (upload := _upload(key))}
    for key, about in UPLOADS.items():
        now = f" Now: {settings[key]}" if settings.get(key) else ""
        held = chosen[key].ticket if key in chosen else ""
        fields.append(Field(key, key.capitalize(), "file", held, help=about + now))
    fields += (
        Field(f"no_{key}", f"Stop using the {key}", "tick", False) for key in UPLOADS if settings.get(key)
    )

    def changes(form: Form) -> Changes:
        typed = {name: form.text(name) for name in altered(form) if name in ("name", "address")}
        dropped = {key: None for key in UPLOADS if form.ticked(f"no_{key}")}
        return typed | dropped | {key: upload.data for key, upload in chosen.items()}

    return editing("Name and logo", file, fields, changes, refusal=_fault())


class Upload(NamedTuple):
    ticket: str
    data: bytes


def _upload(key: str) -> Upload | None:
    """A browser empties a file's box when its form is refused, so the form gets a ticket for the file."""
    held: dict[str, Upload] = current_app.extensions.setdefault("uploads", {})
    if sent := request.files.get(key):
        ticket = f"{sha256(data := sent.read()).hexdigest()} {sent.filename}"
        return held.setdefault(ticket, Upload(ticket, data))
    return held.get(request.form.get(f"held.{key}", ""))


@pages.route("/members", methods=["GET", "POST"])
def members() -> ResponseReturnValue:
    file, club = open_club(), read_club()
    fields = [
        Field(
            "names",
            "Their names",
            "lines",
            "\n".join(club.names),
            help="One to a line, or all on one with commas. A club night seats them by name.",
        ),
        Field("count", "Or just how many", "number", None if club.names else club.members),
        Field("large_print", "How many need large print", "number", club.large_print),
        Field("full_sets", "Print for everyone what a pair or a table would share", "tick", club.full_sets),
        Field("pairs", "Two members share each patience deal and deck", "tick", club.pairs),
    ]

    def changes(form: Form) -> Changes:
        names, changed = form.names("names"), altered(form)
        if names and "count" in changed and form.number("count") not in (None, len(names)):
            fault = f"The names come to {len(names)}. Leave this empty, or take the names out."
            raise CardprintError(fault, parameter="count")
        ticks = {name: form.ticked(name) for name in ("full_sets", "pairs")}
        values = {"large_print": form.number("large_print") or 0, **ticks}
        typed: dict[str, Any] = {name: value for name, value in values.items() if name in changed}
        if {"names", "count"} & {*changed}:
            typed["members"] = names or form.number("count") or 0
        return typed

    given_by = "names" if request.form.get("names", "").strip() else "count"
    return editing("Members", file, fields, changes, aliases={"members": given_by})


@pages.route("/rules", methods=["GET", "POST"], defaults={"game": "montana"})
@pages.route("/rules/of/<game>", methods=["GET", "POST"])
def rules(game: str) -> ResponseReturnValue:
    file, (chosen, tabs) = open_club(), game_tabs("club.rules", catalogue.games(), game)
    club, about = read_club(), f"For this game’s card, rule sheet and pad: up to {LONGEST_NOTE} characters."
    fields = [
        *rule_fields(chosen, club),
        Field("note", "At our club", "text", club.style.notes.get(game), help=about),
    ]

    def changes(form: Form) -> Changes:
        changed = altered(form)
        own = {name.removeprefix(RULE): form.shown(name) for name in changed if name != "note"}
        return {"rules": {game: own}, **({"notes": {game: form.text("note")}} if "note" in changed else {})}

    aliases = {field.name.replace(RULE, f"{RULE}{game}."): field.name for field in fields}
    aliases |= dict.fromkeys(("notes", f"notes.{game}"), "note")
    return editing("House rules", file, fields, changes, games=tabs, aliases=aliases)


@pages.route("/printer", methods=["GET", "POST"])
def printer() -> ResponseReturnValue:
    file, club = open_club(), read_club()
    offset = Field(
        "back_offset",
        "Back offset",
        default="{:g}, {:g}".format(*club.style.back_offset),
        help="A and B from the test page, like 2, -1.5",
    )
    fields = [*(field for field in page_group(club).fields if field.kind == "choice"), offset]

    def changes(form: Form) -> Changes:
        return {name: form.text(name) for name in altered(form)}

    return editing("Paper, ink and language", file, fields, changes, "club/printer.html")


@pages.post("/printer/test-page")
def test_page() -> ResponseReturnValue:
    club = read_club()
    printer = partial(print_rules, form="test-page", club=club.name, style=club.style)

    def work(progress: Progress) -> Outcome:
        return previewed(printer, progress, HOW_TO_PRINT["test-page"])

    return begin("The printer’s test page", work, url_for("club.printer"))


@pages.route("/file", methods=["GET", "POST"])
def text() -> ResponseReturnValue:
    file = open_club()
    fields = [Field("text", str(CLUB_FILE), "cards", file.text)]
    return editing(
        "The file",
        file,
        fields,
        lambda form: form.shown("text"),
        "club/file.html",
        fault=_fault(),
        main="text",
    )


def editing(
    title: str,
    file: ClubFile,
    fields: Sequence[Field],
    changes: Callable[[Form], Changes],
    template: str = "club/settings.html",
    *,
    more: Sequence[Group] = (),
    then: str = "",
    aliases: Mapping[str, str] = {},
    main: str = "",
    refusal: CardprintError | None = None,
    **facts: object,
) -> ResponseReturnValue:
    """Show a form, or save it and go on to `then`. `aliases` has the field for a setting of another name,
    and `refusal` what is wrong before anything is typed.

    A refused form keeps the version that it came with, so that sending it again overwrites nothing."""
    form, version = Form([Group("", fields), *more], request.form.copy()), request.form.get("version", "")
    if request.method == "GET":
        version, form.refusal = file.version, refusal
    else:
        try:
            save_club(changes(form) if version == file.version else {}, version=version)
            return redirect(then or f"{request.path}?saved", 303)
        except CardprintError as error:
            if error.parameter != "version":
                error.parameter = main or aliases.get(error.parameter or "", error.parameter)
            form.refusal = error
    page = render_template(template, title=title, form=form, version=version, **facts)
    return page, 422 if form.refusal else 200


def altered(form: Form) -> list[str]:
    """The fields that are not as they were shown. The others stay as the file spells them."""
    return [
        name
        for name, field in form.fields.items()
        if form.lines(name) != [line.strip() for line in spelt(field.default).splitlines()]
    ]


@pages.route("/dates", methods=["GET", "POST"])
def dates() -> ResponseReturnValue:
    file = open_club()
    settings = file.settings
    days = {day: day for day in calendar.day_name}
    fields = [
        Field("starts", "The term starts", "date", settings.get("starts")),
        Field(
            "meets",
            "The club meets on",
            "choice",
            settings.get("meets", "").strip().capitalize(),
            {"": "That day of the week", **days},
        ),
        Field(
            "minutes",
            "Minutes in a meeting",
            "number",
            settings.get("minutes", HOUR),
            help=f"From {MINUTES[0]} to {MINUTES[-1]}. The leader’s plan is made to fit.",
        ),
        Field(
            "weeks",
            "Number of meetings",
            "number",
            settings.get("weeks"),
            help="Leave it empty to follow the programme. With more, the programme starts again.",
        ),
        Field(
            "skip",
            "Weeks off",
            "lines",
            "\n".join(map(str, settings.get("skip", ()))),
            help="Any date in each, one to a line, like 2027-02-15.",
        ),
    ]

    def changes(form: Form) -> Changes:
        if not form.text("starts"):
            raise CardprintError("Choose the day on which the term starts.", parameter="starts")
        readers = {"weeks": form.number, "minutes": form.number, "skip": form.lines}
        return {name: readers.get(name, form.text)(name) for name in altered(form)}

    return editing("Dates", file, fields, changes, "club/dates.html", meetings=read_club().meetings)


@pages.route("/programme", methods=["GET", "POST"])
def weeks() -> ResponseReturnValue:
    file = open_club()
    planned = _weeks(file)
    way = "earlier" if "earlier" in request.form else "later"
    week = request.form.get(way, 0, type=int)
    target = week - 1 if way == "earlier" else week + 1

    def changes(form: Form) -> Changes:
        if not all(1 <= number <= len(planned) for number in (week, target)):
            raise CardprintError("That week can go no further.")
        moved = [*planned]
        moved.insert(target - 1, moved.pop(week - 1))
        return _programme(moved)

    then = url_for("club.weeks", saved=target, way=way)
    facts: dict[str, Any] = {"meetings": read_club().meetings, "starts": file.settings.get("starts")}
    facts["table_games"] = [game.game for game in catalogue.games() if game.max_players > 1]
    return editing("Programme", file, [], changes, "club/programme.html", then=then, weeks=planned, **facts)


@pages.route("/programme/<int(min=1):week>/<int(min=1):line>", methods=["GET", "POST"])
def entry(week: int, line: int) -> ResponseReturnValue:
    """A game in a week. One past the last line is a new game, and one past the last week a new week."""
    file, games = open_club(), {game.game: game for game in catalogue.games()}
    planned = [*_weeks(file), []]
    if week > len(planned) and request.method == "GET":
        abort(404)
    own = planned[min(week, len(planned)) - 1]
    old = own[line - 1] if line <= len(own) else {}
    game = games.get(request.args.get("game") or old.get("game", ""), games["montana"])
    at_a_table = game.max_players > 1
    night = at_a_table and request.args.get("night", spelt(old.get("night"))) == "yes"
    fresh: Entry = {"deals": 0} if at_a_table and not night else {}
    shown = old if (old.get("game"), old.get("night", False)) == (game.game, night) else fresh
    blank = _night_fields(game) if night else _deal_fields(game)
    fields = [_as_set(field, shown.get(field.name)) for field in blank]
    own_rules = _own_rules(game, shown.get("rules", {}))
    index = sum(map(len, planned[: week - 1])) + min(line - 1, len(own))

    def changes(form: Form) -> Changes:
        new = {**shown, "game": game.game, **({"night": True} if night else {})}
        own[line - 1 : line] = [] if "remove" in request.form else [new | _typed(form)]
        return _programme(planned)

    def address(name: str, night: bool) -> str:
        return url_for("club.entry", week=week, line=line, game=name, night=spelt(night))

    return editing(
        f"Week {week}",
        file,
        fields,
        changes,
        "club/entry.html",
        more=[Group("House rules for this week alone", own_rules, folded=True)],
        then=url_for("club.weeks", saved=week),
        aliases={f"programme.{index}.{field.name}": field.name for field in (*fields, *own_rules)},
        address=address(game.game, night),
        games=[(address(name, night and games[name].max_players > 1), game_title(name)) for name in games],
        kinds=[(address(game.game, False), "An ordinary meeting"), (address(game.game, True), "A club night")]
        * at_a_table,
        removal="" if not old else "Remove this week" if len(own) == 1 else "Remove this game from the week",
    )


def _weeks(file: ClubFile) -> Weeks:
    by_week: dict[int, list[Entry]] = {}
    for each in file.settings.get("programme", ()):
        by_week.setdefault(each["week"], []).append(each)
    return [by_week[week] for week in sorted(by_week)]


def _programme(planned: Iterable[list[Entry]]) -> Changes:
    """The weeks as a setting, numbered afresh so that a week with nothing left in it closes up."""
    numbered = enumerate(filter(None, planned), 1)
    return {"programme": [{"week": week} | each | {"week": week} for week, own in numbered for each in own]}


def _teaching_fields(game: GameInfo) -> list[Field]:
    return [
        choice("lesson", "Lesson", game.techniques, unset="None"),
        Field("rule_sheet", "Hand out the rules, even if the game is not new", "tick", False),
    ]


def _deal_fields(game: GameInfo) -> list[Field]:
    lesson, rule_sheet = _teaching_fields(game)
    has_puzzles = "puzzles" in game.offers
    usual = "Empty means one, or none beside puzzles." if has_puzzles else "Empty means one."
    fields = [lesson, Field("deals", "Deals", "number", help=usual)]
    if game.max_players > 1:
        about = f"With 0, the tables shuffle. A set deal is dealt card by card, from a slip. {usual}"
        fields[1] = Field("deals", "Set deals", "number", help=about)
        fields.append(choice("players", "Players at a table", game.table_sizes(), unset="The usual number"))
    if game.offers & {"levels", "puzzles"}:
        label = "Level" if "levels" in game.offers else "Level of the puzzles"
        fields.append(choice("level", label, LEVELS, unset="Rising through the term"))
    if has_puzzles:
        fields.append(Field("puzzles", "Puzzles", "number"))
        fields.append(choice("technique", "The puzzles practise", game.techniques, unset="A mixture"))
    return [*fields, rule_sheet]


def _night_fields(game: GameInfo) -> list[Field]:
    usual = "Leave it empty for the usual number."
    return [
        Field("rounds", "Rounds", "number", help=usual),
        Field("hands", "Hands in each game", "number", help=usual),
        Field("deals", "Set deals in a round", "number", help="Leave it empty to let the tables shuffle."),
        *_teaching_fields(game),
    ]


def _own_rules(game: GameInfo, own: Mapping[str, Any]) -> list[Field]:
    checked = house_rules(game.game, own)[game.game]
    fields = []
    for field in rule_fields(game, read_club()):
        name, usual = field.name.removeprefix(RULE), f"As the club plays: {spelt(field.default)}"
        words: dict[str, Any] = (
            {"choices": {"": usual, **field.choices}} if field.choices else {"help": usual}
        )
        fields.append(replace(field, default=checked[name] if name in own else "", **words))
    return fields


def _as_set(field: Field, value: object) -> Field:
    """A value that the file spells in its own way is one more choice, and so is not lost."""
    if value is None:
        return field
    own = {spelt(value): spelt(value)} if field.choices and spelt(value) not in field.choices else {}
    return replace(field, default=value, choices={**field.choices, **own})


def _typed(form: Form) -> Entry:
    typed: Entry = {}
    for name in altered(form):
        if name.startswith(RULE):
            typed["rules"] = {rule: value for rule, value in form.rules().items() if value.strip()} or None
        elif name == "rule_sheet":
            typed[name] = form.ticked(name) or None
        else:
            typed[name] = form.number(name) if name in NUMBERS else form.text(name)
    return typed
