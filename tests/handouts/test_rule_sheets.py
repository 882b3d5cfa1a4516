import re
from dataclasses import is_dataclass
from pathlib import Path

import pytest

from cardprint import api
from cardprint.core.errors import IllegalMoveError
from cardprint.core.rules import replay_win
from cardprint.games import GAMES
from cardprint.handouts.printing import ready_stationery
from cardprint.handouts.rules import RuleSheets
from cardprint.kinds.patience.game import Patience
from cardprint.page.diagram import Face, FaceUp
from cardprint.page.text import bare
from tests.pdfs import check_pages, page_texts, read_pages, text_of
from tests.test_contract import variants

THREE_MM = 3 / 25.4 * 72


def squeezed(text):
    return "".join(text.split())


def top_quarter(page, *, right):
    upper = (glyph for glyph in page.glyphs if glyph.baseline > page.height / 2)
    return "".join(glyph.text for glyph in upper if (glyph.x > page.width / 2) == right)


def faces_in(part):
    if isinstance(part, FaceUp):
        return {part.face}
    inside = vars(part).values() if is_dataclass(part) else part if isinstance(part, tuple) else ()
    return set().union(*map(faces_in, inside))


@pytest.mark.parametrize(("game", "chosen"), list(variants()))
def test_every_picture_is_true_to_the_engine_and_the_sheet_has_two_sides(game, chosen, tmp_path):
    in_force = game.house_rules(chosen)
    pages, rules = RuleSheets(game, in_force, ready_stationery(tmp_path, "", None)), game.engine(in_force)
    (sheet,) = api.print_rules([game.name], rules=chosen, out=tmp_path, club="Oak Lane")
    assert sheet.pages == 2
    assert faces_in(pages.sheet()) == {Face.LARGE if game.name == "montana" else Face.FULL}
    # Cards of different games share a sheet of paper.
    assert faces_in(pages.card()) == {Face.FULL}
    text = squeezed(text_of(sheet.path))
    assert "jokers" in text and "Clubruling:" in text
    examples = [pages.illustrations.turn, *pages.illustrations.examples]
    for example in examples:
        if example.broken_rule:
            with pytest.raises(IllegalMoveError) as caught:
                rules.apply(example.position, example.move)
            assert example.caption.name == f"rules.refused_{caught.value.rule.replace('-', '_')}"
        else:
            assert rules.apply(example.position, example.move) != example.position
        assert squeezed(bare(pages.say(example.caption))) in text
    assert sum(bool(example.broken_rule) for example in examples) >= 2
    if isinstance(game, Patience):
        practice = pages.illustrations.practice
        moves = replay_win(rules, practice.position, practice.moves).moves
        assert len(moves) == len(practice.answer) and (len(moves) == 10 or "top" in chosen)


@pytest.mark.parametrize("options", ["--paper a4 --ink four-colour", "--ink mono"])
def test_all_the_sheets_fit(cardprint, options):
    cardprint(f"rules {options}")
    (path,) = Path("output").iterdir()
    check_pages(path)
    assert len(page_texts(path)) == 2 * len(GAMES)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("hearts", "often played to 50"),
        ("peanuts", "with a total of exactly minus 52"),
        ("crazy-eights", "A team wins only when both are out"),
        ("montana", "Club ruling: a space after another space is dead"),
    ],
)
@pytest.mark.usefixtures("text_only")
def test_a_sheet_tells_the_finer_points(game, words, tmp_path):
    (sheet,) = api.print_rules([game], out=tmp_path)
    assert squeezed(words) in squeezed(text_of(sheet.path))


@pytest.mark.parametrize("game", ["montana", "pyramid", "solitaire"])
def test_the_answer_is_upside_down_below_its_question(game, tmp_path):
    (sheet,) = api.print_rules([game], out=tmp_path)
    glyphs = read_pages(sheet.path)[1].glyphs
    question = glyphs["".join(glyph.text for glyph in glyphs).index("Tryityourself")]
    turned = [glyph for glyph in glyphs if glyph.angle == 180 and glyph.baseline < question.baseline]
    last_line = min(glyph.baseline for glyph in turned)
    from_the_right = sorted((glyph for glyph in turned if glyph.baseline == last_line), key=lambda g: -g.x)
    assert "".join(glyph.text for glyph in from_the_right).startswith("Answer:")
    # Only the footer, which is in smaller type, lies below it.
    assert all(glyph.size < 10 for glyph in glyphs if glyph.baseline < last_line)


def test_a_rule_applies_to_the_games_that_have_it_unless_it_names_one(cardprint):
    games = cardprint("rules --json --rule hearts.target=50 --rule target=75").objects
    targets = {game["game"]: game["rules"].get("target") for game in games}
    assert (targets["hearts"], targets["peanuts"], targets["montana"]) == (50, 75, None)
    assert '"target"' in cardprint("rules --rule targt=5").err
    assert "not being printed" in cardprint("rules montana --rule hearts.target=5").err


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_pocket_cards_come_four_to_a_sheet_and_survive_3_mm_of_drift(cardprint, paper):
    cardprint(f"rules --as cards --copies 1 --paper {paper}")
    (path,) = Path("output").iterdir()
    check_pages(path, footer=False, crop_marks=True)
    front, back, *_ = pages = read_pages(path)
    assert len(pages) == 4
    assert min(glyph.size for page in pages for glyph in page.glyphs if glyph.angle % 180 == 0) >= 9.99
    cuts = {round(box.left, 1) for box in front.drawings if box.width < 0.5 and round(box.height) == 24}
    assert len(cuts) == 3
    assert all(abs(edge - cut) > THREE_MM for glyph in back.glyphs for edge in glyph.box[::2] for cut in cuts)
    text = text_of(path)
    assert text.count("Leave out the jokers") == 8 and "Ideas to try: Build the runs" in text
    # Turned over on its long edge, the first card's back is at the top right.
    assert "Montana" in top_quarter(front, right=False) and "Deadspaces" in top_quarter(back, right=True)


def test_the_folded_booklet_reads_in_order(cardprint):
    cardprint("rules --as booklet")
    in_order = page_texts("output/rules-booklet-reading-order.pdf")
    check_pages(Path("output/rules-booklet-reading-order.pdf"), footer=False)
    sides = [
        [int(n) for n in re.findall(r"page (\d+) of", text)]
        for text in page_texts("output/rules-booklet.pdf")
    ]
    sides[0].append(1)  # The cover has no number.
    going_in = [side[1 - number % 2] for number, side in enumerate(sides)]
    coming_out = [side[number % 2] for number, side in enumerate(sides)][::-1]
    assert going_in + coming_out == list(range(1, len(in_order) + 1)) and len(in_order) % 4 == 0
    for title in ("Montana", "Hearts", "Peanuts", "Glossary"):
        assert in_order[int(re.search(rf"{title} (\d+)", in_order[1])[1]) - 1].startswith(title)
