import ast
import re
from pathlib import Path

import pytest

import cardprint
from cardprint.web.problems import spoken

PACKAGE = Path(cardprint.__file__).parent


@pytest.fixture(scope="module")
def messages():
    """Every string with a flag or a command in it that the API could give, with "x" for what is filled in."""
    found = []
    for path in PACKAGE.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        if path.relative_to(PACKAGE).parts[0] in ("cli", "web") or not re.search(r"--\w|: cardprint", source):
            continue
        nodes = list(ast.walk(ast.parse(source)))
        unsaid = [node.value for node in nodes if isinstance(node, ast.Expr)]
        unsaid += [part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values]
        for node in set(nodes).difference(unsaid):
            if isinstance(node, ast.JoinedStr):
                found.append(
                    "".join(part.value if isinstance(part, ast.Constant) else "x" for part in node.values)
                )
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                found.append(node.value)
    return found


def test_no_message_sends_the_organiser_to_the_command_line(messages):
    orders = [text for text in messages if re.search(r'(: |")cardprint \w', text)]
    assert len(orders) > 5
    # Templates are edited by hand, not on the page.
    assert not [text for text in map(spoken, orders) if "cardprint " in text and "--templates" not in text]


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        (
            'The font has no "李" (U+674e cjk), which is needed. '
            "Name a TrueType font that has it with --font FILE.",
            'The font has no "李", which is needed. '
            "Choose a TrueType file that has it under “Font”, in Your club · Name and logo.",
        ),
        (
            "Give --font its .ttf edition.",
            "Choose its .ttf edition under “Font”, in Your club · Name and logo.",
        ),
        ("For that game, add --rule top=7.", "For that game, set the house rule “The highest rank” to 7."),
        ("It needs --rule moon=subtract.", "It needs the house rule “Moon” set to subtract."),
        ("Leave --players out.", "Leave “Players” empty."),
        ('"--rule" is not a code.', '"--rule" is not a code.'),
    ],
)
def test_advice_names_what_is_on_the_page(said, meant):
    assert spoken(said, {"rules.top": "The highest rank"}) == meant
