"""Answering deals and positions that someone typed."""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardprint.core.codes import read_code
from cardprint.core.errors import CardprintError, at
from cardprint.core.options import HouseRules, spell
from cardprint.core.problems import Setting, house_rule
from cardprint.core.reading import read_text
from cardprint.core.records import Record
from cardprint.core.work import Progress, each
from cardprint.games import patience_named
from cardprint.kinds.patience.game import AnyPatience
from cardprint.kinds.patience.typed.reading import apparent_top, read_deal, read_list, table_lines
from cardprint.search.budget import Budget

MOST_SECONDS, MOST_MEGABYTES = 86_400, 5
LONGEST_TYPED_DEAL = 20_000
WARM_UP_NODES = 50_000


class OtherSizeError(CardprintError):
    """The cards typed are a deal for another `top`."""


def solve(
    game: str,
    text: str | Path | None = None,
    *,
    seconds: float = 10,
    code: str | None = None,
    reshuffles_used: int = 0,
    rules: HouseRules | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Record]:
    """A verdict for the deal typed in `text`, for each deal in JSON Lines, or for the deal that `code` names.

    Given both, `text` is a position part-way through that deal. A Path in its place is read.
    """
    chosen = patience_named(game)
    if isinstance(text, Path):
        text = read_text(text, MOST_MEGABYTES, encoding)
    require_seconds(seconds)
    if reshuffles_used and (code is None or text is None):
        raise CardprintError(
            Setting("reshuffles_used"), " needs both the position and the deal's ", Setting("code"), "."
        )
    if code is None:
        questions = list(_typed_deals(chosen, text or "", rules or {}))
    else:
        questions = _within_printed_deal(chosen, text, code, reshuffles_used, rules or {})
    # Loading or compiling the search is no part of any one deal's time.
    chosen.search(questions[0], Budget(nodes=WARM_UP_NODES))

    def answer(record: Record) -> Record:
        started, budget = time.perf_counter(), Budget(seconds=seconds)
        finding = chosen.search(record, budget)
        taken = round(max(0.0, time.perf_counter() - started - budget.waited), 6)
        answered = chosen.answered(record, finding)
        note = chosen.caveat(record)
        return replace(record, verdict=answered.verdict, moves=answered.moves, seconds=taken, note=note)

    return each(answer, questions, "Solving", jobs, progress)


def require_seconds(seconds: float) -> None:
    if not 0 < seconds <= MOST_SECONDS:
        raise CardprintError(
            Setting("seconds"),
            f" must be above 0 and at most {MOST_SECONDS}, not {seconds:g}.",
            parameter="seconds",
        )


def _within_printed_deal(
    game: AnyPatience, text: str | None, code: str, used: int, rules: HouseRules
) -> list[Record]:
    try:
        if (read := read_code(code)).game != game.number:
            raise CardprintError(f"{read} is not a code for {game.name}. Check the name of the game.")
        printed = game.dealt(read)
    except CardprintError as error:
        error.parameter = "code"
        raise
    for name, asked in game.house_rules({**printed.rules, **rules}).items():
        if asked != printed.rules[name]:
            logging.getLogger("cardprint").warning(
                "The code %s carries its own house rules, and they win: it is solved with %s=%s, not %s=%s.",
                *(printed.code, name, spell(printed.rules[name]), name, spell(asked)),
            )
    if text is None:
        return [printed]
    try:
        positions = list(_typed_deals(game, text, printed.rules))
    except OtherSizeError as error:
        raise CardprintError(
            f"These cards make a bigger or smaller game than the deal {read}. Check its code.",
            parameter="code",
        ) from error
    return [replace(typed, **vars(game.position_in(printed, typed.deck or (), used))) for typed in positions]


def _typed_deals(game: AnyPatience, text: str, rules: HouseRules) -> Iterator[Record]:
    text = text.removeprefix("\ufeff")
    if text.lstrip(" \t\r\n[").startswith("{"):
        from cardprint.core.record_files import json_objects

        for line, fields in json_objects(text):
            with at(f"line {line}"):
                yield _json_deal(game, fields, rules)
    else:
        yield _typed_deal(game, text, game.house_rules(rules))


def _typed_deal(game: AnyPatience, text: object, rules: HouseRules) -> Record:
    arrangements = game.arrangements(rules)
    reading, deck = read_deal(_checked(game, text, rules), arrangements)
    table = table_lines(deck, reading, arrangements)
    return Record(game=game.name, rules=rules, deck=deck, reading=reading, table=table)


def _json_deal(game: AnyPatience, fields: dict[str, Any], rules: HouseRules) -> Record:
    from cardprint.core.record_files import record_from

    known = record_from({"game": fields.get("game", game.name), "rules": fields.get("rules", {})})
    if patience_named(known.game) is not game:
        raise CardprintError(f"This is a {known.game} deal, not {game.name}.")
    orders = fields.get("reshuffles") or []
    if not isinstance(orders, list):
        raise CardprintError('"reshuffles" must be a list, with all the cards in each entry.')
    in_force = game.house_rules({**known.rules, **rules})
    if "deck" not in fields and (lines := game.foreign_deal(fields)):
        with at("with each pile as a line, and then the stock"):
            return _typed_deal(game, lines, in_force)
    with at('in "reshuffles"'):
        arrangements = game.arrangements(in_force)
        reshuffles = tuple(read_list(_checked(game, order, in_force), arrangements) for order in orders)
    with at('in "deck"'):
        deck = read_deal(_checked(game, fields.get("deck"), in_force), arrangements).deck
    record = Record(game=game.name, rules=in_force, deck=deck, reshuffles=reshuffles or None)
    # A code is kept only if it still names these cards and rules.
    with suppress(CardprintError):
        game.check_code(record, code := read_code(str(fields.get("code"))))
        record = replace(record, code=str(code))
    return record


def _checked(game: AnyPatience, typed: object, rules: HouseRules) -> str:
    """The cards as text, if they are of a size to be read under these rules."""
    if isinstance(typed, list):
        typed = " ".join(map(str, typed))
    if not isinstance(typed, str):
        raise CardprintError("There are no cards. Give them as one text, with spaces between.")
    if len(typed) > LONGEST_TYPED_DEAL:
        raise CardprintError(
            f"A typed deal may have up to {LONGEST_TYPED_DEAL:,} characters. Is this the right file?"
        )
    arrangements = game.arrangements(rules)
    tops = next((option.values for option in game.options if option.name == "top"), ())
    if tops and (apparent := apparent_top(typed, arrangements)) in tops and apparent != arrangements.top:
        raise OtherSizeError(
            f"These cards make four rows of {apparent}, not {arrangements.top}. For that game, add ",
            house_rule("top", apparent),
            ".",
            parameter="rules.top",
        )
    return typed
