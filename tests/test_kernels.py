"""Compiled code: calling it, and keeping it on disk."""

import os
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pytest

from cardprint.core import cache
from cardprint.search.kernel import inner, kernel
from cardprint.search.machine_code import laid_out


class Tray(NamedTuple):
    cards: np.ndarray
    turned: bool
    weights: tuple


@inner
def weighed(tray, row, column):
    return tray.cards[row, column] * tray.weights[1] + tray.weights[0]


@kernel
def survey(tray, mask, scale, small, out):
    for row in range(len(tray.cards)):
        out[row] = weighed(tray, row, 1) + small
    return not tray.turned, mask >> np.uint64(1), scale * len(out), -len(out)


@pytest.mark.parametrize("view", [lambda a: a, lambda a: a.T, lambda a: a[::2, ::-1]])
def test_every_kind_of_argument_and_result_crosses_whole(view):
    cards = view(np.arange(12, dtype=np.uint8).reshape(3, 4))
    out = np.zeros(len(cards), np.int64)
    results = survey(Tray(cards, False, (-(2**40), 3)), np.uint64(2**64 - 1), 0.5, np.int8(-2), out)
    assert results == (True, 2**63 - 1, len(cards) / 2, -len(cards))
    assert out.tolist() == [card * 3 - 2**40 - 2 for card in cards[:, 1].tolist()]


def test_arrays_of_any_length_share_their_code():
    signatures = {laid_out((np.zeros((rows, 3)),))[0] for rows in (0, 1, 2)}
    assert len(signatures) == 1 and laid_out((np.zeros((2, 3)).T,))[0] not in signatures


def test_a_kernel_that_raises_is_not_taken_to_have_answered():
    def refuse(number):
        if number:
            raise ValueError
        return number

    with pytest.raises((RuntimeError, TypeError), match=r"raised an exception|needs more than its own code"):
        kernel(refuse)(1)


def test_a_second_run_does_without_numba(cardprint):
    command = "week pyramid --days 1 --json"
    first = cardprint(command).out
    script = f"from cardprint.cli import *; run({command.split()}); sys.exit('numba' in sys.modules)"
    second = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert second.stdout == first


def double(number):
    return 2 * number


def compilations():
    """Of `double`, by a new run."""
    compiled = kernel(double)
    assert compiled(21) == 42
    return int("compiler" in vars(compiled))


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:100], lambda data: data[:900] + bytes(500) + data[1400:]],
    ids=["emptied", "cut short", "zeroed"],
)
def test_a_damaged_kernel_is_compiled_again_and_then_kept(damage, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert (compilations(), compilations()) == (1, 0)
    (kept,) = tmp_path.iterdir()
    kept.write_bytes(damage(kept.read_bytes()))
    assert (compilations(), compilations()) == (1, 0)


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file" / "cache"))
    assert (compilations(), compilations()) == (1, 1)
    assert "can't be kept in" in caplog.text


def test_old_versions_of_a_kept_thing_are_cleared_out(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    for name in ("beam", "other"):
        cache.kept(name, "old", lambda: b"old")
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    cache.kept("beam", "new", lambda: b"new")
    assert [cache.kept(name, "old", lambda: b"gone") for name in ("beam", "other")] == [b"gone", b"old"]


def test_a_kernel_is_stale_when_a_file_that_it_imports_indirectly_changes(tmp_path, monkeypatch):
    def digest(folder, **sources):
        monkeypatch.setattr(cache, "ROOT", tmp_path / folder)
        (package := tmp_path / folder / "cardprint").mkdir(parents=True)
        usual = {"beam": "from cardprint.bits import low", "bits": "from cardprint import (\n    rules,\n)"}
        for name, source in (usual | {"rules": "ROWS = 4", "other": ""} | sources).items():
            (package / f"{name}.py").write_text(source)
        return cache.source_digest(package / "beam.py")

    assert digest("old") == digest("same", other="COLUMNS = 13") != digest("new", rules="ROWS = 5")
