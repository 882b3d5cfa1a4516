import pytest

from cardprint.core.errors import CardprintError
from cardprint.handouts.templates import Templates

MANY = "{% for a in range(40000) %}"


def rendered(folder, line, block="language"):
    (folder / "common").mkdir()
    (folder / "common/words.md.j2").write_text(f"{{% block {block} %}}\n\n{line}\n{{% endblock %}}")
    return Templates(folder).render((), f"words.{block}", {"rank": 1, "names": ["Al"] * 1000})


@pytest.mark.parametrize(
    "line",
    [
        "{% for a in range(999999999999999999999) %}{% endfor %}",
        MANY + "{% for b in range(40000) if false %}{% endfor %}{% endfor %}",
        "{% for a in names %}{% for b in names %}{% for c in names %}{% endfor %}{% endfor %}{% endfor %}",
        "{% for a in names | slice(999999999) %}{% endfor %}",
        "{{ range(999999999) | list }}",
        MANY + "Two words{% endfor %}",
        "{% set n = namespace(s='x') %}" + MANY + "{% set n.s = n.s ~ n.s %}{% endfor %}",
        "{% set n = namespace(s=[1]) %}" + MANY + "{% set n.s = n.s + n.s %}{% endfor %}",
        "{% set s %}" + MANY + "x" * 999 + "{% endfor %}{% endset %}",
        "{{ 'x' * 40000 * 40000 }}",
        "{{ self.language() }}",
        "{{ names | series }}",
        "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
        "{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(50) }}",
        "{% for a in [1] recursive %}{{ loop([1]) }}{% endfor %}",
    ],
    ids=lambda line: line[:70],
)
def test_endless_work_is_refused_with_its_file_and_line(tmp_path, line):
    with pytest.raises(CardprintError, match=r"never finish|too many|too long|too large") as refusal:
        rendered(tmp_path, line)
    assert refusal.value.place == f"{tmp_path / 'common/words.md.j2'}, line 3"


@pytest.mark.parametrize(
    "line",
    [
        '{% extends "common/words.md.j2" %}',
        '{% include "common/words.md.j2" %}',
        '{% import "common/words.md.j2" as ours %}',
        "{{ super() }}",
        "{{ self.language._context }}",
        "{% macro m() %}{{ names.__class__ }}{% endmacro %}{{ m() }}",
    ],
)
def test_a_clubs_block_has_no_way_out_of_the_sandbox(tmp_path, line):
    with pytest.raises(CardprintError, match=r"line 3: .*(cannot use extend|no loader|no parent|unsafe)"):
        rendered(tmp_path, line)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("{% for n in names %}{{ n | upper if loop.last }}{% endfor %}", "AL"),
        ("{% for n in names | unique %}{{ loop.length }}{% endfor %}", "1"),
        ("{{ [] | first | default('none') }}", "none"),
        ("{% filter upper %}a{{ '-' * 3 }}{% endfilter %}", "A---"),
        ("{% set s | upper %}a{% endset %}{{ s ~ range(3) | sum }}", "A3"),
        ("{% macro m(a) %}{{ a }}{{ caller() }}{% endmacro %}{% call m(1 + 1) %}b{% endcall %}", "2b"),
        ("{% macro m(n) %}{{ n }}{{ m(n - 1) if n }}{% endmacro %}{{ m(3) }}", "3210"),
    ],
)
def test_counting_changes_no_wording(tmp_path, line, text):
    assert rendered(tmp_path, line, "rank") == text


def test_our_block_takes_what_a_club_hands_it_as_a_value(tmp_path):
    """Ours run outside the sandbox, and `rank` is the one that a club's can give a fact to."""
    assert rendered(tmp_path, "{{ '__class__' | rank }} {{ '{0.real}' | rank }}") == "__class__ {0.real}"
