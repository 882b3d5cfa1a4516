import os
import re
import subprocess
import sys

import pytest

from cardprint.jobs import JOBS


@pytest.mark.parametrize("command", ["", "serve", *JOBS])
def test_help_shows_no_programmers_notation(cardprint, command):
    shown = cardprint(f"{command} --help").out
    assert "Usage:" in shown and not re.search(r"[<>{}]|\[\[|\.\.\.\W*\.\.\.", shown)


def test_a_shell_can_complete_a_commands_options():
    typed = {"_CARDPRINT_COMPLETE": "complete_bash", "COMP_WORDS": "cardprint week --da", "COMP_CWORD": "2"}
    command = [sys.executable, "-m", "cardprint"]
    assert (
        subprocess.run(command, env=os.environ | typed, capture_output=True, text=True, check=False).stdout
        == "--days\n"
    )
