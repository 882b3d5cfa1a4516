"""The forms that change the club file: name and look, members, rules, printer and text."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from flask import Blueprint, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardprint.clubfile.keeping import init, open_club, read_club, save_club
from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress
from cardprint.jobs import catalogue
from cardprint.jobs.job import HOW_TO_PRINT
from cardprint.jobs.teaching import print_rules
from cardprint.page.style import LONGEST_NOTE
from cardprint.web.forms import RULE, Field, Form, Group, game_tabs, page_group, rule_fields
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
    """With no club file, offer to start one. With a broken one, offer to mend it.

    The file is opened before a form is filled from it, so no form's version is newer than its fields."""
    if request.endpoint == "club.start":
        return None
    if not CLUB_FILE.exists():
        read_club(missing_ok=True)  # which warns of one that an editor has misnamed
        return render_template("club/start.html", folder=Path.cwd())
    g.file = open_club()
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
    settings = g.file.settings
    printed = "It is printed on the pages. Another name gives other deals for weeks not yet made."
    online = "Only if you put the HTML files on a website. Deal sheets then lead to their hints."
    fields = [
        Field("name", "The club’s name", "text", settings.get("name"), help=printed),
        Field("address", "Web address for QR codes", "text", settings.get("address"), help=online),
    ]
    chosen = {}
    for key, about in UPLOADS.items():
        now = f" Now: {settings[key]}" if settings.get(key) else ""
        ticket, chosen[key] = _upload(key)
        fields.append(Field(key, key.capitalize(), "file", ticket, help=about + now))
    for key in filter(settings.get, UPLOADS):
        fields.append(Field(f"no_{key}", f"Stop using the {key}", "tick", False))

    def changes(form: Form) -> Changes:
        typed = {name: value for name, value in form.changed().items() if name in ("name", "address")}
        dropped = {key: None for key in UPLOADS if form.ticked(f"no_{key}")}
        return typed | dropped | {key: data for key, data in chosen.items() if data is not None}

    return editing("Name and logo", fields, changes, refusal=_fault())


def _upload(key: str) -> tuple[str, bytes | None]:
    """A browser empties a file's box when its form is refused, so the form gets a ticket for the file."""
    held, ticket = current_app.extensions.setdefault("uploads", {}), request.form.get(f"held.{key}", "")
    if sent := request.files.get(key):
        ticket = f"{sha256(data := sent.read()).hexdigest()} {sent.filename}"
        held[ticket] = data
    return (ticket, held[ticket]) if ticket in held else ("", None)


@pages.route("/members", methods=["GET", "POST"])
def members() -> ResponseReturnValue:
    club, about = read_club(), "One to a line, or all on one with commas. A club night seats them by name."
    fields = [
        Field("names", "Their names", "lines", "\n".join(club.names), help=about),
        Field("count", "Or just how many", "number", None if club.names else club.members),
        Field("large_print", "How many need large print", "number", club.large_print),
        Field("full_sets", "Print for everyone what a pair or a table would share", "tick", club.full_sets),
        Field("pairs", "Two members share each patience deal and deck", "tick", club.pairs),
    ]

    def changes(form: Form) -> Changes:
        typed, names = form.changed(), form.names("names")
        if names and typed.get("count") not in (None, len(names)):
            fault = f"The names come to {len(names)}. Leave this empty, or take the names out."
            raise CardprintError(fault, parameter="count")
        if {"names", "count"} & typed.keys():
            typed["members"] = names or form.number("count") or 0
        return {
            name: 0 if own is None else own for name, own in typed.items() if name not in ("names", "count")
        }

    given_by = "names" if request.form.get("names", "").strip() else "count"
    return editing("Members", fields, changes, field_for=lambda name: given_by if name == "members" else name)


@pages.route("/rules", methods=["GET", "POST"], defaults={"game": "montana"})
@pages.route("/rules/of/<game>", methods=["GET", "POST"])
def rules(game: str) -> ResponseReturnValue:
    chosen, tabs = game_tabs("club.rules", catalogue.games(), game)
    club, about = read_club(), f"For this game’s card, rule sheet and pad: up to {LONGEST_NOTE} characters."
    note = Field("note", "At our club", "text", club.style.notes.get(game), help=about)

    def changes(form: Form) -> Changes:
        own = {name.removeprefix(RULE): value for name, value in form.changed().items()}
        notes = {"notes": {game: own.pop("note")}} if "note" in own else {}
        return {"rules": {game: own}, **notes}

    def field_for(setting: str) -> str:
        return "note" if setting.startswith("notes") else setting.replace(f"{RULE}{game}.", RULE)

    return editing(
        "House rules", [*rule_fields(chosen, club), note], changes, games=tabs, field_for=field_for
    )


@pages.route("/printer", methods=["GET", "POST"])
def printer() -> ResponseReturnValue:
    club, about = read_club(), "A and B from the test page, like 2, -1.5"
    offset = Field(
        "back_offset", "Back offset", "text", "{:g}, {:g}".format(*club.style.back_offset), help=about
    )
    fields = [*(field for field in page_group(club).fields if field.kind == "choice"), offset]
    return editing("Paper, ink and language", fields, Form.changed, "club/printer.html")


@pages.post("/printer/test-page")
def test_page() -> ResponseReturnValue:
    club = read_club()
    printer = partial(print_rules, form="test-page", club=club.name, style=club.style)

    def work(progress: Progress) -> Outcome:
        return previewed(printer, progress, HOW_TO_PRINT["test-page"])

    return begin("The printer’s test page", work, url_for("club.printer"))


@pages.route("/file", methods=["GET", "POST"])
def text() -> ResponseReturnValue:
    fields, typed = [Field("text", str(CLUB_FILE), "cards", g.file.text)], partial(Form.shown, name="text")
    return editing("The file", fields, typed, "club/file.html", field_for=lambda _: "text", fault=_fault())


def editing(
    title: str,
    fields: Sequence[Field],
    changes: Callable[[Form], Changes],
    template: str = "club/settings.html",
    *,
    more: Sequence[Group] = (),
    then: str = "",
    field_for: Callable[[str], str] = str,
    refusal: CardprintError | None = None,
    **facts: object,
) -> ResponseReturnValue:
    """Show a form, or save it and go on to `then`. `field_for` finds the field of a refused setting,
    and `refusal` is what is wrong before anything is typed.

    A refused form keeps the version that it came with, so that sending it again overwrites nothing."""
    form, version = Form([Group("", fields), *more], request.form.copy()), request.form.get("version", "")
    if request.method == "GET":
        version, form.refusal = g.file.version, refusal
    else:
        try:
            save_club(changes(form) if version == g.file.version else {}, version=version)
            return redirect(then or f"{request.path}?saved", 303)
        except CardprintError as error:
            if error.parameter != "version":
                error.parameter = field_for(error.parameter or "")
            form.refusal = error
    page = render_template(template, title=title, form=form, version=version, **facts)
    return page, 422 if form.refusal else 200
