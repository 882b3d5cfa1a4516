"""Commands, their arguments and options, and the fields that `--json` gives."""

import io
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.release import STORED, holds, stored

COMMANDS = stored("commands.json")
RECORD = "format game rules code"
PYRAMID = stored("records.jsonl")[1]
# Between them, these give every argument and leave out every one that is optional.
JSON_FIELDS = {
    "week --days 1 --seed any": f"{RECORD} date deck reshuffles verdict moves level win_rate model",
    "week pyramid --days 1 --start 2027-01-04 --level easy --seed any": f"{RECORD} date deck",
    "deal hearts --players 3 --count 1 --seed any --rule passing=yes": f"{RECORD} seed hands moves scores",
    "puzzle --level gentle --seed any --jobs 1": f"{RECORD} hands leader hearts_broken answer moves level",
    "reprint M37A-TARJ-A5E4 P46C-TARJ-A5E8": RECORD,
    "reprint deal.jsonl": RECORD,
    "solve pyramid": "deck verdict moves seconds",
    "solve pyramid -": "deck verdict moves seconds",
    "solve pyramid deal.jsonl --seconds 5 --encoding utf-8": "deck verdict moves seconds",
    "solve pyramid --code M37A-TARJ-A5E4": "deck verdict moves seconds",
    "verify deal.jsonl": "line game code ok message",
    "score hearts night.csv night-2.csv": "file game rules players rounds totals finished winners",
    "tournament hearts --names North,East,South --rounds 1 --deals 0": "round table players codes",
    "standings hearts night-2.csv": "place player games wins points byes previous",
    "explain deal.jsonl": f"{RECORD} plans notes hints",
    "survey pyramid --count 2": "game rules seed count winnable unwinnable unknown players",
    "games": "game aliases summary min_players max_players rules techniques",
}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_takes_all_its_options(cardprint, command):
    flags, options = COMMANDS[command]["flags"], COMMANDS[command]["options"]
    result = cardprint(command, *flags, *(f"{option}=1" for option in options), "-h")
    assert result.status == 0, result.err
    for flag in flags:
        assert cardprint(command, f"{flag}=1", "--help").status == 2, f"{flag} now takes a value"


@pytest.mark.parametrize("line", JSON_FIELDS)
def test_a_command_line_gives_the_same_fields(cardprint, monkeypatch, line):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PYRAMID["deck"].encode())))
    Path("deal.jsonl").write_text((STORED / "records.jsonl").read_text().splitlines()[1])
    shutil.copy(STORED / "scores" / "hearts-plain.csv", "night.csv")
    shutil.copy(STORED / "scores" / "hearts-finished.csv", "night-2.csv")
    assert set(cardprint(line, "--json").objects[0]) >= set(JSON_FIELDS[line].split())


@pytest.mark.parametrize("words", ["--version", "--help", "-h"])
def test_the_program_describes_itself(cardprint, words):
    result = cardprint(words)
    assert result.status == 0 and "cardprint" in result.out


def test_it_runs_as_a_module_and_refuses_with_status_2(tmp_path):
    command = [sys.executable, "-m", "cardprint", "deal", "no-such-game"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 2 and "no-such-game" in result.stderr


def test_games_keep_their_names_players_and_usual_rules(cardprint):
    games = {game["game"]: game for game in cardprint("games --json").objects}
    for name, then in stored("games.json").items():
        now, (fewest, most) = games[name], then["players"]
        assert set(now["aliases"]) >= set(then["aliases"])
        assert now["min_players"] <= fewest and now["max_players"] >= most
        assert holds({rule["name"]: rule["default"] for rule in now["rules"]}, then["rules"])
