"""The file to double-click, which opens the organiser's page for whichever folder it lies."""

import os
import shlex
from pathlib import PurePath

NAME = "Open cardprint"
# With -P, nothing in the club's folder is taken for a Python module.
SERVE = "-P -m cardprint serve"

WINDOWS = """\
@echo off
rem Double-click this file to open your club's page.
setlocal DisableDelayedExpansion
chcp 65001 >nul
pushd "%~dp0" && "{python}" {serve}
if errorlevel 1 pause
"""
UNIX = """\
#!/bin/sh
# Double-click this file to open your club's page.
cd -- "$(dirname -- "$0")" || exit
{window}{python} {serve} "$@"
status=$?
# 130 is Ctrl-C.
if [ $status -ne 0 ] && [ $status -ne 130 ]; then
  echo "cardprint has stopped. Press Enter to close this window."
  read -r _
fi
exit $status
"""
WINDOW = f"""\
# A file manager may give it no window, and closing the window is the way to stop.
if [ ! -t 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ $# -eq 0 ]; then
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "konsole -e" "xterm -e"; do
    command -v "${{terminal% *}}" >/dev/null && exec $terminal sh "./{NAME}.sh"
  done
fi
"""


def launcher_for(platform: str, python: PurePath, folder: PurePath) -> tuple[str, bytes]:
    """Its name and contents. A Python that is installed inside the folder moves with it."""
    if python.is_relative_to(folder):
        python = python.relative_to(folder)
    if platform == "win32":
        script = WINDOWS.format(python=str(python).replace("%", "%%"), serve=SERVE)
        return f"{NAME}.bat", script.replace("\n", "\r\n").encode()
    ending, window = (".command", "") if platform == "darwin" else (".sh", WINDOW)
    program = shlex.quote(str(python) if python.is_absolute() else f"./{python}")
    return f"{NAME}{ending}", os.fsencode(UNIX.format(window=window, python=program, serve=SERVE))
