"""Try the Windows download under Wine: use its page as an organiser does, and compare its files with Linux's.

Run it on Linux, with a Python that has cardprint installed. It needs Debian's wine, wine64 and
binutils-mingw-w64-x86-64, and for --tests also uv. Wine is not Windows: see Limits in the README."""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

from bs4 import BeautifulSoup

from cardprint import api

CHECKOUT = Path(__file__).resolve().parent.parent
UNPACKED = "Zoë's card program (año 2027)"
NAMES = ["Zoë", "José", "Дима", "Ann"]
CLUB = f"""name = "Peña Café"
members = {NAMES}
starts = 2099-01-05
programme = [
  {{ game = "montana", level = "gentle", deals = 1 }},
  {{ game = "hearts", night = true, rounds = 1, hands = 2, deals = 1 }},
]
"""
HANDS = [("13", "5", "8", "0"), ("0", "1", "2", "23")]
FILE_TESTS = """
    tests/clubfile/test_launcher.py tests/clubfile/test_reading.py tests/clubfile/test_saving.py
    tests/commands/test_breakdowns.py tests/commands/test_processes.py
    tests/commands/test_windows.py tests/core/test_reading.py tests/league/test_standings.py
    tests/league/test_ranking.py tests/night/test_changes.py tests/night/test_workbook.py
    tests/release/test_club.py tests/release/test_scores.py tests/release/test_term.py
    tests/release/test_workbooks.py tests/render/test_fonts_and_logos.py tests/scores/test_cases.py
    tests/scores/test_files.py tests/scores/test_spreadsheets.py tests/term/test_changed_plans.py
    tests/term/test_folders.py tests/test_kernels.py tests/web tests/wording/test_wording.py
""".split()  # noqa: SIM905


