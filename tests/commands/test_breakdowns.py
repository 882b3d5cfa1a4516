"""What goes wrong on an organiser's laptop: the compiled cache, open files, the screen and Ctrl-C."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parent.parent.parent
ENVIRONMENT = os.environ | {"PYTHONPATH": str(CHECKOUT)}
COMMAND = [sys.executable, "-m", "cardprint"]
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


@pytest.mark.parametrize("failure", [PermissionError(13, "in use"), KeyboardInterrupt()], ids=repr)
@pytest.mark.parametrize("moves_before", range(0, 10, 3))
@pytest.mark.usefixtures("text_only", "dealt_once")
def test_a_set_is_replaced_whole_or_not_at_all(failure, moves_before, cardprint, monkeypatch):
    def contents():
        return {path.name: path.read_bytes() for path in Path("output").iterdir()}

    cardprint("deal crazy-eights --seed x")
    before, moved, move = contents(), [], Path.replace

    def replace(source, target):
        moved.append(next(path for path in (source, target) if not path.name.startswith(".")))
        if len(moved) - moves_before in failing:
            raise failure
        return move(source, target)

    failing = range(1, 6 if isinstance(failure, PermissionError) else 2)
    monkeypatch.setattr("cardprint.core.writing.PAUSES", (0,) * 4)
    monkeypatch.setattr(Path, "replace", replace)
    result = cardprint("deal crazy-eights --seed x --club Other")
    assert contents() == before
    if isinstance(failure, PermissionError):
        assert result.status == 2 and f"{moved[moves_before]} is open in another program" in result.err
    assert cardprint("deal crazy-eights --seed x --club Other").status == 0
    assert contents().keys() == before.keys()
    assert all(data != before[name] for name, data in contents().items() if name.endswith(".pdf"))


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
