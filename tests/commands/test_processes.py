"""The command shares its work among copies of itself, and nobody can tell but by the clock."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from cardprint.core.errors import IllegalMoveError
from cardprint.core.forks import log, may_fork
from cardprint.core.work import each_apart

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only there does the command fork")
COMMAND = [sys.executable, "-m", "cardprint"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
CLUB = """starts = 2027-01-04
programme = [
  { week = 1, game = "montana", level = "medium" },
  { week = 2, game = "crazy-eights", players = 2 },
  { week = 3, game = "pyramid", level = "gentle" },
  { week = 4, game = "crazy-eights", players = 2 },
]"""


@pytest.fixture
def forking():
    before = may_fork.set(True)
    yield
    may_fork.reset(before)
    assert not multiprocessing.active_children()


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*.*")}


@pytest.mark.parametrize("words", ["week --days 2 --level medium --start 2027-01-04", "term"])
def test_the_files_are_the_same_as_one_process_writes(cardprint, words):
    Path("club.toml").write_text(CLUB)
    assert cardprint(f"{words} --jobs 1 --out alone").status == 0
    command = [*COMMAND, *words.split(), "--jobs", "3", "--out", "shared"]
    subprocess.run(command, env=ENVIRONMENT, capture_output=True, check=True)
    assert contents("shared") == contents("alone") != {}


def test_results_come_in_order_and_warnings_come_back(forking, caplog):
    def work(number):
        log.warning("About %d", number)
        return number, os.getpid()

    numbers, processes = zip(*each_apart(work, range(5), "", 2, None, stretch=2), strict=True)
    assert numbers == (0, 1, 2, 3, 4) and os.getpid() not in processes
    assert sorted(caplog.messages) == [f"About {number}" for number in range(5)]


def test_a_refusal_comes_back_whole_and_ends_the_other_work(forking):
    def work(number):
        if number:
            signal.pause()
        raise IllegalMoveError("no-aces", "The aces are out.")

    with pytest.raises(IllegalMoveError, match="The aces are out") as refusal:
        list(each_apart(work, range(2), "", 2, None))
    assert refusal.value.rule == "no-aces"


def processes_in_group(group):
    count = 0
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            count += os.getpgid(int(process.name)) == group
    return count


def test_ctrl_c_ends_every_process_with_one_line(tmp_path):
    command = [*COMMAND, "week", "hearts", "--days", "900", "--jobs", "2"]
    details = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen(command, cwd=tmp_path, env=ENVIRONMENT, **details) as run:
        while processes_in_group(run.pid) < 3:
            assert run.poll() is None
            time.sleep(0.02)
        os.killpg(run.pid, signal.SIGINT)
        # The stream ends only when the copies have let go of it too.
        assert run.stderr.read() == "Stopped. No file was left half-written.\n"
    assert run.returncode == 130 and not list(tmp_path.iterdir())
