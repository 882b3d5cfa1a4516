"""Every kind of page in large print, held against its standard edition."""

import json
import re
import shlex
from pathlib import Path

import pytest

from cardprint import api
from tests.handouts.editions import fragments, read_edition, shrunk
from tests.pdfs import check_pages, page_texts, text_of
from tests.release import STORED

CLUB = "The Friends of Oak Lane Library Tuesday Afternoon Card Club"
NAMES = [
    "Bartholomew Featherstonehaugh",
    "Wolfeschlegelsteinhausen",
    "Mary-Lou Oyelaran",
    "Christopher",
    "Jo",
]
FOUR, FIVE = (shlex.quote(",".join(NAMES[:count])) for count in (4, 5))
PAPERS = ("letter", "a4")
RECORDS = (STORED / "records.jsonl").read_text(encoding="utf-8").splitlines()
# Solitaire, each kind of table game and a Hearts puzzle. Montana and Pyramid have tests of their own.
ONE_OF_EACH = [RECORDS[line] for line in (2, 3, 5, 6, 7)]
COMMANDS = [
    ("reprint each.jsonl", "a4"),
    ("puzzle pyramid --count 2 --level gentle --seed a", "letter"),
    ("rules montana pyramid solitaire crazy-eights-scored peanuts --ink mono", "a4"),
    ("rules hearts --as booklet --ink mono", "letter"),
    (f"tournament crazy-eights-scored --rounds 6 --hands 2 --deals 0 --seed a --names {FOUR}", "a4"),
    (f"tournament hearts --rounds 1 --deals 1 --seed a --names {FIVE}", "letter"),
    ("survey pyramid --count 1", "a4"),
    # Each on the paper where its columns have the least room.
    ("rules montana hearts --as cards --copies 2", "letter"),
    (f"scorepad hearts --rule passing=yes --names {FIVE}", "letter"),
    (f"scorepad peanuts --names {FIVE},Zo", "a4"),
    (f"scorepad crazy-eights --names {FOUR}", "a4"),
    (f"scorepad montana --names {FIVE}", "a4"),
    ("score hearts one.csv two.csv", "letter"),
    ("standings hearts one.csv two.csv", "a4"),
]


@pytest.fixture
def both_editions(cardprint):
    """Pairs of the PDFs that a command writes: standard, and large print."""
    Path("each.jsonl").write_text("\n".join(ONE_OF_EACH), encoding="utf-8")
    Path("one.csv").write_text(",".join(NAMES) + "\n" + "0,1,2,3,20\n" * 5)
    Path("two.csv").write_text(",".join(NAMES[:4]) + "\n" + "1,2,3,20\n" * 5)

    def printed(command, paper):
        for out, edition in (("standard", ()), ("large", ("--large-print",))):
            options = ("--paper", paper, "--club", CLUB, "--out", out, *edition)
            result = cardprint("", *shlex.split(command), *options)
            assert result.status == 0, result.err
        # A folded booklet has the same pages as the one in reading order.
        large = [path for path in sorted(Path("large").glob("*.pdf")) if not is_folded(path)]
        assert large
        return [(in_standard(path, "standard"), path) for path in large]

    return printed


def is_folded(path):
    return path.with_stem(f"{path.stem}-reading-order").exists()


def in_standard(large, folder):
    """Montana's index has a file in large print alone. The standard edition has it on the deal's back."""
    same = Path(folder, large.name.replace("-large-print", ""))
    if same.exists():
        return same
    return same.with_name(same.name.replace("setup", "deals").replace("tables", "members"))


def check_larger(standard, large):
    check_pages(large, large_print=True, footer=False, crop_marks=large.stem.endswith("cards"))
    assert not re.search(rb"/BaseFont /\S+It\b", large.read_bytes()), f"{large.name} has italics"
    before, after = read_edition(standard), read_edition(large)
    assert bool(after.pictures) == bool(before.pictures.keys() & after.pictures.keys()), large.name
    assert not shrunk(before, after), large.name
    assert not fragments(before, after, NAMES), large.name


