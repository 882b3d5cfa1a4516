"""Reading a sheet that is typed on one line, and following its question."""

import pytest

from cardprint.core.errors import CardprintError
from cardprint.games import game_named
from cardprint.scores.games import read_games
from cardprint.scores.scorebook import NoScoresError, OtherGameError
from cardprint.scores.spreadsheets import worksheets_in

EIGHTS, SCORED = "crazy-eights", "crazy-eights-scored"
TALLY = "Player,1,2,3,Wins"
LOG = "Name,Deal (date or code),Won?,Moves"
NOTED, ANN, BO = f"{TALLY} | Ann,1,,1,2 | Bo,,1,,1 | Cy left early", {"Ann": 1, "Bo": 0}, {"Ann": 0, "Bo": 1}
TALLIED = {"Ann": 2, "Bo": 1}


def read(game, text, file="club.csv", rules=(), answers=(), **given):
    """Rows are parted by " | ". A workbook is a text for each tab."""
    tabs = {"": text} if isinstance(text, str) else text
    sheets = {tab: worksheets_in(rows.replace(" | ", "\n").encode(), file)[""] for tab, rows in tabs.items()}
    chosen = game_named(game)
    return read_games(chosen, chosen.house_rules(dict(rules)), file, sheets, answers=dict(answers), **given)


def winners(evenings):
    return [["+".join(result.winners) for result in evening.results] for evening in evenings]


def totals(evenings):
    return [result.totals for evening in evenings for result in evening.results]


def refusal(*given, **more):
    with pytest.raises(CardprintError) as raised:
        read(*given, **more)
    return str(raised.value)


def readings(*given, **more):
    """What each answer to the file's one question leads to."""
    with pytest.raises(CardprintError) as raised:
        read(*given, **more)
    (question,) = raised.value.faults or [raised.value]
    found = {}
    for choice in question.choices:
        said = choice.setting.value.partition(":")[2]
        lifted = {"answers": [said.split("=")]} if choice.setting.name == "answer" else {"left_out": [said]}
        try:
            found[said] = totals(read(*given, **more, **lifted))
        except (OtherGameError, NoScoresError):
            found[said] = None
    return found
