"""Courses, and what pencil puzzles share: their letters, codes, checks and refusals."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from cardprint import api
from cardprint.games import GAMES, game_named
from cardprint.handouts.course import lesson, with_review
from tests.pdfs import check_pages, page_texts, text_of

PATIENCES = ["montana", "pyramid", "solitaire"]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_course_has_a_spread_for_each_technique_and_its_answers_apart(game, cardprint):
    # Exercises are slow to find, and each game's own tests find every technique's.
    if game.name not in ("montana", "crazy-eights-scored", "peanuts"):
        lessons = [
            with_review(game, lesson(game, each, game.house_rules({}), "test"))
            for each in game.techniques[:2]
        ]
    else:
        lessons = api.course(game.name, seed="test")
        assert [each.technique for each in lessons] == [technique.name for technique in game.techniques]
    booklet, cards, *records = api.print_course(lessons)
    pages = page_texts(booklet.path)
    for number in range(1, len(lessons) + 1):
        idea, practice = pages[1 + 2 * number : 3 + 2 * number]
        assert f"Lesson {number}" in idea and "The answer is" in idea
        assert practice.startswith("Practice") and practice.count("(a)") >= 2 and "Why not" not in practice
    asked = sum(page.count("(a)") for page in pages[4 : 3 + 2 * len(lessons) : 2])
    review, answers = " ".join(pages[3 + 2 * len(lessons) :]).split(" answers Lesson 1", 1)
    # Montana has three to a page, and the review fills its pages.
    reviewed = min(2 * len(lessons), 9 if game.name == "montana" else 8)
    assert review.startswith("Mixed review") and review.count("(a)") == reviewed
    assert game.name != "montana" or [page.count("(a)") for page in pages[17:20]] == [3, 3, 3]
    numbers = re.findall(r"(\d+) · \([a-d]\)", answers)
    assert numbers == [str(number) for number in range(1, asked + reviewed + 1)]
    titles = re.findall(r"The idea: (.+?)\. ", answers)
    assert len(set(titles)) == len(lessons) and not any(title in review for title in titles)
    assert pages[-1].startswith("My progress") and cards.pages == 2
    check_pages(booklet.path, footer=False)
    assert all(check.ok for file in records for check in api.verify(file.path))


@pytest.mark.parametrize("game", PATIENCES)
def test_puzzles_share_pages_reprint_from_their_codes_and_spread_their_letters(game, cardprint):
    puzzles = api.puzzle(game, seed="test", count=6)
    for puzzle, again in zip(puzzles, api.reprint([puzzle.code for puzzle in puzzles]), strict=True):
        assert puzzle.moves[puzzle.at] == puzzle.answer and 2 <= len(puzzle.choices) <= 4
        assert (again.deck, again.at, again.choices, again.answer) == (
            puzzle.deck,
            puzzle.at,
            puzzle.choices,
            puzzle.answer,
        )
    letters = Counter((len(puzzle.choices), puzzle.choices.index(puzzle.answer)) for puzzle in puzzles)
    assert all(
        letters[size, place] - letters[size, other] <= 1 for size, place in letters for other in range(size)
    )
    sheets, answers, _ = api.print_deals(puzzles)
    assert sheets.pages <= 3 and "Why not" not in text_of(sheets.path)
    titles = re.findall(r"The idea: (.+?)\. ", text_of(answers.path))
    assert len(titles) == len(puzzles) and not any(title in text_of(sheets.path) for title in titles)
    assert all(puzzle.code in text_of(sheets.path).replace("- ", "-") for puzzle in puzzles)
    refuted = re.findall(r"\([a-d]\)", "".join(re.findall(r"Why not .+?\?", text_of(answers.path))))
    assert len(refuted) == sum(len(puzzle.choices) - 1 for puzzle in puzzles)


@pytest.mark.parametrize("composed_only", [False, True])
def test_a_lesson_says_if_it_helps_only_on_composed_deals(composed_only, cardprint, text_only, monkeypatch):
    game = game_named("crazy-eights")
    monkeypatch.setattr(type(game.techniques[0]), "composed_only", composed_only)
    booklet, *_ = api.print_course([lesson(game, game.techniques[0], game.house_rules({}), "test")])
    assert ("for our printed deals" in text_of(booklet.path)) == composed_only


def test_verify_finds_a_false_puzzle(cardprint):
    (true,) = cardprint("puzzle pyramid --seed test --json").objects
    other = next(choice for choice in true["choices"] if choice != true["answer"])
    changes = [
        {"answer": other},
        {"at": true["at"] + 1},
        {"choices": [true["answer"]]},
        {"choices": [true["answer"], "KC+KD"]},
        {"technique": "guessing"},
    ]
    Path("false.jsonl").write_text("\n".join(json.dumps(true | change) for change in [{}, *changes]))
    assert [check.ok for check in api.verify("false.jsonl")] == [True] + [False] * len(changes)


def test_an_unknown_technique_is_refused_with_the_list(cardprint):
    result = cardprint("puzzle montana --technique homes")
    assert result.status == 2
    assert all(technique.name in result.err for technique in game_named("montana").techniques)


def test_a_level_that_a_technique_lacks_is_refused_with_those_that_it_has(cardprint):
    puzzle = game_named("montana").puzzle
    technique = puzzle.technique_named("follow-a-space")
    result = cardprint("puzzle montana --technique follow-a-space --level gentle")
    assert result.status == 2
    assert all(level in result.err for level in puzzle.levels(technique, puzzle.house_rules({})))
    (record,) = cardprint("puzzle montana --json --technique", "Follow a space").objects
    assert record["technique"] == "follow-a-space"


def test_a_term_hands_out_a_lesson_and_puzzles_and_their_answers_a_week_later(cardprint, text_only):
    Path("club.toml").write_text(
        'starts = 2027-01-04\nprogramme = [{ game = "pyramid", lesson = "look-ahead", puzzles = 2, '
        'technique = "look-ahead" }, { game = "hearts", deals = 1 }]'
    )
    assert cardprint("term").status == 0
    first = text_of("output/2027-01-04/lesson.pdf") + text_of("output/2027-01-04/members.pdf")
    second = text_of("output/2027-01-11/last-week.pdf")
    assert "Lesson 5" in first and "Pyramid puzzles" in first and not re.search(r"\d · \([a-d]\)", first)
    assert "Lesson 5" in second and len(re.findall(r"\d · \([a-d]\)", second)) >= 4
    records = api.read_records("output/2027-01-04/deals.jsonl")
    assert [record.technique for record in records] == ["look-ahead"] * 2
    assert "keeps its recorded deals" not in cardprint("term --json").err


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('lesson = "homes"', "every-card-has-a-home"),
        ('technique = "make-room"', '"technique" is for puzzles'),
    ],
)
def test_a_mistake_in_a_lesson_is_named_with_its_line(entry, cause, cardprint):
    Path("club.toml").write_text(f'starts = 2027-01-04\nprogramme = [\n{{ game = "montana", {entry} }}]')
    result = cardprint("term")
    assert result.status == 2 and cause in result.err and "line 3" in result.err


@pytest.mark.parametrize("days", [1, 2])
def test_no_booklet_has_an_answer_on_its_back_cover(days, cardprint, dealt_once):
    files = api.print_deals(api.week("pyramid", seed="cover", level="gentle", days=days), booklet=True)
    (book,) = (file for file in files if "reading-order" in file.path.name)
    assert book.pages % 4 == 0 and page_texts(book.path)[-1].startswith("Notes")


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("Gaps", "montana"),
        ("addiction", "montana"),
        ("nertz", "peanuts"),
        ("nerts", "peanuts"),
        ("pounce", "peanuts"),
    ],
)
def test_another_name_leads_to_our_nearest_game_with_one_line(name, game, cardprint):
    result = cardprint("rules --json", name)
    assert [line["game"] for line in result.objects] == [game]
    assert result.err.count("\n") == 1 and f"nearest game to {name} is {game}" in result.err
