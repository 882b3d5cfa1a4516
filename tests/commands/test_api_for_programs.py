"""What a program gets from `cardprint.api`: bytes, progress, choices and refusals."""

from pathlib import Path

import pytest

from cardprint import api

pytestmark = pytest.mark.usefixtures("text_only")

NAMES = ["North", "East", "South", "West"]
CLUB = """name = "Oak Lane"
paper = "a4"
starts = 2027-01-04
programme = [{ game = "pyramid", deals = 1, level = "gentle" }]
[rules.hearts]
target = 50
passing = true
"""
JOBS = {
    "deals": lambda **how: api.print_deals(api.reprint(["M37A-TARJ-A5E4"]), **how),
    "rules": lambda **how: api.print_rules(["hearts"], **how),
    "pad": lambda **how: api.print_scorepad("hearts", **how),
    "scores": lambda **how: api.print_scores(api.score("hearts", ["night.csv"]), **how),
    "survey": lambda **how: api.print_survey(api.survey("pyramid", count=1), **how),
    "night": lambda **how: api.print_tournament(
        api.tournament("hearts", NAMES, rounds=1, deals=0, seed="a"), **how
    ),
    "term": lambda **how: api.print_term(api.read_club(), **how),
}


class CancelledError(Exception):
    pass


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("club.toml").write_text(CLUB)
    Path("night.csv").write_text("North,East,South\n13,10,3\n")


def refusal(job, *arguments, **options):
    with pytest.raises(api.CardprintError) as caught:
        job(*arguments, **options)
    return caught.value


def test_a_form_over_the_club_file_gives_the_commands_bytes(cardprint):
    club = api.read_club().overridden(name=None, ink="mono", paper=None)
    rules = club.rules_for("hearts", {"target": "75"})
    (pad,) = api.print_scorepad("hearts", rules=rules, out=None, club=club.name, style=club.style)
    assert (rules["target"], rules["passing"], club.style.paper) == ("75", True, "a4")
    cardprint("scorepad hearts --ink mono --rule target=75")
    assert ("output" / pad.path).read_bytes() == pad.data


def test_a_club_has_rules_for_every_game():
    assert (
        api.read_club().rules["montana"] == api.read_club("none.toml", missing_ok=True).rules["hearts"] == {}
    )


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_printing_gives_bytes_and_can_be_cancelled(job):
    def cancel(doing, done, total):
        if done:
            raise CancelledError

    told = []
    files = job(out=None, progress=lambda *step: told.append(step))
    assert files[0].data and told[-1][0] == "Printing" and told[-1][1] == told[-1][2]
    with pytest.raises(CancelledError):
        job(progress=cancel)
    assert sorted(path.name for path in Path().iterdir()) == ["club.toml", "night.csv"]


def test_seating_and_scoring_report_progress():
    told = []
    api.tournament("hearts", NAMES, rounds=2, deals=0, progress=lambda *step: told.append(step))
    api.score("hearts", ["night.csv"], progress=lambda *step: told.append(step))
    assert told == [*(("Seating", done, 2) for done in range(3)), ("Reading", 0, 1), ("Reading", 1, 1)]


@pytest.mark.parametrize("game", api.games(), ids=lambda game: game.game)
def test_what_a_form_offers_is_accepted(game):
    for name, values in game.choices.items():
        assert api.house_rules(game.game, {name: values[-1]})[game.game][name] == values[-1]
    if game.max_players > 1:
        assert all(len(api.pad_names(game.game, players=size)) == size for size in game.table_sizes())
    if "scores" in game.offers:
        assert api.print_scorepad(game.game, csv=True, out=None)[0].data
    else:
        assert "no scores" in str(refusal(api.score, game.game, []))


def test_a_refusal_names_its_parameter_and_suggestion():
    refusals = [
        refusal(api.deal, "hearts", count=0),
        refusal(api.deal, "hearts", players=9),
        refusal(api.week, start="03/04/2027"),
        refusal(api.deal, "montana", level="esay"),
        refusal(api.deal, "hearts", rules={"moon": "subtrct"}),
        refusal(api.Style, ink="mno"),
    ]
    assert [(error.parameter, error.suggestion) for error in refusals] == [
        ("count", None),
        ("players", None),
        ("start", None),
        ("level", "easy"),
        ("rules.moon", "subtract"),
        ("ink", "mono"),
    ]


def test_a_refused_file_names_its_places():
    Path("club.toml").write_text('name = "Oak Lane"\npapre = "a4"')
    error = refusal(api.read_club)
    assert (error.place, error.suggestion) == ("club.toml, line 2, papre", "paper")
    Path("night.csv").write_text("Round,North,East,South\n1,13,10,4\n2,13,10,3\n3,1,1,1\n")
    faults = refusal(api.score, "hearts", ["night.csv"]).faults
    assert [fault.place for fault in faults] == ["night.csv, row 2", "night.csv, row 4"]
