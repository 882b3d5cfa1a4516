"""The file to double-click. Only the shell scripts can be run here."""

import os
import subprocess
import sys
from pathlib import Path, PurePosixPath, PureWindowsPath
from urllib.request import urlopen

import pytest

import cardprint as package
from cardprint import api
from cardprint.clubfile.keeping import launcher_for

AWKWARD = 'Zoë\'s 100% "$HOME" `club` & {co}'
needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no sh.")


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text)
    path.chmod(0o755)
    return path


@needs_a_shell
def test_it_serves_its_own_folder_after_that_has_moved(tmp_path):
    club, launcher = api.init(tmp_path / "first", launcher=True)
    club.path.write_text('name = "Moved Club"')
    moved = (tmp_path / "first").rename(tmp_path / AWKWARD)
    (moved / "flask.py").write_text("raise SystemExit")
    environment = {**os.environ, "PYTHONPATH": str(Path(package.__file__).parent.parent)}
    command = [moved / launcher.path.name, "--no-browser"]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, start_new_session=True
    ) as running:
        try:
            with urlopen(running.stdout.readline().decode().strip()) as page:
                assert b"Moved Club" in page.read()
        finally:
            os.killpg(running.pid, 9)


@needs_a_shell
@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_it_finds_an_awkwardly_named_python_and_waits_after_an_error(tmp_path, platform):
    python = script(tmp_path / AWKWARD / "python", b'#!/bin/sh\necho "$@"; exit 2')
    name, text = launcher_for(platform, python, tmp_path / "club")
    command, pipes = [script(tmp_path / "club" / name, text), "--no-browser"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipes, stdout=pipes, text=True) as running:
        assert running.stdout.readline() == "-P -m cardprint serve --no-browser\n"
        assert "Press Enter" in running.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            running.wait(0.1)
        running.communicate("\n")
    assert running.returncode == 2


@needs_a_shell
def test_on_a_linux_desktop_it_opens_a_window_for_itself(tmp_path):
    script(tmp_path / "bin/x-terminal-emulator", b'#!/bin/sh\nprintf "%s|" "$PWD" "$@"')
    name, text = launcher_for("linux", PurePosixPath("/absent"), tmp_path)
    environment = {"PATH": f"{tmp_path / 'bin'}:{os.defpath}", "DISPLAY": "none"}
    ran = subprocess.run([script(tmp_path / name, text)], env=environment, input=b"", capture_output=True)
    assert ran.stdout.decode() == f"{tmp_path}|-e|sh|./{name}|"


def test_the_windows_file_doubles_percent_signs_and_names_a_python_inside_the_folder_from_there():
    python = PureWindowsPath(r"C:\Zoë's 100% & co!\env\python.exe")
    name, text = launcher_for("win32", python, PureWindowsPath(r"D:\club"))
    assert name.endswith(".bat") and text.endswith(b"if errorlevel 1 pause\r\n")
    assert r""""C:\Zoë's 100%% & co!\env\python.exe" -P""" in text.decode()
    assert rb'"%~dp0" && "env\python.exe"' in launcher_for("win32", python, python.parent.parent)[1]


def test_only_the_command_writes_it_unasked_and_an_old_club_can_ask(cardprint):
    assert [file.path for file in api.init()] == [Path("club.toml")] == list(Path().iterdir())
    Path("club.toml").write_text('name = "Mine"')
    assert cardprint("init --launcher").status == 0
    (launcher,) = Path().glob("Open cardprint.*")
    assert Path("club.toml").read_text() == 'name = "Mine"' and cardprint("init --launcher").status == 2
    launcher.unlink()
    Path("club.toml").unlink()
    assert cardprint("init").status == 0 and launcher.exists()
