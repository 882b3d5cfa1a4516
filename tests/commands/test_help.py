import re

import pytest

from cardprint.cli import app


@pytest.mark.parametrize("command", ["", *(command.callback.__name__ for command in app.registered_commands)])
def test_help_shows_no_programmers_notation(cardprint, command):
    shown = cardprint(f"{command} --help").out
    assert "Usage:" in shown and not re.search(r"[<>{}]|\[\[|\.\.\.\W*\.\.\.", shown)
