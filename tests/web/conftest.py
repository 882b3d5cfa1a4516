"""The organiser's page without a browser."""

import logging
from copy import copy

import pytest

from cardprint.web.app import create_app

PORT = 8000
LOG = logging.getLogger("cardprint")


class Site:
    def __init__(self):
        self.app = create_app(PORT)
        self.app.config["SERVER_NAME"] = f"localhost:{PORT}"
        self.client, self.token = self.app.test_client(), self.app.jinja_env.globals["token"]
        self.worker = self.app.extensions["worker"]

    def restarted(self):
        LOG.removeHandler(self.worker.notes)
        self.__init__()
        return self

    def get(self, address, **details):
        return self.client.get(address, follow_redirects=True, **details)

    def post(self, address, /, **typed):
        """Send a form, wait for any work that it starts, and give the page that follows."""
        response = self.client.post(address, data={"token": self.token, **typed})
        for task in [*self.worker.tasks.values()]:
            task.ended.wait()
        return self.get(response.location) if response.location else response


@pytest.fixture(scope="session")
def shared_site():
    """Its routes and templates are compiled once."""
    site = Site()
    LOG.removeHandler(site.worker.notes)
    return site


@pytest.fixture
def site(tmp_path, monkeypatch, shared_site, any_deals):
    monkeypatch.chdir(tmp_path)
    site = copy(shared_site)
    LOG.addHandler(site.worker.notes)
    yield site
    for task in [*site.worker.tasks.values()]:
        site.worker.cancel(task)
        task.ended.wait()
    LOG.removeHandler(site.worker.notes)
    shared_site.worker.tasks.clear()
    for held in ("sendings", "uploads"):
        shared_site.app.extensions.get(held, {}).clear()
