from pathlib import Path

import pytest

from cardprint.handouts.markdown import escape, to_blocks
from cardprint.page.text import bare
from tests.pdfs import text_of

pytestmark = pytest.mark.usefixtures("text_only")

PAD = Path("club-templates/hearts/pad.md.j2")


def written(text, path=PAD):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))


def test_an_edited_block_overrides_ours_and_the_others_stay(cardprint):
    written("{% block dealer %}Gebér {{ rules.target }}{% endblock %}\n{% block total %}Summe{% endblock %}")
    cardprint("scorepad hearts")
    text = text_of("output/hearts-pad.pdf")
    assert "Gebér 100" in text and "Summe" in text and "Each heart scores" in text


def test_every_copied_template_can_be_edited(cardprint):
    cardprint("scorepad hearts --out before")
    cardprint("init --templates")
    Path("club.toml").unlink()
    for path in Path("club-templates").rglob("*.j2"):
        path.write_bytes(path.read_bytes() + b"\n{# ours now #}\n")
    assert cardprint("scorepad hearts").err == ""
    assert Path("output/hearts-pad.pdf").read_bytes() == Path("before/hearts-pad.pdf").read_bytes()


@pytest.mark.parametrize(
    ("third_line", "message"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ clubb }}", 'Did you mean "club"?'),
        ("{{ club | shout }}", "shout"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ club.__class__.__mro__ }}", "unsafe"),
        ('{% include "club.toml" %}', "loader"),
        ('{{ "x" * 999999999 }}', "too large"),
        ("{% endblock %}{% block deeler %}", 'Did you mean "dealer"?'),
        ("{% endblock %}Hello{% block check %}", "outside any block"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(cardprint, third_line, message):
    written(f"{{% block dealer %}}\nDealer\n{third_line}\n{{% endblock %}}")
    result = cardprint("scorepad hearts")
    assert result.status == 2 and f"{PAD}, line 3:" in result.err and message in result.err
    assert not Path("output").exists()


def test_a_misnamed_file_is_pointed_out(cardprint):
    written("", PAD.with_name("pads.md.j2"))
    assert 'Did you mean "hearts/pad.md.j2"?' in cardprint("scorepad hearts").err


@pytest.mark.parametrize(
    "typed", ["*Stars*", "Q&amp;A <b>", "1. FC", "- x", "# 1", "a_b_c __d__", "\\", "![x](y)", "> 3"]
)
def test_users_text_stays_text(typed):
    (paragraph,) = to_blocks(escape(typed))
    assert bare(paragraph.text) == typed
