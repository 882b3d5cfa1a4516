import doctest
from pathlib import Path

from cardprint.core.options import spell
from cardprint.games import GAMES

API_PAGE = Path(__file__).parent.parent / "docs" / "api.md"


def test_the_api_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(API_PAGE), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_the_rules_page_gives_every_house_rule_with_its_default():
    page = API_PAGE.with_name("rules.md").read_text("utf-8")
    for game in GAMES:
        assert all(f"`{option.name}`: {spell(option.default)}," in page for option in game.options)
