"""Changing the club file through the API."""

import codecs
import datetime
import random
import re
from pathlib import Path

import pytest

from cardprint import api
from cardprint.clubfile.keeping import starter

CLUB, STORED = Path("club.toml"), Path(__file__).parent.parent / "release"
HEADINGS = """\
name = “Oak Lane” # curled
large-print = 1
starts = "2027-01-04"
members = [ # by age
  "North",  # the treasurer
  # "Gone",
  "East", "South",
  "West # no comment"
]
weeks = 9 # for now

# about one
[[programme]]
game = "montana" # beside one
rules = { top = 5 }

[rules.klondike]
Split_Stacks = false # ours

# about two
[[programme]]
game = "klondike"
deals = 2 # beside two
[programme.rules]
draw = 1

[[programme]]
game = "hearts"
# the end"""
INLINE = """\
starts = 2027-01-04
members = 8
skip = [
  2027-01-11, # a holiday
]
rules = { hearts = { target = 50 } }
programme = [ # spring
  # about one
  {game = "montana"}, # beside one
  # { game = "pyramid" },
  { game = "pyramid" } # beside two
  , { game = "hearts", week = 3 }
  # the end
]
"""
DOTTED = 'starts = 2027-01-04\nmembers = 8\nrules.hearts.target = 50\nprogramme = [{game = "hearts"}]'
FILES = {
    "released": (STORED / "starter-club.toml").read_text("utf-8"),
    "children": starter("children"),
    "headings": HEADINGS,
    "inline": INLINE,
    "dotted": DOTTED,
    "bare": "starts = 2027-01-04\nmembers = 8",
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(changes):
    api.save_club(changes, version=api.open_club().version)
    return api.open_club()


def comments(text):
    return sorted(re.findall(r"#.*", text))


def numbered(entries):
    return [{**entry, "week": week} for week, entry in enumerate(entries, 1)]


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_one_change_alters_those_bytes_alone(mark, encoding, ending):
    def stored(text):
        return mark + text.replace("\n", ending).encode(encoding)

    CLUB.write_bytes(stored(FILES["released"]))
    save({"name": 'Zoë’s "club"', "members": 14})
    wanted = FILES["released"].replace("Our Card Club", r"Zoë’s \"club\"").replace("= 12  ", "= 14  ")
    assert CLUB.read_bytes() == stored(wanted) and list(Path().iterdir()) == [CLUB]


def test_a_windows_1252_file_keeps_its_letters():
    CLUB.write_bytes('# café\nname = "Zoë"\n'.encode("cp1252"))
    assert save({"members": ["Łucja"]}).text == '# café\nname = "Zoë"\nmembers = ["Łucja"]\n'


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_every_setting_can_be_changed_and_no_comment_is_lost(text):
    CLUB.write_text(text, "utf-8")
    before = api.open_club().settings
    changes = {
        "name": "A # b",
        "members": ["South", "North", *(f"Member [{n}]" for n in range(8))],
        "large_print": 3,
        "full_sets": True,
        "paper": "a4",
        "address": "https://example.org/cards/",
        "back_offset": [2, -1.5],
        "starts": datetime.date(2027, 1, 5),
        "skip": [*before.get("skip", ()), datetime.date(2027, 1, 19)],
    }
    rules = {
        "solitaire": {"split-stacks": True, "draw": 1},
        "hearts": {"passing": True},
        "peanuts": {"target": 9},
    }
    file = save({**changes, "weeks": None, "rules": rules})
    old = before.get("rules", {})
    before.pop("weeks", None)
    merged = old | {game: old.get(game, {}) | own for game, own in rules.items()}
    assert file.settings == {**before, **changes, "rules": merged}
    assert {comment for comment in comments(text) if comment not in file.text} <= {'# no comment"'}
    assert "large-print" not in text or "large_print" not in file.text


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_any_run_of_changes_to_the_programme_reads_back_as_it_was_given(text):
    CLUB.write_text(text, "utf-8")
    chance, file = random.Random(1), api.open_club()
    rest = {key: value for key, value in file.settings.items() if key != "programme"}
    for _ in range(8):
        entries = file.settings.get("programme", [])
        what, at = chance.choice(["add", "move", "change", "remove"]), chance.randrange(len(entries) or 1)
        if what == "add" or not entries:
            entries.insert(at, {"game": "hearts", "rules": {"target": 30, "passing": True}})
        elif what == "move":
            entries.insert(chance.randrange(len(entries)), entries.pop(at))
        elif what == "change":
            entries[at] = {"game": "pyramid", **chance.choice([{"deals": 3}, {"rules": {"rows": 4}}, {}])}
        else:
            del entries[at]
        file = save({"programme": numbered(entries)})
        assert {"programme": [], **file.settings} == {**rest, "programme": numbered(entries)}


@pytest.mark.parametrize("text", [HEADINGS, INLINE], ids=["headings", "inline"])
def test_a_week_that_moves_takes_its_comments_along(text):
    CLUB.write_text(text, "utf-8")
    one, two, three = api.open_club().settings["programme"]
    moved = save({"programme": numbered([two, one, three])}).text
    assert comments(moved) == comments(text)
    assert re.search(r"beside two.*about one.*montana[^\n]*beside one.*hearts.*the end", moved, re.S)


def test_a_new_rule_keeps_clear_of_the_next_headings_comment():
    rest = "\n# for the children\n[rules.montana]\ntop = 7\n"
    CLUB.write_text(f"full_sets = true # why\n[rules.hearts]\n{rest}")
    file = save({"full_sets": None, "rules": {"hearts": {"passing": "yes"}}})
    assert file.text == f"# why\n[rules.hearts]\npassing = true\n{rest}"


def test_a_new_setting_goes_under_its_example_and_a_new_week_on_its_own_line():
    api.init()
    before = api.open_club()
    weeks = [*before.settings["programme"], {"week": 14, "game": "pyramid", "rules": {"rows": "4"}}]
    after = save({"back_offset": "2, -1.5", "programme": weeks}).text
    offset, week = "back_offset = [2, -1.5]\n", '  { week = 14, game = "pyramid", rules = { rows = 4 } },\n'
    assert f"test-page\n{offset}" in after and f"{week}]" in after
    assert after.replace(offset, "").replace(week, "") == before.text


@pytest.mark.parametrize(
    ("changes", "parameter", "words"),
    [
        ({"large_print": 13}, "large_print", "13 need large print"),
        ({"members": 5000}, "members", '"5000" won\'t do. Give a number up to 1000.'),
        ({"members": ["Ann", "ann"]}, "members", "Two players"),
        ({"name": "x" * 121}, "name", "The club's name is over"),
        ({"name": "牌"}, "name", ""),
        ({"colour": "red"}, "colour", "There is no such setting"),
        ({"starts": "4/1/2027"}, "starts", "The day"),
        ({"starts": None}, "starts", "club.toml has a programme but no start"),
        ({"skip": ["2027-02-30"]}, "skip", "The day"),
        ({"logo": b"GIF89a"}, "logo", "That file is not a PNG"),
        ({"font": b"words"}, "font", "That file is not a TrueType"),
        ({"rules": {"hearts": {"target": "lots"}}}, "rules.hearts.target", "The house rule target"),
        ({"programme": [{"game": "hearts", "deals": 9}]}, "programme.0.deals", '"9" won\'t do'),
        (
            {"programme": [{"game": "hearts", "rules": {"target": 0}}]},
            "programme.0.rules.target",
            "The house",
        ),
        ('name = "open', None, "club.toml, line 1"),
    ],
)
def test_a_refusal_names_its_setting_and_writes_nothing(changes, parameter, words):
    api.init()
    before = CLUB.read_bytes()
    with pytest.raises(api.CardprintError) as refusal:
        save(changes)
    assert refusal.value.parameter == parameter and str(refusal.value).startswith(words)
    assert CLUB.read_bytes() == before and list(Path().iterdir()) == [CLUB]


def test_a_change_made_meanwhile_is_not_overwritten():
    api.init()
    opened = api.open_club()
    CLUB.write_text('name = "By hand"')
    with pytest.raises(api.CardprintError, match="changed since"):
        api.save_club({"name": "Late"}, version=opened.version)
    assert CLUB.read_text() == 'name = "By hand"'


def test_a_new_logo_replaces_no_file():
    api.init()
    Path("logo.png").write_bytes(b"mine")
    logo = (STORED / "club/logo.png").read_bytes()
    save({"logo": logo})
    assert api.read_club().style.logo.read_bytes() == logo and Path("logo.png").read_bytes() == b"mine"
