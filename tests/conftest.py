import gc
import json
from dataclasses import dataclass

import pytest
from hypothesis import settings

from cardprint.cli import run
from tests.dealing import dealing_once
from tests.documents import untypeset

settings.register_profile("repeatable", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("repeatable")
# As in the command itself: most objects last, and sweeping them again and again is slow.
gc.set_threshold(200_000)
pytest.register_assert_rewrite("tests.pdfs")

TOGETHER = {"browser", "handouts", "hearts", "montana", "release", "solitaire", "term"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests run in one process, to share their fixtures. So do a few folders', which share more."""
    for item in items:
        folder = item.path.parent.name
        group = folder if folder in TOGETHER else f"{folder}.{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))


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
        status = run([*words.split(), *map(str, more)])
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
