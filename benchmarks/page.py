"""Time the organiser's page: python benchmarks/page.py [--runs N]

It asks for what a browser would, but draws nothing, and leaves out the time that a browser takes to open.
"""

import argparse
import datetime
import html
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlencode, urljoin
from urllib.request import urlopen

# Those that a preview shows unasked.
FIRST_PICTURES = 2


@contextmanager
def serving() -> Iterator[str]:
    command = [sys.executable, "-m", "cardprint", "serve", "--no-browser"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server,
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


def start_up() -> float:
    began = time.perf_counter()
    with serving() as site:
        first_screen(site)
        return time.perf_counter() - began


def preview(site: str, token: str) -> float:
    """A week's deals follow from its dates."""
    start = datetime.date(2030, 1, 7) + datetime.timedelta(weeks=random.randrange(2000))
    began = time.perf_counter()
    page = fetch(site, "/print/week", token=token, start=str(start)).decode()
    if running := re.search(r'data-step="(.+)/step"', page):
        while not json.loads(fetch(site, f"{running[1]}/step"))["ended"]:
            pass
        page = fetch(site, running[1]).decode()
    pictures = fetch_together(site, re.findall(r'<img [^>]*src="([^"]+)"', page)[:FIRST_PICTURES])
    assert len(pictures) == FIRST_PICTURES, page
    return time.perf_counter() - began


def report(case: str, seconds: list[float], target: float) -> None:
    spread = f"{min(seconds):.2f} to {max(seconds):.2f}"
    print(f"| {case} | {statistics.median(seconds):.2f} | {spread} | {target:g} s |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    runs = range(parser.parse_args().runs)
    print("| case | median seconds | range | target |\n| --- | --- | --- | --- |")
    report("from the command to the first screen", [start_up() for _ in runs], 1.5)
    with serving() as site:
        token = re.findall(r'name="token" value="([^"]+)"', first_screen(site))[0]
        preview(site, token)  # to warm it
        report("a week's preview, with its first pictures", [preview(site, token) for _ in runs], 2)


if __name__ == "__main__":
    main()
