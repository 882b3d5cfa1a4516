"""What the pages that change the club file share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from cardprint.clubfile.saving import ClubFile, save_club
from cardprint.core.errors import CardprintError
from cardprint.web.forms import Form, Group, spelt

Changes = Mapping[str, Any] | str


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
