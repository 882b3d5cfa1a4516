import re
from dataclasses import is_dataclass
from math import ceil
from pathlib import Path

import pytest

from cardprint import api
from cardprint.core.errors import IllegalMoveError
from cardprint.core.rules import replay_win
from cardprint.games import GAMES
from cardprint.handouts.printing import ready_stationery
from cardprint.handouts.rules import RuleSheets
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.rule_sheet import Illustration
from cardprint.page.diagram import Face, FaceUp
from cardprint.page.text import bare
from cardprint.render.pdf.file import count_pages
from tests.documents import section_texts
from tests.handouts.clubs import LONGEST_NOTE, unusual_rules
from tests.pdfs import check_pages, page_texts, read_pages, text_of
from tests.test_contract import variants

THREE_MM = 3 / 25.4 * 72
TITLES = [
    bare(ready_stationery(None, "", None).voice(game, game.house_rules({}))("words.game")) for game in GAMES
]
CROWDED = {
    "club": "The Oak Lane and District Monday Afternoon Card Club",
    "note": LONGEST_NOTE,
    "rules": {f"{game.name}.{name}": value for game in GAMES for name, value in unusual_rules(game).items()},
}


def squeezed(text):
    return "".join(text.split())


def refusal(rules, example):
    """The rule that the engine says a pictured move breaks, if any."""
    try:
        assert rules.apply(example.position, example.move) != example.position
    except IllegalMoveError as error:
        return error.rule
    return None


def faces_in(part):
    if isinstance(part, FaceUp):
        return {part.face}
    inside = vars(part).values() if is_dataclass(part) else part if isinstance(part, tuple) else ()
    return set().union(*map(faces_in, inside))


@pytest.mark.parametrize(("game", "chosen"), list(variants()))
def test_every_picture_is_true_to_the_engine_and_the_sheet_has_two_sides(game, chosen):
    in_force, stationery = game.house_rules(chosen), ready_stationery(None, "Oak Lane", None)
    pages, rules = RuleSheets(game, in_force, stationery), game.engine(in_force)
    sheet = stationery.document(pages.say("words.game"), [pages.sheet()])
    assert count_pages(sheet, stationery.style) == 2
    assert (Face.LARGE if game.name == "montana" else Face.FULL) in faces_in(sheet.sections)
    text = squeezed(*section_texts(sheet))
    assert "jokers" in text and "Clubruling:" in text
    pictures = game.illustrations(in_force, pages.say)
    examples = [pictures.turn, *pictures.examples]
    for example in examples:
        if broken := refusal(rules, example):
            assert example.caption.name == f"rules.refused_{broken.replace('-', '_')}"
        assert broken == example.broken_rule
        assert squeezed(bare(pages.say(example.caption))) in text
    assert sum(bool(example.broken_rule) for example in examples) >= 2
    if isinstance(game, Patience):
        practice = pictures.practice
        moves = replay_win(rules, practice.position, practice.moves).moves
        assert len(moves) == 10 or "top" in chosen
        assert squeezed(bare(pages.say(practice.in_words(practice.position, moves[0])))) in text


@pytest.mark.parametrize("look", [{"paper": "a4", "ink": "four-colour"}, {"ink": "mono"}])
def test_all_the_sheets_fit_with_a_long_note_and_many_house_rules(look, tmp_path):
    (file,) = api.print_rules(style=api.Style(**look), out=tmp_path, **CROWDED)
    check_pages(file.path)
    assert file.pages == 2 * len(GAMES)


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


def test_the_answer_is_upside_down_below_its_question(tmp_path):
    (sheet,) = api.print_rules(["solitaire"], out=tmp_path)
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


