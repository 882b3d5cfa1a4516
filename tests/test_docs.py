import doctest
from pathlib import Path

API_PAGE = Path(__file__).parent.parent / "docs" / "api.md"


def test_the_api_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(API_PAGE), module_relative=False, encoding="utf-8")
    assert attempted and not failed
