"""What is slow to import is loaded only by a job that needs it."""

import subprocess
import sys

PROGRAM = """
import sys

def loaded(*names):
    return [name for name in sys.modules if name.startswith(names)]

import cardprint.page.art.cards
assert not loaded("reportlab")

from cardprint.cli import run
assert run(["rules", "montana"]) == run(["--help"]) == 0
assert not loaded("numba")

assert run(["reprint", "P7XA-PYKE-49E7"]) == 0
assert not loaded("cardprint.render.html", "cardprint.handouts.screen", "segno")
"""


def test_the_art_the_rules_and_plain_deals_load_no_more_than_they_need(tmp_path):
    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
