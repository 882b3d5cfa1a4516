"""Compiled code: calling it, and keeping it on disk."""

import errno
import logging
import os
import sys

import numpy as np
import pytest

from cardprint.core.cache import CacheFolder
from cardprint.handouts import templates
from cardprint.search.kernel import _source_in, inner, kernel

SOURCE = """
from cardprint.search.kernel import inlined, kernel

@inlined
def scaled(number):
    return FACTOR * number

@kernel
def answer(number):
    return scaled(number)
"""


@inner
def weighed(cards, weight):
    return cards[0] * weight


@kernel
def first(cards):
    return weighed(cards, 2)


@kernel
def both(cards):
    return first(cards) + weighed(cards, 3)


def test_kernels_call_one_another_and_hold_on_to_no_array():
    cards = np.array([7])
    assert (first(cards), both(cards)) == (14, 35)
    holders = sys.getrefcount(cards)
    both(cards)
    assert sys.getrefcount(cards) == holders


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def run(cache, tmp_path, caplog):
    """Call a kernel as a new run would. Gives its answer, and whether the user was told of a wait."""
    caplog.set_level(logging.INFO, "cardprint")
    (path := tmp_path / "beam.py").write_text(SOURCE)

    def run(factor=2):
        caplog.clear()
        module = {"__name__": __name__, "FACTOR": factor}
        exec(compile(SOURCE, path, "exec"), module)
        return module["answer"](21), "Preparing" in caplog.text

    return run


def test_a_kernel_is_compiled_once_for_each_value_of_a_constant_that_it_reaches(run, cache):
    assert [run(), run(factor=3)] == [(42, True), (63, True)]
    written = {path: path.stat().st_mtime_ns for path in cache.rglob("*.nb?")}
    assert run() == (42, False)
    assert written and written == {path: path.stat().st_mtime_ns for path in cache.rglob("*.nb?")}


def test_a_kernel_is_compiled_again_when_a_file_beside_it_changes(run, tmp_path):
    run()
    (tmp_path / "packed.py").write_text("ROWS = 5")
    _source_in.cache_clear()
    assert run() == (42, True)


@pytest.mark.parametrize(
    ("ending", "damage"),
    [("nbi", lambda data: data[:20]), ("nbc", lambda data: data[:900] + bytes(500) + data[1400:])],
)
def test_a_damaged_kernel_is_compiled_again_and_then_kept(run, cache, ending, damage):
    run()
    (kept,) = cache.rglob(f"*.{ending}")
    kept.write_bytes(damage(kept.read_bytes()))
    assert [run(), run()] == [(42, True), (42, False)]


def test_a_cache_that_cannot_be_written_only_costs_time(run, cache, tmp_path, caplog):
    cache.touch()
    assert run()[0] == 42 and f"can't be kept in {cache}" in caplog.text
    assert not list(tmp_path.rglob("*.nb?"))
    assert templates._built_in.__wrapped__("common/words.md.j2").blocks


def test_a_full_disk_only_costs_time(run, monkeypatch, caplog):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "replace", full)
    assert run()[0] == 42 and "(No space left)" in caplog.text


def test_a_damaged_template_is_compiled_again(cache):
    blocks = templates._built_in.__wrapped__("common/words.md.j2").blocks.keys()
    (kept,) = cache.rglob("*.cache")
    kept.write_bytes(damaged := kept.read_bytes()[:20])
    assert templates._built_in.__wrapped__("common/words.md.j2").blocks.keys() == blocks
    assert kept.read_bytes() != damaged


def test_old_versions_of_a_folder_are_cleared_out(cache):
    old, other, new = CacheFolder("beam", b"old"), CacheFolder("other", b"old"), CacheFolder("beam", b"new")
    for folder in (old, other, new):
        folder.open()
        folder.seal()
        os.utime(folder.path, (0, 0))
    assert [folder.open() for folder in (old, other, new)] == [False, True, True]
