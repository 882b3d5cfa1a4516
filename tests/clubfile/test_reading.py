from pathlib import Path

import pytest

from cardprint import api
from tests.pdfs import text_of

pytestmark = pytest.mark.usefixtures("text_only", "dealt_once")


@pytest.fixture
def starter(cardprint):
    api.init()
    return Path("club.toml").read_text()


@pytest.mark.parametrize("command", ["init", "init --children"])
def test_a_starter_climbs_through_the_levels_and_each_games_techniques(cardprint, command):
    cardprint(command)
    meetings = api.read_club().meetings
    steps = [max(slot.level.step for slot in meeting.slots) for meeting in meetings if meeting.slots]
    assert steps[0] < steps[-1] and meetings[-1].contest
    lessons = [lesson for meeting in meetings for lesson in meeting.lessons]
    for game in api.games():
        taught = [technique for of_game, technique in lessons if of_game == game.game]
        assert taught == list(game.techniques[: len(taught)])


def test_the_childrens_montana_is_small_and_grows(cardprint):
    cardprint("init --children")
    club = api.read_club()
    tops = [club.rules_at(week, "montana")["top"] for week in club.meetings if "montana" in week.games]
    assert tops == sorted(tops) and (tops[0], tops[-1]) == (5, 7)
    (deal,) = cardprint("week pyramid --days 1 --json").objects
    assert (deal["rules"]["rows"], club.rules_for("montana")["top"]) == (4, 7)


def test_a_table_game_has_a_set_deal_unless_it_asks_for_none(cardprint):
    weeks = '[{ game = "hearts" }, { game = "hearts", deals = 0 }]'
    Path("club.toml").write_text(f"starts = 2027-01-04\nprogramme = {weeks}")
    club = api.read_club()
    assert [(len(week.slots), week.games) for week in club.meetings] == [(1, ["hearts"]), (0, ["hearts"])]
    assert (club.minutes, club.pairs) == (60, False)


def test_init_never_overwrites(cardprint):
    Path("club.toml").write_text('name = "Mine"')
    assert cardprint("init").status == 2
    assert cardprint("init --templates").status == 0
    edited = Path("club-templates/common/words.md.j2")
    edited.write_text("")
    assert cardprint("init --templates").status == 2
    assert (Path("club.toml").read_text(), edited.read_text()) == ('name = "Mine"', "")


