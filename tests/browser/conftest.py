"""A real Chromium, and the organiser's page running in a club's folder."""

import os
import shutil

import pytest

from tests.serving import Server

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
SMALL_LAPTOP = {"width": 1280, "height": 720}


@pytest.fixture(scope="session")
def browser():
    # The first has no windows or toolbars to draw, and so is much the quickest.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("CARDPRINT_NEEDS_PROGRAMS") else pytest.skip
        give_up("There is no Chromium on PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser):
    """A tab on which no script may fail."""
    context, failures = browser.new_context(viewport=SMALL_LAPTOP), []
    context.set_default_timeout(120_000)
    context.on("weberror", lambda failure: failures.append(failure.error))
    yield context.new_page()
    context.close()
    assert not failures


@pytest.fixture(scope="session")
def assert_accessible():
    from axe_playwright_python.sync_playwright import Axe

    def check(page):
        results = Axe().run(
            page, options={"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
        )
        assert not results.violations_count, results.generate_report()

    return check


@pytest.fixture(scope="session")
def running(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("club")) as server:
        yield server


@pytest.fixture
def server(running):
    """The tests share one process, which is slow to start, but each finds its folder empty."""
    for path in running.folder.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return running
