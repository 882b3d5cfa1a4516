"""The forms that change the club file: name and look, members, rules, printer and text."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardprint.clubfile.keeping import ClubFile, init, open_club, read_club, save_club
from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress
from cardprint.jobs import catalogue
from cardprint.jobs.job import HOW_TO_PRINT
from cardprint.jobs.teaching import print_rules
from cardprint.page.style import LONGEST_NOTE
from cardprint.web.forms import RULE, Field, Form, Group, game_tabs, page_group, rule_fields, spelt
from cardprint.web.progress import begin, previewed
from cardprint.web.work import Outcome

CLUB_FILE = Path("club.toml")
UPLOADS = {
    "logo": "A PNG or JPEG picture, for the front of every handout.",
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
