"""A term whose club file changes after it was made. Its pages are left out, for speed."""

import json
import shutil
from itertools import count
from pathlib import Path

import pytest

from cardprint import api
from cardprint.core.writing import Content
from cardprint.term import files
from cardprint.term.finding import renumbered
from cardprint.term.typesetting import Contents, Typesetter

# Pyramid is the quickest to deal of the games with levels.
GENTLE = '{ game = "pyramid", level = "gentle" }'
PYRAMID, LESSON = '{ game = "pyramid" }', '{ game = "pyramid", lesson = "uncover-the-most", deals = 0 }'
EIGHTS = '{ game = "crazy-eights", players = 2 }'
ALIKE, VARIED = (EIGHTS,) * 4, (GENTLE, EIGHTS, PYRAMID)
MONDAYS = ["2027-01-04", "2027-01-11", "2027-01-18", "2027-01-25", "2027-02-01", "2027-02-08"]


@pytest.fixture(autouse=True)
def _without_pages(cardprint, monkeypatch):
    """Each week gets the codes that it hands out and those that it answers, in place of PDFs."""

    def codes(week):
        deals = [*week.records, *(puzzle for lesson in week.lessons for puzzle in lesson.puzzles)]
        return Content(" ".join(deal.code for deal in deals).encode())

    def typeset(self, number):
        week = self.weeks[number]
        answers = {"last-week.pdf": codes(self.weeks[number - 1])} if number > 1 else {}
        files = {"members.pdf": codes(week), **answers}
        return [Contents(str(week.meeting.date), files, [], answers=[[]] * len(week.lessons))]

    monkeypatch.setattr(Typesetter, "typeset", typeset)


def club(programme, skip="", starts=MONDAYS[0], more="", file="club.toml"):
    Path(file).write_text(f"starts = {starts}\nskip = [{skip}]\nprogramme = [{', '.join(programme)}]\n{more}")
    return api.read_club(file)


def run(club, weeks=None):
    """What each folder then hands out."""
    api.print_term(club, weeks=weeks, jobs=1)
    return {path.parent.name: path.read_text() for path in sorted(Path("output").glob("*/members.pdf"))}


def at(week, name):
    return Path("output", MONDAYS[week - 1], name)


@pytest.mark.parametrize("made", [(1,), (2,), (1, 4), (1, 2, 3, 4)])
def test_a_snow_day_moves_whichever_weeks_were_made_and_can_be_taken_back(made):
    before = run(club(ALIKE), made)
    for off in MONDAYS[0], MONDAYS[2]:
        later = dict(zip(MONDAYS, (day for day in MONDAYS if day != off), strict=False))
        assert run(club(ALIKE, off), ()) == {later[day]: codes for day, codes in before.items()}
        for path in Path("output").glob("*/deals.jsonl"):
            assert json.loads(path.read_text())["date"] == path.parent.name
        assert run(club(ALIKE), ()) == before


@pytest.mark.parametrize("change", [{"more": 'meets = "thursday"\nname = "Elm"'}, {"starts": MONDAYS[2]}])
def test_a_week_keeps_its_cards_and_its_address_on_another_day(change, caplog):
    before, changed = run(club(VARIED)), club(VARIED, **change)
    assert [deal.code for (deal,) in api.term(changed)] == [*before.values()]
    assert run(changed) == dict(zip((str(m.date) for m in changed.meetings), before.values(), strict=True))
    assert f"Week 1 moves from {MONDAYS[0]} to {changed.meetings[0].date}" in caplog.text
    record = json.loads(Path("output", str(changed.meetings[2].date), ".week.json").read_bytes())
    assert record["name"] == "term-2027-01-04-week-3"


def test_weeks_follow_the_programme_with_the_organisers_files(caplog):
    gentle, eights, pyramid = run(club(VARIED)).values()
    at(3, "notes.txt").write_text("Bring biscuits")
    assert [*run(club((PYRAMID, GENTLE, EIGHTS))).values()] == [pyramid, gentle, eights]
    assert at(1, "notes.txt").exists() and not at(1, "last-week.pdf").exists()
    assert "keeps its recorded deals" not in caplog.text, "no level was asked for, so any will do"
    left = run(club((GENTLE, EIGHTS)), ())
    assert left == {MONDAYS[0]: gentle, f"{MONDAYS[0]}-set-aside": pyramid, MONDAYS[1]: eights}
    assert [*run(club((PYRAMID, GENTLE, EIGHTS))).values()] == [pyramid, gentle, eights]
    assert at(2, "last-week.pdf").read_text() == pyramid and at(1, "notes.txt").exists()


