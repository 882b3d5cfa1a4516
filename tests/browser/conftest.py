"""A real Chromium, and the organiser's page running in a club's folder."""

import logging
import os
import shutil
from threading import Thread

import pytest
from werkzeug.serving import make_server

from cardprint.web.app import create_app

LOG = logging.getLogger("cardprint")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
SMALL_LAPTOP = {"width": 1280, "height": 720}
VIOLATIONS = """async () => {
  const options = { resultTypes: ["violations"], rules: { "target-size": { enabled: true } } };
  const { violations } = await axe.run(options);
  return violations.flatMap(({ nodes }) => nodes.map((node) => `${node.html}: ${node.failureSummary}`));
}"""


@pytest.fixture(scope="session")
def browser():
    # The first has no windows or toolbars to draw, and so is much the quickest.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("CARDPRINT_NEEDS_PROGRAMS") else pytest.skip
        give_up("There is no Chromium on PATH.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="session")
def laptop(browser):
    context = browser.new_context(viewport=SMALL_LAPTOP)
    context.set_default_timeout(120_000)
    context.new_page()
    return context


@pytest.fixture
def page(laptop):
    """A tab on which no script may fail. Starting one takes long, so it is the same for every test."""
    failures = []
    laptop.on("weberror", note := lambda failure: failures.append(failure.error))
    yield laptop.pages[0]
    for other in laptop.pages[1:]:
        other.close()
    # A page that was left open would go on asking the next test's server.
    laptop.pages[0].goto("about:blank")
    laptop.remove_listener("weberror", note)
    assert not failures


@pytest.fixture(scope="session")
def assert_accessible():
    from axe_playwright_python.base import AXE_SCRIPT

    def check(page):
        page.evaluate(AXE_SCRIPT)
        assert page.evaluate(VIOLATIONS) == []

    return check


class Server:
    """The page, served by this process, which has already loaded the searches, the fonts and the wording."""

    def __init__(self):
        self.listener = make_server("127.0.0.1", 0, lambda *request: self.app(*request), threaded=True)
        self.address = f"http://127.0.0.1:{self.listener.port}/"
        self.app = create_app(self.listener.port)
        Thread(target=self.listener.serve_forever, args=[0.05], daemon=True).start()

    @property
    def worker(self):
        return self.app.extensions["worker"]

    def restart(self):
        LOG.removeHandler(self.worker.notes)
        self.app = create_app(self.listener.port)


@pytest.fixture(scope="session")
def running(browser):
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    server = Server()
    yield server
    server.listener.shutdown()


@pytest.fixture
def server(running, tmp_path, monkeypatch, any_deals):
    """Each test finds its folder empty, and no work under way."""
    monkeypatch.chdir(tmp_path)
    running.folder = tmp_path
    LOG.addHandler(running.worker.notes)
    yield running
    for task in [*running.worker.tasks.values()]:
        running.worker.cancel(task)
        task.ended.wait()
    running.worker.tasks.clear()
    LOG.removeHandler(running.worker.notes)
