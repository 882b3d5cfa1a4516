import datetime
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from cardprint import api
from tests.pdfs import text_of

TWO_DAYS = "week pyramid --start 2027-01-04 --days 2 --level gentle --rule rows=5"


def files(folder="output"):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*")}


def test_week_writes_and_lists_its_files(cardprint):
    result = cardprint("week --start 2027-01-04 --days 1")
    endings = ("-deals.pdf", "-hints.pdf", "-solutions.pdf", ".jsonl")
    assert sorted(files()) == [f"montana-2027-01-04{ending}" for ending in endings]
    assert "deals.pdf  (2 pages)" in result.out
    assert cardprint("verify output/montana-2027-01-04.jsonl").status == 0


def test_a_week_starts_on_the_coming_monday(cardprint):
    (record,) = cardprint("week pyramid --json --days 1 --level gentle --rule rows=5").objects
    first = datetime.date.fromisoformat(record["date"])
    assert first.weekday() == 0 and 0 <= (first - datetime.date.today()).days < 7
    assert not files()


def test_any_number_of_jobs_gives_the_same_bytes(cardprint, text_only):
    cardprint(f"{TWO_DAYS} --jobs 1 --out one")
    cardprint(f"{TWO_DAYS} --jobs 3 --out three")
    assert files("one") == files("three") != {}


def test_the_date_the_club_and_the_seed_each_change_the_deal(cardprint):
    options = ("", "--club A", "--seed s", "--seed s --start 2027-01-05")
    decks = {cardprint(f"{TWO_DAYS} --days 1 --json {option}").objects[0]["deck"] for option in options}
    assert len(decks) == len(options)


def test_a_fresh_seed_is_shown_and_repeats_the_deal(cardprint):
    first = cardprint("deal pyramid --level gentle --json")
    assert cardprint("deal pyramid --level gentle --json --seed", first.err.split()[-1]).out == first.out


def test_a_code_reprints_the_same_deal_under_its_own_rules(cardprint):
    (record,) = cardprint("deal pyramid --seed a --level gentle --rule rows=5 --json").objects
    del record["seed"]
    typed = record["code"].lower().replace("-", " ")
    assert cardprint(f"reprint {typed} {record['code']} --rule rows=7 --json").objects == [record] * 2


def test_records_reprint_the_same_bytes(cardprint, text_only, dealt_once):
    cardprint(TWO_DAYS)
    cardprint("reprint output/pyramid-2027-01-04.jsonl --out again")
    assert files("again") == files()


def test_other_deals_never_replace_earlier_files(cardprint, text_only, dealt_once):
    cardprint(TWO_DAYS)
    before = files()
    cardprint(TWO_DAYS)
    assert files() == before
    cardprint(f"{TWO_DAYS} --seed other")
    assert len(files()) == 2 * len(before) and before.items() <= files().items()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("week montanna", 'Did you mean "montana"?'),
        ("week --level gentel", 'Did you mean "gentle"?'),
        ("week --rule reshufles=1", 'Did you mean "reshuffles"?'),
        ("week --rule reshuffles=9", "0 to 5"),
        ("week --rule spaces", "needs a value"),
        ("week --start 2027-02-30", "not in the calendar"),
        ("week --start 03/04/2027", "year, month and day"),
        ("week --start 9999-12-31", "Dates run from"),
        ("week --days 1001", "from 1 to 1000"),
        ("week --days many", "--days"),
        ("week --jobs 0", "--jobs"),
        ("week --paper a3", "paper"),
        ("week pyramid --days 1 --club 桥牌", "--font"),
        ("week pyramid --days 1 --font missing.ttf", "missing.ttf"),
        ("week pyramid --days 1 --font taken", "not a TrueType font"),
        ("week pyramid --days 1 --out taken/here", "taken is a file"),
        ("deal montana --players 2", "1 player"),
        ("reprint A6PC-53K8-EA4X", "mistyped"),
        ("verify missing.jsonl", "missing.jsonl"),
        ("wek", "week"),
        ("reprint M37A-TARJ-A5E4 --json --paper a3", "paper"),
        ("tournament hearts --arrives Ann", "Add --from and its workbook"),
    ],
)
def test_bad_input_gets_a_plain_message_and_leaves_nothing(cardprint, dealt_once, command, message):
    Path("taken").write_text("not a font")
    result = cardprint(command)
    assert (result.status, result.out) == (2, "")
    assert message in result.err.splitlines()[-1]
    assert not Path("output").exists()


def test_a_week_of_the_term_is_named_by_number_or_date(cardprint):
    Path("club.toml").write_text("")
    assert "--week takes a number" in cardprint("term --week third").err


def test_ctrl_c_while_writing_leaves_nothing(cardprint, text_only, dealt_once, monkeypatch):
    rename, renamed = Path.replace, []

    def interrupted(draft, path):
        if renamed:
            raise KeyboardInterrupt
        renamed.append(rename(draft, path))

    monkeypatch.setattr(Path, "replace", interrupted)
    assert cardprint(TWO_DAYS).status == 130
    assert renamed and not list(Path("output").iterdir())


def test_a_font_of_the_users_own_prints_what_ours_lacks(cardprint):
    builder, pen = FontBuilder(1000), TTGlyphPen(None)
    builder.setupGlyphOrder([".notdef", "bridge"])
    builder.setupCharacterMap({ord("桥"): "bridge"})
    pen.moveTo((100, 0))
    pen.lineTo((500, 700))
    pen.lineTo((900, 0))
    pen.closePath()
    builder.setupGlyf({"bridge": pen.glyph(), ".notdef": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (1000, 0), "bridge": (1000, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Own", "styleName": "Regular", "psName": "Own"})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    builder.save("own.ttf")
    assert cardprint("scorepad hearts --font own.ttf --club", "Club桥Two").status == 0
    assert "Club桥Two" in text_of("output/hearts-pad.pdf")


def test_games_lists_every_house_rule(cardprint):
    assert "move-twos=yes" in cardprint("games").out
    assert [game["game"] for game in cardprint("games --json").objects] == [game.game for game in api.games()]


@pytest.mark.parametrize(
    "typed", [["Deal M3YM-2222-222D"], ["deal", "M3YM-2222-222D"], ["Deal:", "M3YM", "2222", "222D"]]
)
def test_a_code_may_be_typed_with_the_word_before_it(typed, cardprint):
    assert cardprint("reprint --json", *typed).objects[0]["code"] == "M3YM-2222-222D"
    assert "not a deal code" in cardprint("reprint Deal").err