@pytest.mark.parametrize(
    ("then", "now", "numbers"),
    [
        ("a b a b", "b a b", {2: 1, 3: 2, 4: 3}),
        ("a a a", "b a a", {2: 2, 3: 3}),
        ("a a a", "a2 a a", {1: 1, 2: 2, 3: 3}),
        ("a1 a2", "a2 a1", {1: 2, 2: 1}),
        ("x a a z", "a a z x", {1: 4, 2: 1, 3: 2, 4: 3}),
        ("a b c", "c2 a b", {1: 2, 2: 3, 3: 1}),
    ],
)
def test_weeks_that_are_alike_are_told_apart(then, now, numbers):
    programmes = ([((week[0], "deal", week[1:]),) for week in each.split()] for each in (then, now))
    assert renumbered(*programmes) == numbers


@pytest.mark.parametrize(("is_tidied_away", "weeks"), [(False, [2]), (True, [2]), (True, None)])
def test_last_weeks_answers_are_to_the_puzzles_that_were_handed_out(is_tidied_away, weeks):
    puzzles = run(club((LESSON, GENTLE)))[MONDAYS[0]]
    if is_tidied_away:
        shutil.rmtree(at(1, ""))
    run(club((LESSON, GENTLE), more='name = "Elm"'), weeks)
    assert puzzles and at(2, "last-week.pdf").read_text() == puzzles


def test_a_run_that_is_stopped_at_any_step_is_finished_by_the_next(monkeypatch):
    first, second, gentle = run(club((EIGHTS, EIGHTS, GENTLE))).values()
    shutil.copytree("output", "made")
    changed = club((GENTLE, EIGHTS, EIGHTS), MONDAYS[2])

    def stopping(function):
        def step(*arguments):
            if next(steps, None) is None:
                raise KeyboardInterrupt
            return function(*arguments)

        return step

    for allowed in count():
        steps = iter(range(allowed))
        with monkeypatch.context() as patch:
            for name in ("rename", "write_over"):
                patch.setattr(files, name, stopping(getattr(files, name)))
            try:
                run(changed, ())
                break
            except KeyboardInterrupt:
                pass
        days = (*MONDAYS[:2], MONDAYS[3])
        assert run(changed, ()) == dict(zip(days, (gentle, first, second), strict=True))
        assert at(2, "last-week.pdf").read_text() == gentle and not [*Path("output").rglob("*set-aside*")]
        shutil.rmtree("output")
        shutil.copytree("made", "output")
    assert allowed > 15


@pytest.mark.parametrize(
    "other",
    [
        {"starts": "2026-12-07"},
        {"starts": "2026-11-30", "more": "weeks = 6"},
        {"starts": "2027-01-06", "file": "juniors.toml"},
    ],
    ids=["earlier", "overrunning", "another club"],
)
def test_another_term_is_never_taken_for_this_one(other):
    theirs = run(club(ALIKE, **other))
    both = run(club(ALIKE))
    assert len(set(both.values())) == len(theirs) + 4
    assert all(codes in (both[day], both.get(f"{day}-set-aside")) for day, codes in theirs.items())


def test_no_deal_comes_twice():
    assert api.week("pyramid", start=MONDAYS[0], days=1)[0].code != run(club([PYRAMID]))[MONDAYS[0]]
    run(club((PYRAMID, PYRAMID)))
    for _ in range(2):
        api.redeal_week(api.read_club(), 1)
    assert at(2, "last-week.pdf").read_text() == at(1, "members.pdf").read_text()
    assert len(set(run(club((PYRAMID,) * 3, MONDAYS[0])).values())) == 5


def test_only_what_cardprint_wrote_and_nobody_changed_is_replaced_or_deleted(caplog):
    run(club((GENTLE, EIGHTS)), [1])
    at(2, "").mkdir()
    mine = [at(1, "members.pdf"), at(1, "print.csv"), at(1, "deals.jsonl"), at(2, "last-week.pdf")]
    unneeded = [at(1, "hints.pdf"), at(1, "night-spare-pad.pdf")]
    for path in (*mine, *unneeded):
        path.write_text(f"My {path.name}")
    run(api.read_club())
    for path in mine:
        aside = path.parent / "set-aside" / path.name
        assert aside.read_text() == f"My {path.name}" != path.read_text() and str(aside) in caplog.text
    assert all(path.read_text() == f"My {path.name}" for path in unneeded)
    at(2, "last-week.pdf").write_text("Mine again")
    run(club((EIGHTS, GENTLE)))
    assert at(1, "last-week.pdf").read_text() == "Mine again" and "so it is kept." in caplog.text


def test_a_damaged_record_stops_the_run_and_is_named():
    run(club(VARIED))
    at(2, ".week.json").write_text("{")
    with pytest.raises(api.CardprintError, match=f"{MONDAYS[1]}..week.json is damaged"):
        run(club(VARIED, MONDAYS[0]))
    assert at(1, "members.pdf").exists()
