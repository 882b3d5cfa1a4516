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
assert run(["--help"]) == 0
assert not loaded("cardprint.games")

assert run(["games"]) == run(["scorepad", "hearts", "--club", "S\\xf8ren \\u2665"]) == 0
assert loaded("cardprint.render.pdf.file")
assert not loaded("cardprint.web", "flask", "werkzeug", "waitress", "pypdfium2", "bidi")
assert not loaded("cardprint.api", "cardprint.jobs.deals", "cardprint.jobs.night", "cardprint.term")

assert run(["rules", "montana"]) == 0
assert not loaded("numba")

assert run(["reprint", "P7XA-PYKE-49E7"]) == 0
assert not loaded("cardprint.render.html", "segno")
"""


def test_each_command_loads_no_more_than_it_needs(tmp_path):
    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Print illustrated rules" in done.stdout
