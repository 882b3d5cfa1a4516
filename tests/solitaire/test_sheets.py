"""The PDFs, read back and played from the page alone."""

import re
from dataclasses import replace

import pytest

from cardprint import api
from cardprint.games import game_named
from cardprint.games.solitaire.rules import Build, Draw, PlayUp, Recycle
from tests.pdfs import BY_LABEL, CARD, cards_in, check_pages, page_texts, text_of

SOLITAIRE = game_named("solitaire")
TIMES = ["once", "twice", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
STEP = re.compile(
    rf"\b(?P<number>\d+)\.? (?:Leave {CARD}\. )?(?:Turn (?P<turns>\w+)(?: times)?(?=; you see)"
    rf"|(?P<recycle>Turn to the end; turn|Turn) the waste over"
    rf"|(?P<up>(?:{CARD}, )*(?:{CARD} and )?{CARD})(?: from the waste)? go(?:es)? up"
    rf"|(?P<card>{CARD}) (?:and its stack |back down |from the waste )?(?:off {CARD} and )?"
    rf"(?:onto (?P<onto>{CARD})|to the (?P<which>\w+ )?empty column))"
    rf"(?:; you turn up (?P<turned>{CARD}))?(?:; you see (?P<seen>{CARD}))?"
)


@pytest.fixture(scope="module")
def record():
    return api.reprint("R3TE-4857-RKHM")[0]


def printed(record, folder, **style):
    files = api.print_deals([record], out=folder, club="The Club", style=api.Style(**style))
    return {file.path.stem.rpartition("-")[2]: file.path for file in files if file.path.suffix == ".pdf"}


@pytest.fixture(scope="module")
def files(record, tmp_path_factory):
    return printed(record, tmp_path_factory.mktemp("sheets"))


def moves_of(step, rules, position):
    if step["turns"]:
        return [Draw()] * (TIMES.index(step["turns"]) + 1 if step["turns"] in TIMES else int(step["turns"]))
    if step["recycle"]:
        assert bool(position.stock) == ("end" in step["recycle"])
        return [*[Draw()] * -(-len(position.stock) // rules.draw), Recycle()]
    if step["up"]:
        return [PlayUp(card) for card in cards_in(step["up"])]
    if step["onto"]:
        return [Build(BY_LABEL[step["card"]], position.column_of(BY_LABEL[step["onto"]]))]
    empty = [index for index, column in enumerate(position.columns) if not column.shown]
    assert step["which"] or len(empty) == 1
    which = {None: 0, "leftmost ": 0, "second ": 1, "third ": 2, "fourth ": 3, "rightmost ": -1}[
        step["which"]
    ]
    return [Build(BY_LABEL[step["card"]], empty[which])]


def play_from_the_page(record, solution):
    rules, text = SOLITAIRE.engine(record.rules), text_of(solution)
    position = rules.start(record)
    for number, step in enumerate(STEP.finditer(text), 1):
        assert int(step["number"]) == number
        hidden = {card for column in position.columns for card in column.hidden}
        for move in moves_of(step, rules, position):
            position = rules.apply(position, move)
        turned = [card for column in position.columns for card in column.shown if card in hidden]
        assert turned == cards_in(step["turned"] or "")
        assert not step["seen"] or BY_LABEL[step["seen"]] == position.waste[-1]
    assert re.search("You (have won|will win)!", text)
    assert f"A win in {number} steps" in text
    for _ in range(500):
        moves = [
            move
            for move in rules.legal_moves(position)
            if not isinstance(move, Build) or move.card in position.waste
        ]
        position = rules.apply(position, moves[0]) if moves else position
    assert rules.is_won(position)
    return text


def test_the_printed_steps_win(record, files):
    assert "without peeking" in play_from_the_page(record, files["solutions"])
    check_pages(files["deals"])
    check_pages(files["hints"])


def test_large_print_keeps_each_picture_with_its_first_step(record, tmp_path):
    solution = printed(record, tmp_path, large_print=True)["solutions"]
    play_from_the_page(record, solution)
    for page in page_texts(solution):
        promised = re.findall(r"Steps (\d+) to (\d+)", page)
        assert {first for first, _ in promised} <= {step["number"] for step in STEP.finditer(page)}


@pytest.mark.usefixtures("text_only")
def test_the_pages_follow_the_house_rules(tmp_path):
    (record,) = api.reprint("R3CE-97PJ-WAFH-334452")
    assert record.rules == {"draw": 1, "passes": 2, "split-stacks": False, "take-back": False}
    files = printed(record, tmp_path)
    assert "turn one card" in play_from_the_page(record, files["solutions"])
    assert all(words in text_of(files["deals"]) for words in ("one card", "at most twice", "only as a whole"))


@pytest.mark.usefixtures("text_only")
def test_a_line_with_split_stacks_and_cards_taken_back_is_told(record, tmp_path):
    record = replace(record, rules={**record.rules, "take-back": True}, code=None, level=None, model=None)
    rules, line = SOLITAIRE.engine(record.rules), SOLITAIRE.line(record)
    moves = list(line.moves)
    for index, position in reversed(list(enumerate(line.positions[:-1]))):
        for move in (move for move in rules.legal_moves(position)[::-1] if isinstance(move, Build)):
            source = position.column_of(move.card)
            back = PlayUp(move.card) if source is None else Build(move.card, source)
            after = rules.apply(position, move)
            if back in rules.legal_moves(after) and rules.apply(after, back) == position:
                moves[index:index] = move, back
                break
    record = replace(record, moves=tuple(map(str, moves)))
    text = play_from_the_page(record, printed(record, tmp_path)["solutions"])
    assert "back down" in text
    assert "without peeking" not in text


def test_the_deal_sheet_shows_only_face_up_cards(record, files):
    (page,) = page_texts(files["deals"])
    face_up = [column.shown[0] for column in SOLITAIRE.line(record).positions[0].columns]
    assert cards_in(re.sub(r" (?=[♣♦♥♠])", "", page)) == face_up
