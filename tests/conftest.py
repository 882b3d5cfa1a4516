import gc
import json
import os
from dataclasses import dataclass
from unittest.mock import patch

import pytest
from hypothesis import settings
from typer.main import get_command

from cardprint import cli
from cardprint.jobs import JOBS, job_named
from cardprint.render.pdf.collating import collate
from tests.dealing import dealing_once, not_choosing
from tests.documents import untypeset

settings.register_profile("repeatable", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("repeatable")
# As in the command itself: most objects last, and sweeping them again and again is slow.
gc.set_threshold(200_000)
# Many tests start a process, and each would otherwise compile the package for itself.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
pytest.register_assert_rewrite("tests.pdfs")

# Each of these folders runs in one process, to share its deals. The games begin, so that two processes never
# wait for the same search to be compiled, and single files end, so that both processes finish together.
TOGETHER = ["montana", "solitaire", "pyramid", "browser", "release", "hearts", "term", "handouts", "web"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests run in one process, to share their fixtures."""
    for item in items:
        folder = item.path.parent.name
        group = folder if folder in TOGETHER else f"{folder}.{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))
    turns = {folder: turn for turn, folder in enumerate(TOGETHER)}
    items.sort(key=lambda item: turns.get(item.path.parent.name, len(turns)))


@pytest.fixture(scope="module", autouse=True)
def _swept_once():
    """What outlasts a file's tests is kept for good. pytest and Hypothesis would sweep it many times."""
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _commands_built_once():
    """Building a command's options takes longer than many of its runs."""
    build, built = cli._app, {}

    def app(arguments):
        if not JOBS.keys() & arguments[:1]:
            return build(arguments)
        # By the job and not its name, since a test may put another in its place.
        if (job := id(job_named(arguments[0]))) not in built:
            built[job] = get_command(build(arguments[:1]))
        return built[job]

    with patch.object(cli, "_app", app):
        yield


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        assert self.status in (0, 1), self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cardprint(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder. The first argument is split at spaces, and the others are not."""
    monkeypatch.chdir(tmp_path)

    def command(words, *more):
        status = cli.run([*words.split(), *map(str, more)])
        return Result(status, *capsys.readouterr())

    return command


@pytest.fixture
def text_only():
    """PDFs hold their words, for `tests.pdfs.text_of`, but are not typeset."""
    with untypeset():
        yield


@pytest.fixture
def dealt_once():
    """A deal that an earlier test has asked for is not searched for again."""
    with dealing_once():
        yield


@pytest.fixture
def any_deals(dealt_once):
    """For a test of what is done with deals and seats, whichever they are."""
    with not_choosing():
        yield


@pytest.fixture
def uncollated(monkeypatch):
    """A week's print-all.pdf has only the first of its files."""
    monkeypatch.setattr("cardprint.term.typesetting.collate", lambda piles, title: collate(piles[:1], title))