@pytest.mark.parametrize(("game", "chosen"), list(variants()))
def test_a_card_has_at_least_five_pictures_and_each_move_is_true_to_the_engine(game, chosen):
    in_force = game.house_rules(chosen)
    pages = RuleSheets(game, in_force, ready_stationery(None, "", None))
    shown = [
        step.shown
        for side in game.rule_card(in_force, pages.say)
        for row in side
        for step in row
        if step.shown
    ]
    moves = [each for each in shown if isinstance(each, Illustration)]
    assert len(shown) >= 5 and len(moves) >= 2
    for example in moves:
        assert refusal(game.engine(in_force), example) == example.broken_rule
    assert Face.FULL in faces_in(pages.card())


@pytest.mark.parametrize(("paper", "crowded"), [("a4", False), ("letter", True), ("a4", True)])
def test_every_card_is_half_a_sheet_and_survives_3_mm_of_drift(paper, crowded, tmp_path):
    style, club = api.Style(paper=paper, ink="four-colour" if crowded else "mono"), CROWDED if crowded else {}
    (file,) = api.print_rules(form="cards", copies=1, style=style, out=tmp_path, **club)
    check_pages(file.path, footer=False, crop_marks=True)
    pages = read_pages(file.path)
    assert len(pages) == 2 * ceil(len(GAMES) / 2)
    assert min(glyph.size for page in pages for glyph in page.glyphs if glyph.angle % 180 == 0) >= 9.99
    cuts = {round(box.bottom, 1) for box in pages[0].drawings if box.height < 0.5 and round(box.width) == 24}
    edges = [edge for page in pages for glyph in page.glyphs for edge in glyph.box[1::2]]
    assert len(cuts) == 3 and all(abs(edge - cut) > THREE_MM for edge in edges for cut in cuts)
    # Turned over on its long edge, a sheet has each back behind its own front.
    for place, title in enumerate(TITLES):
        for side in pages[place // 2 * 2 :][:2]:
            half = (glyph for glyph in side.glyphs if (glyph.baseline < side.height / 2) == place % 2)
            assert "".join(glyph.text for glyph in half).startswith(squeezed(title))


def test_a_card_in_large_print_has_sheets_of_its_own(tmp_path):
    style = api.Style(large_print=True, paper="a4")
    (file,) = api.print_rules(form="cards", copies=1, style=style, out=tmp_path, **CROWDED)
    check_pages(file.path, large_print=True, footer=False, crop_marks=True)
    texts = page_texts(file.path)
    fronts = [number for number, text in enumerate(texts) if "Goal" in text]
    assert [number % 2 for number in fronts] == [0] * len(GAMES)
    assert [number for number, text in enumerate(texts) if "Suits:" in text] == fronts
    assert " ".join(texts).count("At our club") == len(GAMES)


@pytest.mark.parametrize(("copies", "sheets"), [("", 2), ("--copies 1", 1), ("--copies 5", 3)])
@pytest.mark.usefixtures("text_only")
def test_a_spare_card_fills_the_last_sheet(cardprint, copies, sheets):
    assert "Cut each sheet in half" in cardprint(f"rules pyramid --as cards {copies}").err
    assert text_of("output/pyramid-rules-cards.pdf").count("Goal") == 2 * sheets


def test_the_folded_booklet_reads_in_order(cardprint):
    cardprint("rules montana hearts --as booklet")
    in_order = page_texts("output/montana-hearts-rules-booklet-reading-order.pdf")
    check_pages(Path("output/montana-hearts-rules-booklet-reading-order.pdf"), footer=False)
    sides = [
        [int(n) for n in re.findall(r"page (\d+) of", text)]
        for text in page_texts("output/montana-hearts-rules-booklet.pdf")
    ]
    sides[0].append(1)  # The cover has no number.
    going_in = [side[1 - number % 2] for number, side in enumerate(sides)]
    coming_out = [side[number % 2] for number, side in enumerate(sides)][::-1]
    assert going_in + coming_out == list(range(1, len(in_order) + 1)) and len(in_order) % 4 == 0
    for title in ("Montana", "Hearts", "Glossary"):
        assert in_order[int(re.search(rf"{title} (\d+)", in_order[1])[1]) - 1].startswith(title)
