"""Work is shared among threads and processes, and nobody can tell but by the clock."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from threading import Event, current_thread, main_thread

import pytest

from cardprint.core import work
from cardprint.core.errors import IllegalMoveError
from tests.processes import COMMAND, ENVIRONMENT

CLUB = """members = 3
starts = 2027-01-04
programme = [
  { week = 1, game = "pyramid", level = "gentle", deals = 1 },
  { week = 2, game = "hearts", deals = 1 },
]"""
TASKS = range(work.LONG_JOB)


@pytest.fixture(scope="module")
def helpers():
    work.may_spawn.set()
    yield
    work.dismiss_helpers()
    work.may_spawn.clear()
    assert not multiprocessing.active_children()


def once_helped(folder, do, task):
    """Keep the caller from finishing before another process has taken a task."""
    if multiprocessing.parent_process():
        (folder / "helped").touch()
    deadline = time.monotonic() + 120
    while not (folder / "helped").exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return do(task)


def apart(folder, do):
    return list(work.each_apart(partial(once_helped, folder, do), TASKS, "", 2, None))


def warn(task):
    work.log.warning("About %d", task)
    return task, os.getpid()


def refuse(task):
    if task == TASKS[-1]:
        raise IllegalMoveError("no-aces", "The aces are out.")


def die(task):
    return os._exit(1) if multiprocessing.parent_process() else task


def test_results_come_in_order_and_warnings_come_back(helpers, tmp_path, caplog):
    tasks, processes = zip(*apart(tmp_path, warn), strict=True)
    assert tasks == tuple(TASKS) and processes[0] == os.getpid() != processes[-1]
    assert sorted(caplog.messages) == [f"About {task}" for task in TASKS]


def test_a_refusal_comes_back_whole(helpers, tmp_path):
    with pytest.raises(IllegalMoveError, match="The aces are out") as refusal:
        apart(tmp_path, refuse)
    assert refusal.value.rule == "no-aces"


@pytest.mark.parametrize(
    "words",
    [
        "week pyramid --days 2 --level gentle --rule rows=5 --start 2027-01-04",
        "puzzle hearts --count 2 --level gentle --seed x",
        "term",
    ],
)
def test_the_files_are_the_same_as_one_process_writes(helpers, cardprint, tmp_path, words):
    def contents(jobs):
        folder = tmp_path / str(jobs)
        assert cardprint(words, "--jobs", jobs, "--out", folder).status == 0
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}

    # A helper that is ready helps with the shortest job.
    apart(tmp_path, str)
    Path("club.toml").write_text(CLUB if words == "term" else "")
    assert contents(1) == contents(2) != {}


def test_the_tasks_of_a_process_that_dies_are_done_by_the_caller(helpers, tmp_path):
    assert apart(tmp_path, die) == list(TASKS)


@pytest.mark.parametrize("jobs", [1, 2, 9])
def test_progress_counts_every_task_once(jobs):
    steps = []
    assert work.each(str, TASKS, "Dealing", jobs, lambda *step: steps.append(step)) == [*map(str, TASKS)]
    assert steps == [("Dealing", done, len(TASKS)) for done in range(len(TASKS) + 1)]


def test_cancelling_neither_waits_for_a_helper_nor_begins_another_task():
    begun, helped, released = [], Event(), Event()

    def slow(task):
        begun.append(task)
        if current_thread() is not main_thread():
            helped.set()
            released.wait(60)
            begun.append("finished")
        helped.wait(60)

    with pytest.raises(ZeroDivisionError):
        work.each(slow, TASKS, "", 2, lambda _, done, total: 1 / (1 - done))
    assert sorted(begun) == [TASKS[0], TASKS[-1]]
    released.set()


def test_a_script_needs_no_guard_for_its_main_part(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing\nfrom cardprint import api\n"
        "print(len(api.puzzle(count=6, level='gentle', seed='a', jobs=2)), multiprocessing.active_children())"
    )
    result = subprocess.run([sys.executable, script], env=ENVIRONMENT, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("6 []\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the helpers in /proc")
@pytest.mark.parametrize(
    ("stop", "status", "said"),
    [
        (lambda pid: os.killpg(pid, signal.SIGINT), 130, "Stopped. No file was left half-written.\n"),
        (lambda pid: os.kill(pid, signal.SIGKILL), -9, ""),
    ],
    ids=["ctrl-c", "killed"],
)
def test_every_process_ends_with_the_command(stop, status, said, tmp_path):
    command = [*COMMAND, "week", "hearts", "--days", "900", "--jobs", "2"]
    details = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen(command, cwd=tmp_path, env=ENVIRONMENT, **details) as run:
        threads = Path(f"/proc/{run.pid}/task")
        # A helper, and Python's tracker of what they share.
        while sum(len(path.read_text().split()) for path in threads.glob("*/children")) < 2:
            assert run.poll() is None
            time.sleep(0.02)
        time.sleep(0.02)
        stop(run.pid)
        # The stream ends only when the helpers have let go of it too.
        assert run.stderr.read() == said
    assert run.returncode == status and not list(tmp_path.iterdir())