def test_every_command_uses_the_file_and_flags_override_it(cardprint):
    Path("club.toml").write_text('name = "Oak Lane"\n[rules.peanuts]\ntarget = 50')
    cardprint("scorepad peanuts")
    assert "Oak Lane" in (pad := text_of("output/peanuts-pad.pdf")) and "We play to 50" in pad
    for command in ("scorepad peanuts", "rules peanuts", "deal peanuts"):
        assert cardprint(f"{command} --json").objects[0]["rules"]["target"] == 50
        assert cardprint(f"{command} --json --rule target=70").objects[0]["rules"]["target"] == 70
    (dealt,) = api.deal("peanuts", seed="a")
    assert (
        cardprint("reprint --json", dealt.code).objects[0]["rules"]["target"] == dealt.rules["target"] != 50
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad_works(starter, encoding):
    Path("club.toml").write_bytes(starter.replace("Our", "Søren’s").replace("\n", "\r\n").encode(encoding))
    assert api.read_club().name == "Søren’s Card Club"


def test_meetings_keep_to_their_day_and_skip_weeks_off(cardprint):
    Path("club.toml").write_text(
        'meets="Thursday"\nstarts = 2027-01-04\nskip = [2027-01-11]\nweeks=3\n[[programme]]\ngame = "hearts"'
    )
    assert [str(meeting.date) for meeting in api.read_club().meetings] == [
        "2027-01-07",
        "2027-01-21",
        "2027-01-28",
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("paper =", "papr =", 'Did you mean "paper"?'),
        ('ink = "colour"', 'ink = "colur"', 'Did you mean "colour"?'),
        ('"Monday"', '"Mondy"', 'Did you mean "monday"?'),
        ("members = 12", 'members = "lots"', "a list of names"),
        ("members = 12", 'members = ["Al", "al"]', "Two players"),
        ("large_print = 0", "large_print = 20", "only 12 members"),
        ('# logo = "logo.png"', 'logo = "logo.png"', "no file"),
        ('# logo = "logo.png"', r'logo = "C:\Users\logo.png"', "backslash"),
        ('"Our Card Club"', "Our Card Club", 'name = "Our Card Club"'),
        ("[rules.hearts]", "[hearts]", "[rules.hearts]"),
        ("[rules.hearts]", "[klondike]", "[rules.solitaire]"),
        ("[rules.hearts]", "[rules.crazy eights]", "no spaces"),
        ("[rules.hearts]", "[rules.montana]", "twice"),
        ("target = 100", "weeks = 10", "Move it above"),
        ("large_print = 0", "target = 50", "[rules.hearts]"),
        ("large_print = 0", "large print = 2", "one word"),
        ('"hard" },', '"hard" }', "Add a comma"),
        ('game = "peanuts"', "game = peanuts", "with its quotes"),
        ('game = "peanuts"', "puzzles = 1", "missing"),
        ("skip = []", "skip = [", "never closed"),
        ("skip = []", "skip = 2027-01-11", "square brackets"),
        ("skip = []", "skip = [2027-01-11, 2027-2-1]", "Write just 2027-02-01"),
        ('game = "peanuts"', 'game = "peanut"', 'Did you mean "peanuts"?'),
        ('game = "peanuts"', 'game = "peanuts", levle = "easy"', 'Did you mean "level"?'),
        ('game = "peanuts"', 'game = "peanuts", puzzles = 1', "no peanuts puzzles"),
        ('"peanuts-first", deals = 0', '"peanuts-first", level = "easy"', "no level"),
        ('lesson = "save-eights"', "players = 9", "2 to 5 players"),
        ("minutes = 60", "minutes = 29", "from 30 to 180"),
        ("minutes = 60", "minutes = 181", "from 30 to 180"),
        ("minutes = 60", "minutes = 1 hour", "in minutes, from 30 to 180, in plain digits"),
        ("pairs = false", 'pairs = "yes"', "pairs = true or pairs = false"),
        ("pairs = false", "pairs = True", "in small letters"),
        ('deals = 1, level = "hard"', 'deals = "two"', "whole number from 0 to 7"),
        ('deals = 1, level = "hard"', "deals = 0", "no deals and no puzzles"),
        ('deals = 1, level = "hard"', "rules = { top = 5 }", "one set of rules"),
        ('lesson = "duck"', "rules = { targit = 50 }", 'Did you mean "target"?'),
        ('lesson = "duck"', "rules = true", "rule_sheet = true"),
        ('lesson = "duck"', "rounds = 3", "night = true"),
        ('"hearts", night', '"montana", night', "played alone"),
        ("rounds = 2", "rounds = 99", "from 1 to 30"),
        ("rounds = 2", "deals = 5", "more than a game of 2 hands"),
        ("rounds = 2", "puzzles = 1", 'takes no "puzzles"'),
        ("reshuffles = 2", "reshufles = 2", 'Did you mean "reshuffles"?'),
        ("target = 100", "target = -1", "whole number"),
        ("[rules.hearts]", "[rules.harts]", 'Did you mean "hearts"?'),
    ],
)
def test_a_mistake_is_reported_with_its_line(starter, right, wrong, message):
    Path("club.toml").write_text(starter.replace(right, wrong), encoding="utf-8")
    line = starter[: starter.index(right)].count("\n") + 1
    with pytest.raises(api.CardprintError) as refusal:
        api.read_club()
    assert message in str(refusal.value) and f"line {line}," in str(refusal.value)


def test_a_mistake_is_reported_before_anything_is_written(cardprint, starter):
    Path("club.toml").write_text(f"papr = 1\n{starter}", encoding="utf-8")
    result = cardprint("term")
    assert result.status == 2 and "line 1," in result.err and not Path("output").exists()
