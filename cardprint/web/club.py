"""The club's own choices: its name and look, members, house rules and printer, and the file itself."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardprint.clubfile.opening import init, read_club
from cardprint.clubfile.saving import ClubFile, open_club, save_club
from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress
from cardprint.jobs import catalogue
from cardprint.jobs.advice import HOW_TO_PRINT
from cardprint.jobs.rules import print_rules
from cardprint.web.forms import RULE, Field, Form, Group, Kind, page_fields, rule_fields, spelt
from cardprint.web.labels import game_title
from cardprint.web.progress import begin, previewed
from cardprint.web.work import Outcome

CLUB_FILE = Path("club.toml")
UPLOADS = {
    "logo": "A PNG or JPEG picture, for covers, front pages and certificates.",
    "font": "A TrueType file. You need one only if a name has letters that won’t print.",
}

pages = Blueprint("club", __name__, url_prefix="/club")
Changes = Mapping[str, Any] | str


@pages.before_request
def require_club() -> ResponseReturnValue | None:
    """With no club file, offer to start one. With a broken one, offer to mend it."""
    if request.endpoint == "club.start":
        return None
    if not CLUB_FILE.exists():
        read_club(missing_ok=True)  # which warns of one that an editor has misnamed
        return render_template("club/start.html", folder=Path.cwd())
    if request.method == "GET" and request.endpoint != "club.text" and _fault():
        return redirect(url_for("club.text"))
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
        init(children=request.form.get("for") == "children", launcher=True)
    return redirect(url_for("club.look", saved=""), 303)


def settings_page(
    title: str,
    file: ClubFile,
    fields: Sequence[Field],
    changes: Callable[[Form], Changes],
    template: str = "club/settings.html",
    **details: Any,
) -> ResponseReturnValue:
    then = f"{request.path}?saved"
    return editing(template, file, [Group("", fields)], changes, then=then, title=title, **details)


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
    for key, about in UPLOADS.items():
        now = f" Now: {settings[key]}" if settings.get(key) else ""
        fields.append(Field(key, key.capitalize(), Kind.FILE, help=about + now))
    fields += (
        Field(f"no_{key}", f"Stop using the {key}", Kind.TICK, False) for key in UPLOADS if settings.get(key)
    )

    def changes(form: Form) -> Changes:
        typed = {name: form.text(name) for name in altered(form) if name in ("name", "address")}
        dropped = {key: None for key in UPLOADS if form.ticked(f"no_{key}")}
        return typed | dropped | {key: sent.read() for key in UPLOADS if (sent := request.files.get(key))}

    return settings_page("Name and logo", file, fields, changes)


@pages.route("/members", methods=["GET", "POST"])
def members() -> ResponseReturnValue:
    file, club = open_club(), read_club()
    fields = [
        Field(
            "names",
            "Their names",
            Kind.LINES,
            "\n".join(club.names),
            help="One to a line. A club night seats them by name.",
        ),
        Field("count", "Or just how many", Kind.NUMBER, None if club.names else club.members),
        Field("large_print", "How many need large print", Kind.NUMBER, club.large_print),
        Field(
            "full_sets", "Print for everyone what a pair or a table would share", Kind.TICK, club.full_sets
        ),
    ]

    def changes(form: Form) -> Changes:
        names, changed = form.lines("names"), altered(form)
        if names and "count" in changed and form.number("count") not in (None, len(names)):
            fault = f"The names come to {len(names)}. Leave this empty, or take the names out."
            raise CardprintError(fault, parameter="count")
        values = {"large_print": form.number("large_print") or 0, "full_sets": form.ticked("full_sets")}
        typed: dict[str, Any] = {name: value for name, value in values.items() if name in changed}
        if {"names", "count"} & {*changed}:
            typed["members"] = names or form.number("count") or 0
        return typed

    given_by = "names" if request.form.get("names", "").strip() else "count"
    return settings_page("Members", file, fields, changes, aliases={"members": given_by})


@pages.route("/rules", methods=["GET", "POST"], defaults={"game": "montana"})
@pages.route("/rules/of/<game>", methods=["GET", "POST"])
def rules(game: str) -> ResponseReturnValue:
    file, games = open_club(), {each.game: each for each in catalogue.games()}
    fields = rule_fields(games.get(game) or abort(404), read_club())

    def changes(form: Form) -> Changes:
        return {"rules": {game: {name.removeprefix(RULE): form.shown(name) for name in altered(form)}}}

    tabs = [(url_for("club.rules", game=each), game_title(each)) for each in games]
    aliases = {field.name.replace(RULE, f"{RULE}{game}."): field.name for field in fields}
    return settings_page("House rules", file, fields, changes, games=tabs, aliases=aliases)


@pages.route("/printer", methods=["GET", "POST"])
def printer() -> ResponseReturnValue:
    file, club = open_club(), read_club()
    offset = Field(
        "back_offset",
        "Back offset",
        default="{:g}, {:g}".format(*club.style.back_offset),
        help="A and B from the test page, like 2, -1.5",
    )
    fields = [*(field for field in page_fields(club) if field.kind is Kind.CHOICE), offset]

    def changes(form: Form) -> Changes:
        return {name: form.text(name) for name in altered(form)}

    return settings_page("Paper and ink", file, fields, changes, "club/printer.html")


@pages.post("/printer/test-page")
def test_page() -> ResponseReturnValue:
    club = read_club()

    def work(progress: Progress) -> Outcome:
        return previewed(
            lambda out, progress: print_rules(
                form="test-page", out=out, club=club.name, style=club.style, progress=progress
            ),
            progress,
            HOW_TO_PRINT["test-page"],
        )

    return begin("The printer’s test page", work, url_for("club.printer"))


@pages.route("/file", methods=["GET", "POST"])
def text() -> ResponseReturnValue:
    file = open_club()
    fields = [Field("text", str(CLUB_FILE), Kind.CARDS, file.text)]
    return settings_page(
        "The file",
        file,
        fields,
        lambda form: form.shown("text"),
        "club/file.html",
        fault=_fault(),
        main="text",
    )


def editing(
    template: str,
    file: ClubFile,
    groups: Sequence[Group],
    changes: Callable[[Form], Changes],
    *,
    then: str,
    aliases: Mapping[str, str] = {},
    main: str = "",
    **facts: object,
) -> ResponseReturnValue:
    """Show a form, or save it and go on to `then`. `aliases` has the field for a setting of another name.

    A refused form keeps the version that it came with, so that sending it again overwrites nothing."""
    form, version = Form(groups, request.form.copy()), request.form.get("version", "")
    if request.method == "GET":
        version = file.version
    else:
        try:
            save_club(changes(form) if version == file.version else {}, version=version)
            return redirect(then, 303)
        except CardprintError as error:
            if error.parameter != "version":
                error.parameter = main or aliases.get(error.parameter or "", error.parameter)
            form.refusal = error
    return render_template(template, form=form, version=version, **facts), 422 if form.refusal else 200


def altered(form: Form) -> list[str]:
    """The fields that are not as they were shown. The others stay as the file spells them."""
    return [
        name
        for name, field in form.fields.items()
        if form.lines(name) != [line.strip() for line in spelt(field.default).splitlines()]
    ]
