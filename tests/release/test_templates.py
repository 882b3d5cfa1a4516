"""Template blocks and their facts.

A club's copy of every block is written, each of which only reports the facts that it is given, and the sample
commands are run with it. blocks.json has, for each file:

- `shared`: the facts that all its blocks are always given;
- `blocks`: the others that each is given. `a.b` is an attribute of `a`, or of its items. `a?` is given on
  some pages only, like the date in a footer;
- `unreached`: the blocks that no sample prints. These must still be accepted, but their facts go unchecked.

A block may be retired, if a club that has reworded it gets a warning that names it.
"""

import io
import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import jinja2
import pytest

from cardprint import api
from cardprint.cli import run
from cardprint.handouts import templates
from tests.dealing import dealing_once
from tests.documents import untypeset
from tests.release import stored
from tests.release.samples import SAMPLES, lay_out_inputs

FILES = stored("blocks.json")


@dataclass
class Findings:
    """By file and block, `given` has the facts of each use."""

    given: dict = field(default_factory=lambda: defaultdict(list))
    refused: list = field(default_factory=list)
    warnings: str = ""


def pinned_facts(file, block):
    return f"{FILES[file]['shared']} {FILES[file]['blocks'][block]}".split()


def has(facts, name):
    first, _, attribute = name.partition(".")
    if first not in facts or not attribute:
        return first in facts
    items = facts[first] if isinstance(facts[first], list | tuple) else [facts[first]]
    return all(attribute in item if isinstance(item, Mapping) else hasattr(item, attribute) for item in items)


def write_reporting_templates():
    for file, pinned in FILES.items():
        path = Path("club-templates", f"{file}.md.j2")
        path.parent.mkdir(parents=True, exist_ok=True)
        block = '{{% block {1} %}}{{{{ report("{0}", "{1}") }}}}{{% endblock %}}\n'
        path.write_text("".join(block.format(file, name) for name in pinned["blocks"]))


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    found = Findings()

    @jinja2.pass_context
    def report(context, file, block):
        found.given[file, block].append(dict(context.get_all()))
        return "**Word.** x"

    # This lends the templates one more name, without knowing how cardprint has set Jinja up.
    look_up = jinja2.runtime.Context.resolve_or_missing
    folder = tmp_path_factory.mktemp("club")
    with pytest.MonkeyPatch.context() as patch, chdir(folder), untypeset(), dealing_once():
        patch.setattr(
            jinja2.runtime.Context,
            "resolve_or_missing",
            lambda context, name: report if name == "report" else look_up(context, name),
        )
        # The club's files stay the same, so one compiling of each serves every sample.
        patch.setattr(templates, "_club_file", cache(templates._club_file))
        lay_out_inputs()
        write_reporting_templates()
        for sample in SAMPLES:
            with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
                if run(sample.split()) != 0:
                    found.refused.append(f"{sample}: {errors.getvalue()}")
            found.warnings += errors.getvalue()
    return found


@pytest.fixture(scope="module")
def built_in(tmp_path_factory):
    """Today's blocks, as `file.block` whatever their folder."""
    files = [file.path for file in api.init(tmp_path_factory.mktemp("init"), templates=True)]
    return {
        f"{path.name.removesuffix('.md.j2')}.{block}"
        for path in files
        for block in re.findall(r"{%-? *block (\w+)", path.read_text("utf-8"))
    }


def test_a_clubs_copy_of_every_block_is_accepted(findings):
    assert findings.refused == []


def test_every_block_is_still_given_its_facts(findings):
    lost = []
    for (file, block), uses in findings.given.items():
        for fact in pinned_facts(file, block):
            often_enough = any if fact.endswith("?") else all
            if not often_enough(has(facts, fact.rstrip("?")) for facts in uses):
                lost.append(f"{file}.{block} has lost {fact}")
    assert not lost, "\n".join(lost)


def test_every_block_is_still_printed_or_else_retired_with_a_warning(findings, built_in):
    ignored, warnings = [], findings.warnings.replace("\\", "/")
    words = set(re.findall(r"\w+", warnings))
    for file, pinned in FILES.items():
        for block in pinned["blocks"]:
            exists = f"{Path(file).name}.{block}" in built_in
            excused = exists and block in pinned["unreached"].split()
            warned = block in words and file in warnings
            if not ((file, block) in findings.given or excused or warned):
                ignored.append(f"{file}.{block}")
    assert not ignored, f"No sample reaches {ignored}. Add one that does, or warn the club of the change."
