import json
import re
import subprocess
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

from cardprint import api
from cardprint.games import GAMES, game_named
from cardprint.kinds.patience.game import Patience
from tests.pdfs import text_of
from tests.processes import COMMAND, ENVIRONMENT
from tests.screens import deal

pytestmark = pytest.mark.usefixtures("text_only")

COACHED = [game.name for game in GAMES if isinstance(game, Patience) and game.techniques]


@cache
def dealt(game):
    return api.deal(game, seed="explain", level="medium")[0]


def stored(*records):
    Path("deals.jsonl").write_text("".join(f"{record.to_json()}\n" for record in records))
    return "deals.jsonl"


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("game", COACHED)
def test_plans_cover_the_moves_and_hints_are_advice(cardprint, game):
    record = dealt(game)
    (told,) = cardprint("explain --json", stored(record)).objects
    plans, moves = told["plans"], told["moves"]
    assert json.loads(record.to_json()).items() <= told.items()
    assert (plans[0]["start"], plans[-1]["end"]) == (0, len(moves))
    assert all(before["end"] == after["start"] for before, after in pairwise(plans))
    assert all(plan["start"] < plan["end"] and plan["text"] for plan in plans)
    (names,) = (each["techniques"] for each in cardprint("games --json").objects if each["game"] == game)
    assert set() < {plan["technique"] for plan in plans} - {None} <= set(names)
    assert [(hint["at"], hint["moves"]) for hint in told["hints"]] == [(0, [])] * 3
    advice = [item for hint in told["hints"] for item in hint["advice"]]
    assert advice and all({"card"} < item.keys() <= {"card", "after", "to"} for item in advice)
    rules, line = game_named(game).engine(record.rules), game_named(game).line(record)
    for note in told["notes"]:
        assert note["instead"] in map(str, rules.legal_moves(line.positions[note["at"]]))
        assert note["instead"] != moves[note["at"]]


@pytest.mark.parametrize("game", COACHED)
def test_the_screen_has_every_text_and_step_with_no_markup(cardprint, game):
    (told,) = api.explain([dealt(game)])
    shown = cardprint("explain", stored(dealt(game))).out
    assert all(squeezed(part.text) in squeezed(shown) for part in (*told.plans, *told.notes, *told.hints))
    numbers = [int(number) for number in re.findall(r"(?m)^ {1,3}(\d+)\. ", shown.partition("Hint 1")[0])]
    assert numbers == list(range(1, len(game_named(game).coach(dealt(game)).steps) + 1))
    assert not re.search(r"[*\\]|&#", shown) and max(map(len, shown.splitlines())) < 80


@pytest.mark.parametrize("game", COACHED[:1])
def test_a_clubs_wording_reaches_both_the_screen_and_the_pages(cardprint, game):
    folder = Path("club-templates/common")
    folder.mkdir(parents=True)
    (folder / "plans.md.j2").write_text("{% block heading %}**Ziel** Q♠{% endblock %}", "utf-8")
    (folder / "words.md.j2").write_text('{% block rank %}{{ "D" if rank == 12 else rank }}{% endblock %}')
    result = cardprint("explain --json", dealt(game).code)
    assert "Ziel D♠" in [plan["text"] for plan in result.objects[0]["plans"]]
    Path("told.jsonl").write_text(result.out)
    assert cardprint("verify told.jsonl").status == cardprint("reprint told.jsonl").status == 0
    assert "Ziel" in text_of(next(Path("output").glob("*-solutions.pdf")))


def test_a_console_without_suit_signs_gets_letters(cardprint):
    command = [*COMMAND, "explain", stored(dealt("pyramid"))]
    environment = ENVIRONMENT | {"PYTHONIOENCODING": "cp437"}
    shown = subprocess.run(command, env=environment, capture_output=True, check=True).stdout.decode("cp437")
    assert re.search(r"\b\d[CDHS]\b", shown) and "\\u" not in shown


def test_a_deal_without_plans_gets_a_reason_and_what_to_do(cardprint):
    shuffles = api.deal("pyramid", seed="explain", level="any", count=8, rules={"sums": "pairs"})
    lost = next(record for record in shuffles if record.verdict == "unwinnable")
    unknown = api.Record(game=lost.game, rules=lost.rules, code=lost.code, deck=lost.deck)
    example, puzzle = deal("hearts"), deal("hearts puzzle")
    file = stored(lost, unknown, example, puzzle)
    shown = " ".join(cardprint("explain", file).out.split())
    assert "can’t be won" in shown and f"solve pyramid --code {lost.code}" in shown
    assert f"reprint {example.code}" in shown and f"reprint {puzzle.code}" in shown
    result = cardprint("explain --json", file)
    assert [told["plans"] + told["notes"] + told["hints"] for told in result.objects] == [[]] * 4
    assert "can’t be won" in result.err


def test_games_lists_the_techniques_in_teaching_order(cardprint):
    shown = squeezed(cardprint("games").out)
    for game, listed in zip(GAMES, cardprint("games --json").objects, strict=True):
        assert listed["techniques"] == [technique.name for technique in game.techniques]
        assert ",".join(listed["techniques"]) in shown
