"""What the download's "Open cardprint" runs: the page, in the club's folder, and only once at a time."""

import ctypes
import msvcrt
import os
import socket
import sys
import time
import webbrowser
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_cache_path, user_documents_path

from cardprint.__main__ import main as run_cardprint

# Not "cardprint", which is what someone might call the program's folder, and delete for a newer one.
CLUB_FOLDER = "Card club"
LOOPBACK = "127.0.0.1"
# The console's input, and its usual mode without QuickEdit.
KEYBOARD, NO_QUICK_EDIT = -10, 0x87


def main() -> None:
    club, cache = user_documents_path() / CLUB_FOLDER, user_cache_path("cardprint", appauthor=False)
    try:
        club.mkdir(parents=True, exist_ok=True)
        os.chdir(club)
        cache.mkdir(parents=True, exist_ok=True)
        lock = (cache / "page.lock").open("ab")
    except OSError as error:
        sys.exit(
            f"cardprint can't use {error.filename}: {str(error.strerror).rstrip('.')}.\n"
            "Show this message to whoever looks after the computer."
        )
    print(f"Opening the page. The club's folder is {club}", flush=True)
    port_file = cache / "page.port"
    while not is_first(lock):
        if address := running_page(port_file):
            print(address)
            if "--no-browser" not in sys.argv:
                webbrowser.open(address)
            return
        time.sleep(0.2)
    with socket.create_server((LOOPBACK, 0)) as free:
        port = str(free.getsockname()[1])
    port_file.write_text(port)
    # Under QuickEdit, a stray click in the window would halt the page at its next message.
    ctypes.windll.kernel32.SetConsoleMode(ctypes.windll.kernel32.GetStdHandle(KEYBOARD), NO_QUICK_EDIT)
    # A launcher in the club's folder would name this download, and fail once a newer one replaced it.
    os.environ["CARDPRINT_HAS_LAUNCHER"] = "yes"
    sys.argv[1:1] = ["serve", "--port", port]
    run_cardprint()


def is_first(lock: BinaryIO) -> bool:
    """Windows lets go of the lock when the process ends, however it ends."""
    try:
        msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
    except PermissionError:
        return False
    return True


def running_page(port_file: Path) -> str | None:
    """Its address, or None while it is still starting."""
    try:
        port = int(port_file.read_text())
        socket.create_connection((LOOPBACK, port), timeout=1).close()
    except (OSError, ValueError):
        return None
    return f"http://{LOOPBACK}:{port}/"


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    main()