def check(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


class Wine:
    """A Windows of its own in `scratch`, with the download unpacked in it."""

    def __init__(self, scratch: Path, download: Path) -> None:
        self.home, self.drive = scratch / "home", scratch / "prefix" / "drive_c"
        self.folder = self.drive / UNPACKED
        self.python = self.folder / "program" / "python.exe"
        # With no display, no window opens. Wine would otherwise offer to fetch Mono and Gecko.
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "winedbg.exe,mscoree,mshtml=d;ucrtbase=n,b",
        }
        self.home.mkdir(exist_ok=True)
        self.run("winecfg", "-v", "win10")
        # Windows has this library, which wheels that are written in Rust need. Wine 8 has not.
        exports, library = scratch / "random.def", self.drive / "windows/system32/bcryptprimitives.dll"
        exports.write_text(f"LIBRARY {library.stem}\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        subprocess.run(["x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", library, exports], check=True)
        with ZipFile(download) as archive:
            archive.extractall(self.folder)

    def start(self, *command: str | Path, folder: Path | None = None) -> subprocess.Popen[str]:
        """What it prints goes to a pipe, since Python under Wine can't write to a file that it is handed."""
        return subprocess.Popen(
            ["wine", *command],
            cwd=folder or self.home,
            env=self.environment,
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=STDOUT,
            encoding="cp1252",
            errors="replace",
            process_group=0,
        )

    def run(self, *command: str | Path, folder: Path | None = None) -> str:
        said = (process := self.start(*command, folder=folder)).communicate()[0]
        if process.returncode:
            sys.exit(f"FAILED: {command}\n{said}")
        return said

    def stop(self) -> None:
        subprocess.run(["wineserver", "--kill"], env=self.environment, check=False)


class Page:
    """The organiser's page, in a browser that runs no scripts."""

    def __init__(self, server: subprocess.Popen[str]) -> None:
        for line in server.stdout:
            if line.startswith("http://127.0.0.1:"):
                self.address = self.first = line.strip()
                return
            print(line, end="")
        sys.exit("FAILED: the page did not start.")

    def fetch(self, address: str, sent: bytes | None = None) -> tuple[str, bytes]:
        with build_opener(ProxyHandler({})).open(urljoin(self.first, address), sent, timeout=300) as answer:
            return answer.url, answer.read()

    def open(self, address: str, sent: bytes | None = None) -> None:
        self.address, html = self.fetch(address, sent)
        self.soup = BeautifulSoup(html, "html.parser")
        if working := self.soup.select_one("[data-step]"):
            while b'"ended":true' not in self.fetch(working["data-step"])[1]:
                pass
            self.open(self.address)

    def send(self, form: str, **typed: str | tuple[str, ...]) -> None:
        """Send the form that the CSS selector finds, as it stands but for what is typed."""
        found, values = self.soup.select_one(form), dict[str, list[str]]()
        for box in found.select("input[name]:not([type=checkbox], [type=file]), input[checked]"):
            values.setdefault(box["name"], []).append(box.get("value", ""))
        for choice in found.select("select"):
            values[choice["name"]] = [(choice.select_one("[selected]") or choice.option)["value"]]
        self.open(found.get("action") or self.address, urlencode(values | typed, doseq=True).encode())
        if refusal := self.soup.select_one(".refusal"):
            sys.exit(f"FAILED: {self.address} says: {refusal.text}")

    def link(self, start: str) -> str:
        return self.soup.select_one(f'a[href^="{start}"]')["href"]


def do_the_jobs(page: Page, club: Path, system: str) -> None:
    page.open("/club")
    page.send('form[action="/club/start"]')
    check(os.listdir(club) == ["club.toml"], f"{system}: the page starts a club")  # noqa: PTH208
    # As Notepad might save it.
    (club / "club.toml").write_text(CLUB, "utf-8-sig", newline="\r\n")
    jobs = {
        "week?game=montana": {"start": "2027-01-04"},
        "rules": {},
        "scorepad?game=hearts": {"names": "\r\n".join(NAMES)},
    }
    for job, typed in jobs.items():
        page.open(f"/print/{job}")
        page.send("form[data-carried]", **typed)
        picture = page.fetch(page.soup.select_one(".sheets img")["src"])[1]
        page.send('form[action$="/save"]')
        pdf = page.fetch(page.link("/output/"))[1]
        check(b"PNG" in picture[:4] and b"PDF" in pdf[:4], f"{system}: {job} is shown, and saved")
    page.open("/term")
    page.send('form[action="/term"]')
    page.open("/term/2")
    score(page, page.link("/night/"), system)
    page.open("/term")
    page.send('form[action="/term/snow-day"]', day="2099-01-05")
    moved = api.read_night(club / "output/2099-01-19/night-scores.xlsx").tables[0]
    check(moved.totals == (13, 6, 10, 23), f"{system}: a snow day moves the term's night, with its scores")


def score(page: Page, night: str, system: str) -> None:
    """Type and retype hands while the projector's page reads the same workbook again and again."""
    workbook = night.split("?")[0].split("/", 3)[3]
    page.open(f"/night/scores/{workbook}")
    with ThreadPoolExecutor(1) as projector:
        walls = [projector.submit(page.fetch, f"/night/standings/{workbook}?wall") for _ in range(60)]
        for first, second in [HANDS[::-1], HANDS] * 5:
            page.send("#grid", **{"hand-1": first, "hand-2": second})
    totals = [cell.text for cell in page.soup.select("#totals td")[:4]]
    check(totals == ["13", "6", "10", "23"], f"{system}: ten scores are saved while the projector reads")
    faults = [wall for wall in walls if b"another program" in wall.result()[1]]
    check(not faults, f"{system}: the projector is never refused")


def seat_a_night(page: Page, club: Path, scratch: Path) -> None:
    """The page seats it by a fresh seed, which Linux is then given."""
    page.open("/night/new")
    page.send("form[data-carried]", rounds="1", hands="2", deals="1", date="2027-02-01")
    score(page, page.link("/night/scores/"), "Wine")
    (workbook,) = club.glob("output/*-scores.xlsx")
    seed = api.read_night(workbook).seed
    sittings = api.tournament("hearts", NAMES, rounds=1, hands=2, deals=1, date="2027-02-01", seed=seed)
    api.print_tournament(sittings, out=scratch / "night")
    (records,) = scratch.glob("night/*.jsonl")
    check(records.read_bytes() == workbook.with_name(records.name).read_bytes(), "a new night equals Linux's")


def compare(linux: Path, windows: Path) -> None:
    ours, theirs = (
        {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        for folder in (linux, windows)
    )
    for name in sorted(ours.keys() | theirs.keys()):
        print("  same  " if ours.get(name) == theirs.get(name) else "  DIFFERS", name)
    check(ours == theirs, f"all {len(ours)} files equal Linux's, byte for byte")


@contextmanager
def page_on_linux(club: Path) -> Iterator[Page]:
    club.mkdir()
    command = [sys.executable, "-m", "cardprint", "serve", "--no-browser"]
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT), "CARDPRINT_HAS_LAUNCHER": "yes"}
    with subprocess.Popen(command, cwd=club, env=environment, stdout=PIPE, text=True) as server:
        try:
            yield Page(server)
        finally:
            server.terminate()