@pytest.mark.parametrize(("command", "paper"), COMMANDS, ids=lambda words: " ".join(words.split()[:4]))
def test_nothing_is_smaller_or_split(both_editions, command, paper):
    for standard, large in both_editions(command, paper):
        check_larger(standard, large)


def test_nothing_in_a_course_is_smaller_or_split(tmp_path):
    lessons = api.course("crazy-eights", seed="a", jobs=1)[:2]
    editions = (
        api.print_course(lessons, out=tmp_path, club=CLUB, style=api.Style(large_print=large))
        for large in (False, True)
    )
    for standard, large in zip(*editions, strict=True):
        if large.pages:
            check_larger(standard.path, large.path)


@pytest.mark.usefixtures("uncollated")
def test_nothing_in_a_terms_files_is_smaller_or_split(cardprint):
    Path("club.toml").write_text(
        f'name = "{CLUB}"\nmembers = {json.dumps(NAMES)}\nlarge_print = 1\nstarts = 2027-01-05\n'
        'programme = [{ game = "montana", lesson = "make-room", deals = 1, level = "gentle" },'
        ' { game = "crazy-eights-scored" }]\n'
    )
    result = cardprint("term")
    assert result.status == 0, result.err
    files = list(Path().rglob("*-large-print.pdf"))
    assert {path.name.split("-")[0] for path in files} == {"members", "lesson", "tables", "last"}
    for large in files:
        check_larger(in_standard(large, large.parent), large)


def test_smaller_ranks_and_words_are_caught(both_editions):
    (pair,) = both_editions("rules hearts", "letter")
    standard, large = map(read_edition, pair)
    smaller = shrunk(large, standard)
    assert "Hearts" in smaller and any(thing[0] == "ranks" for thing in smaller)


def test_a_split_name_is_caught(both_editions):
    name = "Mmmmm" * 12
    ((standard, large),) = both_editions(f"scorepad hearts --names {name},Bo,Cy", "a4")
    assert fragments(read_edition(standard), read_edition(large), [name])


def test_a_slip_shares_a_side_with_its_method_and_the_hints_take_one(cardprint, typeset_only):
    typeset_only("setup", "hints")
    Path("deal.jsonl").write_text(RECORDS[2], encoding="utf-8")
    assert cardprint("reprint deal.jsonl --large-print").status == 0
    setup, hints = (page_texts(*Path("output").glob(f"*-{part}.pdf")) for part in ("setup", "hints"))
    assert (len(setup), len(hints)) == (1, 1) and "Hint 3" in hints[0]


# Each on the paper where its cards are hardest to fit.
@pytest.mark.parametrize(
    ("line", "paper", "options"), [(8, "a4", "--booklet"), (12, "letter", "")], ids=["montana", "pyramid"]
)
def test_a_deal_keeps_its_cards_as_large_with_its_rules_overleaf(both_editions, paper, line, options):
    Path("deal.jsonl").write_text(RECORDS[line], encoding="utf-8")
    for standard, large in both_editions(f"reprint deal.jsonl {options}", paper):
        check_larger(standard, large)
    pages = page_texts(*Path("large").glob("*-deals.pdf"))
    assert len(pages) == 2 and "Name" in pages[0] and "Goal:" in pages[-1]
    assert json.loads(RECORDS[line])["code"] in pages[-1] and "Turn the sheet over" not in pages[-1]


@pytest.mark.parametrize("paper", PAPERS)
def test_montanas_crowded_front_says_where_the_rules_are(paper, cardprint, typeset_only):
    typeset_only("deals")
    Path("club.toml").write_text(f'name = "{CLUB}"\naddress = "https://example.org/"\nink = "mono"')
    Path("deal.jsonl").write_text(json.dumps({**json.loads(RECORDS[0]), "date": "2027-09-22"}))
    cardprint(f"reprint deal.jsonl --large-print --paper {paper}")
    front, back = page_texts(next(Path("output").glob("*-deals.pdf")))
    assert "without a reshuffle. Rules on the back." in front and "Goal:" in back


def test_no_whole_sheet_goes_on_a_spare_pocket_card(cardprint):
    cardprint("rules montana hearts --as cards --copies 1 --large-print")
    assert text_of(next(Path("output").glob("*.pdf"))).count("Goal:") == 2
