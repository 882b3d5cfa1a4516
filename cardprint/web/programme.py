"""The forms that plan a term: its dates, and what each week holds."""

import calendar
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, g, request, url_for
from flask.typing import ResponseReturnValue

from cardprint.clubfile.club import HOUR, MINUTES
from cardprint.clubfile.keeping import read_club
from cardprint.core.errors import CardprintError
from cardprint.jobs import catalogue
from cardprint.jobs.catalogue import LEVELS, GameInfo, house_rules
from cardprint.web.club import Changes, editing, require_club
from cardprint.web.forms import RULE, Field, Form, Group, choice, rule_fields, spelt
from cardprint.web.speaking import game_title

pages = Blueprint("programme", __name__, url_prefix="/club")
pages.before_request(require_club)
Entry = dict[str, Any]


@pages.route("/dates", methods=["GET", "POST"])
def dates() -> ResponseReturnValue:
    settings, days = g.file.settings, {"": "That day of the week", **{day: day for day in calendar.day_name}}
    length = f"From {MINUTES[0]} to {MINUTES[-1]}. The leader’s plan is made to fit."
    repeats = "Leave it empty to follow the programme. With more, the programme starts again."
    off = "Any date in each, one to a line, like 2027-02-15."
    fields = [
        Field("starts", "The term starts", "date", settings.get("starts")),
        Field("meets", "The club meets on", "choice", settings.get("meets", "").strip().capitalize(), days),
        Field("minutes", "Minutes in a meeting", "number", settings.get("minutes", HOUR), help=length),
        Field("weeks", "Number of meetings", "number", settings.get("weeks"), help=repeats),
        Field("skip", "Weeks off", "lines", "\n".join(map(str, settings.get("skip", ()))), help=off),
    ]

    def changes(form: Form) -> Changes:
        if not form.text("starts"):
            raise CardprintError("Choose the day on which the term starts.", parameter="starts")
        return form.changed()

    return editing("Dates", fields, changes, "club/dates.html", meetings=read_club().meetings)


@pages.route("/programme", methods=["GET", "POST"])
def weeks() -> ResponseReturnValue:
    planned, way = _weeks(), "earlier" if "earlier" in request.form else "later"
    week = request.form.get(way, 0, type=int)
    target = week - 1 if way == "earlier" else week + 1

    def changes(form: Form) -> Changes:
        if not all(1 <= number <= len(planned) for number in (week, target)):
            raise CardprintError("That week can go no further.")
        moved = [*planned]
        moved.insert(target - 1, moved.pop(week - 1))
        return _programme(moved)

    then = url_for("programme.weeks", saved=target, way=way)
    facts: dict[str, Any] = {"meetings": read_club().meetings, "starts": g.file.settings.get("starts")}
    facts["table_games"] = [game.game for game in catalogue.games() if game.max_players > 1]
    return editing("Programme", [], changes, "club/programme.html", then=then, weeks=planned, **facts)


@pages.route("/programme/<int(min=1):week>/<int(min=1):line>", methods=["GET", "POST"])
def entry(week: int, line: int) -> ResponseReturnValue:
    """A game in a week. One past the last line is a new game, and one past the last week a new week."""
    planned, games = [*_weeks(), []], {game.game: game for game in catalogue.games()}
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
        return url_for("programme.entry", week=week, line=line, game=name, night=spelt(night))

    return editing(
        f"Week {week}",
        fields,
        changes,
        "club/entry.html",
        more=[Group("House rules for this week alone", own_rules, folded=True)],
        then=url_for("programme.weeks", saved=week),
        field_for=lambda setting: setting.removeprefix(f"programme.{index}."),
        address=address(game.game, night),
        games=[(address(name, night and games[name].max_players > 1), game_title(name)) for name in games],
        kinds=[(address(game.game, False), "An ordinary meeting"), (address(game.game, True), "A club night")]
        * at_a_table,
        removal="" if not old else "Remove this week" if len(own) == 1 else "Remove this game from the week",
    )


def _weeks() -> list[list[Entry]]:
    by_week: dict[int, list[Entry]] = {}
    for each in g.file.settings.get("programme", ()):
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
        choices, about = ({"": usual, **field.choices}, "") if field.choices else ({}, usual)
        fields.append(
            replace(field, default=checked[name] if name in own else "", choices=choices, help=about)
        )
    return fields


def _as_set(field: Field, value: object) -> Field:
    """A value that the file spells in its own way is one more choice, and so is not lost."""
    if value is None:
        return field
    own = {spelt(value): spelt(value)} if field.choices and spelt(value) not in field.choices else {}
    return replace(field, default=value, choices={**field.choices, **own})


def _typed(form: Form) -> Entry:
    """None takes a key out of the entry, as it does for a tick that is cleared."""
    changed = form.changed()
    typed = {
        name: None if own is False else own for name, own in changed.items() if not name.startswith(RULE)
    }
    if typed.keys() != changed.keys():
        typed["rules"] = {rule: value for rule, value in form.rules().items() if value.strip()} or None
    return typed
