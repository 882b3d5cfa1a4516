"""Time the organiser's page: python benchmarks/page.py [--runs N] [--against PROGRAM]

It asks for what a browser would, but draws nothing, and leaves out the time that a browser takes to open.
With an earlier release's `cardprint` program, the two take turns at the same weeks.
"""

import argparse
import datetime
import html
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import urlopen

# Those that a preview shows unasked.
FIRST_PICTURES = 2
# Previews that aren't timed, because the server is still loading what they need.
WARMING = 2
OURS = (sys.executable, "-m", "cardprint")


@contextmanager
def serving(program: Sequence[str]) -> Iterator[str]:
    command = [*program, "serve", "--no-browser"]
    # With our path, the earlier release might import today's code.
    environment = os.environ | ({} if program == OURS else {"PYTHONPATH": ""})
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as server,
    ):
        try:
            assert server.stdout
            yield server.stdout.readline().decode().strip()
        finally:
            server.kill()


def fetch(site: str, path: str, **form: str) -> bytes:
    with urlopen(urljoin(site, html.unescape(path)), urlencode(form).encode() or None) as answer:
        return bytes(answer.read())


def fetch_together(site: str, paths: list[str]) -> list[bytes]:
    with ThreadPoolExecutor() as threads:
        return list(threads.map(lambda path: fetch(site, path), paths))


def first_screen(site: str) -> str:
    """With its styles, script and type."""
    page = fetch(site, "/").decode()
    parts = fetch_together(site, re.findall(r'"(/static/[^"]+)"', page))
    fetch_together(site, re.findall(r"url\((/[^)]+)\)", b"".join(parts).decode()))
    return page


def start_up(program: Sequence[str]) -> float:
    began = time.perf_counter()
    with serving(program) as site:
        first_screen(site)
        return time.perf_counter() - began


def preview(site: str, week: int) -> float:
    """A week's deals follow from its dates."""
    start = datetime.date(2030, 1, 7) + datetime.timedelta(weeks=week)
    token = re.findall(r'name="token" value="([^"]+)"', fetch(site, "/").decode())[0]
    began = time.perf_counter()
    page = fetch(site, "/print/week", token=token, start=str(start)).decode()
    if running := re.search(r'data-step="(.+)/step"', page):
        while not json.loads(fetch(site, f"{running[1]}/step"))["ended"]:
            pass
        page = fetch(site, running[1]).decode()
    pictures = fetch_together(site, re.findall(r'<img [^>]*src="([^"]+)"', page)[:FIRST_PICTURES])
    assert len(pictures) == FIRST_PICTURES, page
    return time.perf_counter() - began


def report(case: str, turns: list[list[float]], target: str) -> None:
    """Each turn has our time, and perhaps the earlier release's."""
    times = list(zip(*turns, strict=True))
    cells = [f"{statistics.median(own):.2f} ({min(own):.2f} to {max(own):.2f})" for own in times]
    print(f"| {case} | {cells[0]} | {''.join(cells[1:])} | {target} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--against", type=Path, metavar="PROGRAM", help="an earlier release's cardprint")
    options = parser.parse_args()
    runs = range(options.runs)
    programs = [OURS, (str(options.against.absolute()),)] if options.against else [OURS]
    print("| case | median seconds (range) | earlier release | target |\n| --- | --- | --- | --- |")
    report("from the command to the first screen", [[*map(start_up, programs)] for _ in runs], "1.5 s")
    with ExitStack() as servers:
        sites = [servers.enter_context(serving(program)) for program in programs]
        turns = [[preview(site, week) for site in sites] for week in range(WARMING + options.runs)]
        report("a week's preview, with its first pictures", turns[WARMING:], "2 s, and no slower")


if __name__ == "__main__":
    main()
