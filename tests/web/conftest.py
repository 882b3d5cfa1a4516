"""The organiser's page without a browser."""

import logging

import pytest
from jinja2 import FileSystemBytecodeCache

from cardprint.web.app import create_app

PORT = 8000


class Site:
    def __init__(self):
        self.app = create_app(PORT)
        self.app.config["SERVER_NAME"] = f"localhost:{PORT}"
        self.client, self.token = self.app.test_client(), self.app.jinja_env.globals["token"]
        self.worker = self.app.extensions["worker"]

    def restarted(self):
        logging.getLogger("cardprint").removeHandler(self.worker.notes)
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
def compiled_pages(tmp_path_factory):
    """Each test has an application of its own, which would compile every template again."""
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("compiled")))


@pytest.fixture
def site(tmp_path, monkeypatch, compiled_pages, dealt_once):
    monkeypatch.chdir(tmp_path)
    site = Site()
    site.app.jinja_env.bytecode_cache = compiled_pages
    yield site
    for task in [*site.worker.tasks.values()]:
        site.worker.cancel(task)
        task.ended.wait()
    logging.getLogger("cardprint").removeHandler(site.worker.notes)
