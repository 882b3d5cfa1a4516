from contextlib import nullcontext

import pytest

from cardprint.render.pdf import file
from tests.documents import untypeset


@pytest.fixture(autouse=True)
def _shared_deals(dealt_once):
    """These tests are about what is done with deals, and not how they are found."""


@pytest.fixture
def typeset_only(monkeypatch):
    """Call it with a word. Documents that lack it in their titles are then not typeset."""

    def choose(word, render=file.render):
        def chosen(document, style):
            with nullcontext() if word in document.title else untypeset():
                return render(document, style)

        monkeypatch.setattr(file, "render", chosen)

    return choose
