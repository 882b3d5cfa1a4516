from contextlib import nullcontext

import pytest

from cardprint.render.pdf import file
from tests.documents import untypeset


@pytest.fixture(autouse=True)
def _shared_deals(any_deals):
    """These tests are about what is done with deals, and not how they are found."""


@pytest.fixture
def typeset_only(monkeypatch):
    """Call it with words. Only a document that has one in its title, or as its binding, is then typeset."""

    def choose(*words, render=file.render):
        def chosen(document, style):
            is_wanted = {*words} & {*document.title.split(), document.binding.name}
            with nullcontext() if is_wanted else untypeset():
                return render(document, style)

        monkeypatch.setattr(file, "render", chosen)

    return choose
