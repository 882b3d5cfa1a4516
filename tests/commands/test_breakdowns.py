"""What goes wrong on an organiser's laptop: the compiled cache, open files, the screen and Ctrl-C."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from cardprint.core.errors import CardprintError
from cardprint.core.writing import Content, write_over
from tests.processes import COMMAND, ENVIRONMENT

posix = pytest.mark.skipif(os.name != "posix", reason="it needs signals and a shell's redirections")


def test_a_pattern_that_no_shell_expanded_finds_its_files(cardprint):
    Path("scores [1]").mkdir()
    for name in ("b", "a", "~$a"):
        Path(f"scores [1]/{name}.csv").write_text(
            f"North,East,South\n{'26,0,0' if name == 'a' else '13,10,3'}"
        )
    games = cardprint("score hearts --json", "scores [1]/*.csv").objects
    assert [game["totals"]["East"] for game in games] == [26, 10]
    result = cardprint("score hearts *.xlsx")
    assert result.status == 2 and "No file matches *.xlsx" in result.err


def contents(folder="output"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("failure", [PermissionError(13, "in use"), KeyboardInterrupt()], ids=repr)
@pytest.mark.parametrize("stuck", "abc")
def test_files_are_replaced_all_or_none_and_never_go_missing(failure, stuck, tmp_path, monkeypatch):
    write_over(tmp_path, dict.fromkeys("ab", Content(b"old")))
    before, move = contents(tmp_path), Path.replace

    def replace(source, target):
        assert before.keys() <= contents(tmp_path).keys()
        if target.name == stuck:
            raise failure
        return move(source, target)

    monkeypatch.setattr("cardprint.core.reading.PAUSES", (0,) * 4)
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises((CardprintError, KeyboardInterrupt)) as refusal:
        write_over(tmp_path, dict.fromkeys("abc", Content(b"new")))
    assert contents(tmp_path) == before
    assert refusal.value is failure or f"{stuck} is open in another program" in str(refusal.value)


@pytest.mark.parametrize("change", ["--club Oak", "edit"])
@pytest.mark.usefixtures("text_only", "dealt_once")
def test_the_same_deals_again_replace_nothing(change, cardprint):
    command = "deal pyramid --level gentle --seed x"
    cardprint(command)
    first = contents()
    assert "kept" not in cardprint(command).err and contents() == first
    if change == "edit":
        next(Path("output").glob("*-hints.pdf")).write_bytes(b"with my own notes")
    before = contents()
    result = cardprint(f"{command} {change.removesuffix('edit')}")
    assert before.items() <= contents().items() and len(contents()) == 2 * len(before)
    assert "so it is kept" in result.err


def test_the_drafts_of_a_killed_run_are_cleared_away(tmp_path):
    for name in (".0123abcd.part", ".0123abcd-7.part", ".my-own.part"):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1e9, 1e9))
    (tmp_path / ".fedcba98.part").touch()  # another run is writing this one
    write_over(tmp_path, {"a": Content(b"")})
    assert contents(tmp_path).keys() == {"a", ".my-own.part", ".fedcba98.part"}


def test_a_file_that_is_held_open_for_a_moment_is_still_written(cardprint, monkeypatch):
    refusals, move = [PermissionError(13, "in use")] * 2, Path.replace

    def replace(source, target):
        if refusals:
            raise refusals.pop()
        return move(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    assert cardprint("scorepad hearts --csv").status == 0 and not refusals
    assert [path.name for path in Path("output").iterdir()] == ["hearts-scores.csv"]


def test_a_file_that_is_held_open_is_not_said_to_be_misnamed(cardprint, monkeypatch):
    opened = Path.open

    def refuse(path, *given, **more):
        if path.name == "night.csv":
            raise PermissionError(13, "Permission denied")
        return opened(path, *given, **more)

    monkeypatch.setattr("cardprint.core.reading.PAUSES", ())
    monkeypatch.setattr(Path, "open", refuse)
    assert "night.csv is open in another program" in cardprint("score hearts night.csv").err


def in_shell(words, folder):
    line = f'"{sys.executable}" -m cardprint {words}'
    return subprocess.run(line, shell=True, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)


@posix
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
@pytest.mark.parametrize("words", ["games", "games --json", "--help"])
def test_a_full_output_gets_one_plain_line(words, tmp_path):
    result = in_shell(f"{words} > /dev/full", tmp_path)
    assert result.returncode == 2
    assert result.stderr == "The output can't be written: No space left on device. Send it somewhere else.\n"


@posix
def test_closed_streams_do_not_stop_the_printing(tmp_path):
    assert in_shell("scorepad hearts <&- >&- 2>&-", tmp_path).returncode == 0
    assert (tmp_path / "output" / "hearts-pad.pdf").exists()


@posix
@pytest.mark.parametrize("words", ["games", "--help"])
def test_a_reader_who_has_gone_ends_the_run_quietly(words):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*COMMAND, words], stdout=writing, stderr=subprocess.PIPE, env=ENVIRONMENT)
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")


@posix
@pytest.mark.parametrize("library", ["typer", "reportlab"])
def test_ctrl_c_while_a_library_loads_is_no_traceback(library, tmp_path):
    """The library turns the interruption into another error, as some do."""
    (tmp_path / f"{library}.py").write_text(
        f"import signal\ntry:\n    signal.raise_signal({int(signal.SIGINT)})\n"
        "except BaseException:\n    raise ImportError('broken')"
    )
    result = subprocess.run(
        [*COMMAND, "rules"], cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (130, "Stopped. No file was left half-written.\n")
