"""A club's templates after an upgrade, tried on a copy of ours in which some blocks are retired."""

import re
import shutil
from functools import cache
from pathlib import Path

import pytest

from cardprint.handouts import templates
from cardprint.handouts.templates import BUILT_IN, ENDING, Templates
from tests.pdfs import text_of

pytestmark = pytest.mark.usefixtures("text_only")

# From hearts/pad.md.j2 in the first release.
RELEASED_PAD = """{# The titles of the columns. #}
{% block round %}Hand{% endblock %}
{% block dealer %}Dealer{% endblock %}
{% block check %}Check{% endblock %}
"""


def club_file(name, text, newline="\n"):
    path = Path("club-templates", f"{name}{ENDING}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8", newline=newline)
    return path


def reworded(*blocks):
    return "".join(f"{{% block {block} %}}Ours{{% endblock %}}\n" for block in blocks)


@pytest.fixture
def ours(tmp_path, monkeypatch):
    folder = shutil.copytree(BUILT_IN, tmp_path / "built-in")
    monkeypatch.setattr(templates, "BUILT_IN", folder)
    monkeypatch.setattr(templates, "_built_in", cache(templates._built_in.__wrapped__))
    return folder


def retire(ours, name, successor):
    folder, listed = name.split("/")
    file, block = listed.split(".")
    path = ours / folder / f"{file}{ENDING}"
    if block == "*":
        path.unlink()
    else:
        path.write_text(re.sub(rf"(?s){{% block {block} %}}.*?endblock %}}", "", path.read_text("utf-8")))
    with (ours / folder / "retired.toml").open("a") as file:
        file.write(f'\n"{listed}" = "{successor}"\n')


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_an_unedited_block_neither_warns_nor_holds_back_new_wording(cardprint, ours, newline):
    pad = ours / f"hearts/pad{ENDING}"
    pad.write_text(pad.read_text("utf-8").replace("%}Dealer{%", "%}Shuffler{%"))
    club_file("hearts/pad", RELEASED_PAD.replace("Check", "Probe"), newline)
    retire(ours, "hearts/pad.round", "block round in the common pad")
    assert cardprint("scorepad hearts").err == ""
    text = text_of("output/hearts-pad.pdf")
    assert "Shuffler" in text and "Probe" in text


def test_the_original_kept_in_a_comment_does_not_hide_an_edit(cardprint):
    path = club_file("hearts/pad", reworded("dealer") + "{# {% block dealer %}Dealer{% endblock %} #}")
    assert Templates(path.parent.parent).render(["hearts"], "pad.dealer", {}) == "Ours"


@pytest.mark.parametrize(
    ("gone", "file", "block"),
    [
        ("montana/pad.rules", "montana/pad", "rules"),
        ("peanuts/scoring.*", "peanuts/scoring", "steps"),
        ("common/survey.title", "pyramid/survey", "title"),
        ("crazy-eights/rules.aid", "crazy-eights-scored/rules", "aid"),
    ],
)
def test_an_edited_retired_block_gets_one_warning(cardprint, ours, gone, file, block):
    retire(ours, gone, "plans.md.j2")
    path = club_file(file, reworded(block))
    result = cardprint("deal crazy-eights-scored --seed 1")
    assert result.status == 0
    (warning,) = result.err.splitlines()
    assert str(path) in warning and f"{block} (replaced by plans.md.j2)" in warning


def test_a_misspelt_block_in_a_retired_file_is_still_pointed_out(cardprint, ours):
    retire(ours, "peanuts/scoring.*", "plans.md.j2")
    club_file("peanuts/scoring", reworded("nonsense"))
    assert "There is no block" in cardprint("scorepad hearts").err


def test_init_copies_only_templates(cardprint):
    cardprint("init --templates")
    assert {path.suffix for path in Path("club-templates").rglob("*.*")} == {".j2"}


def test_every_released_block_is_still_known():
    known = cache(templates._known_blocks)
    for name in {line.split()[0] for line in templates.released(BUILT_IN)}:
        folder, file, block = re.split("[/.]", name)
        assert block in known(folder, file), f"Retire {name}."