def use_semicolons(wine: Wine) -> None:
    wine.run("reg", "add", r"HKCU\Control Panel\International", "/v", "sList", "/d", ";", "/f")
    wine.run(wine.python, "-m", "cardprint", "scorepad", "hearts", "--csv", folder=wine.home)
    heading = (wine.home / "output/hearts-scores.csv").read_text("utf-8-sig").splitlines()[0]
    check(";" in heading and "," not in heading, "a CSV file has semicolons where Windows is set to them")


def press_ctrl_c(wine: Wine) -> None:
    """Wine hands the signal to a Windows program as Ctrl-C."""
    (folder := wine.home / "stopped").mkdir()
    words = ("week", "montana", "--days", "1000", "--level", "expert")
    dealing = wine.start(wine.python, "-m", "cardprint", *words, folder=folder)
    # It is surely dealing once it has had this many seconds of the processor, however busy the computer is.
    while (
        dealing.poll() is None and int(subprocess.check_output(["ps", "-o", "times=", str(dealing.pid)])) < 6
    ):
        time.sleep(0.5)
    dealing.send_signal(signal.SIGINT)
    pressed, said = time.monotonic(), dealing.communicate(timeout=60)[0]
    stopped = dealing.returncode == 130 and "Stopped." in said and not any(folder.iterdir())
    check(stopped, f"Ctrl-C stops a long job, in {time.monotonic() - pressed:.1f} s, and leaves no file")


def use_the_download(wine: Wine, scratch: Path) -> None:
    page = Page(wine.start("cmd", "/c", "Open cardprint.bat", "--no-browser", folder=wine.folder))
    (club,) = wine.drive.glob("users/*/Documents/Card club")
    do_the_jobs(page, club, "Wine")
    with page_on_linux(scratch / "linux") as other:
        do_the_jobs(other, scratch / "linux", "Linux")
    compare(scratch / "linux", club)
    seat_a_night(page, club, scratch)
    use_semicolons(wine)
    press_ctrl_c(wine)


def run_tests(wine: Wine, arguments: list[str]) -> int:
    """The checkout's cardprint and tests, with the download's Python and libraries."""
    program = wine.python.parent
    for_windows = ("--python-version", "3.11", "--python-platform", "x86_64-pc-windows-msvc")
    tools = ("hypothesis", "pytest", "pytest-xdist", "xlsxwriter")
    install = ("uv", "pip", "install", "--quiet", "--python", sys.executable, "--target", program / "testing")
    subprocess.run([*install, *for_windows, *tools], check=True)
    paths = program / "python._pth"
    paths.write_text(f"Z:{CHECKOUT}\n{paths.read_text()}testing\n", "utf-8")
    with wine.start(wine.python, "-u", "-m", "pytest", *(arguments or FILE_TESTS), folder=CHECKOUT) as tests:
        sys.stdout.writelines(tests.stdout)
    return tests.returncode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    usual = CHECKOUT / "dist" / "cardprint-windows.zip"
    parser.add_argument("zip", nargs="?", type=Path, default=usual, help="what build.py wrote; else in dist/")
    parser.add_argument(
        "--tests",
        nargs=argparse.REMAINDER,
        help="instead run the tests that touch files, or pytest with whatever follows",
    )
    given = parser.parse_args()
    if not given.zip.is_file():
        parser.error(f"There is no {given.zip}. Build it with windows/build.py.")
    for program in ("wine", "x86_64-w64-mingw32-ld", *(() if given.tests is None else ["uv"])):
        if not shutil.which(program):
            parser.error(f"This needs {program}. Install it, and try again.")
    with TemporaryDirectory() as scratch:
        wine = Wine(Path(scratch), given.zip)
        try:
            if given.tests is not None:
                sys.exit(run_tests(wine, given.tests))
            use_the_download(wine, Path(scratch))
        finally:
            wine.stop()


if __name__ == "__main__":
    main()
