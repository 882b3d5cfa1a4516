"""Finding a template block, the club's own before ours, and running it."""

import hashlib
import logging
import re
import sys
import tomllib
import traceback
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import jinja2
from jinja2 import FileSystemBytecodeCache, FileSystemLoader, Template, TemplateSyntaxError, nodes
from jinja2.exceptions import SecurityError

from cardprint.core.cache import CacheFolder
from cardprint.core.errors import CardprintError, misspelt, placed, quoted
from cardprint.core.problems import OtherJob, Problem, Setting
from cardprint.core.reading import read_text
from cardprint.games import game_named
from cardprint.handouts.sandbox import CLUBS, LEFT, LONGEST_BLOCK, OURS, RENDER, Allowance, counting
from cardprint.page.style import Language

DIGESTS, RETIRED = "released.txt", "retired.toml"
COMMENT = re.compile(r"{#.*?#}", re.DOTALL)
BLOCK = re.compile(r"{%[-+]?\s*block\s+(\w+).*?{%[-+]?\s*endblock", re.DOTALL)


def digests(file: str, source: str) -> dict[str, str]:
    """For each block of a file such as `hearts/pad`, the line that stands for it in the list of digests."""
    return {
        block[1]: f"{file}.{block[1]} {hashlib.sha256(block[0].encode()).hexdigest()[:10]}"
        for block in BLOCK.finditer(COMMENT.sub("", source))
    }


@cache
def released(templates: Path) -> frozenset[str]:
    return frozenset((templates / DIGESTS).read_text("utf-8").splitlines())


@cache
def retired(templates: Path) -> dict[str, str]:
    """What replaced each retired block, by a name such as `montana/walkthrough.why`."""
    listed = {
        f"{path.parent.name}/{name}": successor
        for path in sorted(templates.glob(f"*/{RETIRED}"))
        for name, successor in tomllib.loads(path.read_text("utf-8")).items()
    }
    names = sorted({line.split()[0] for line in released(templates)})
    whole_files = {name: listed.get(f"{name.partition('.')[0]}.*") for name in names}
    return {name: new for name, new in (whole_files | listed).items() if new and not name.endswith("*")}


PACKAGE = Path(__file__).parent.parent
# A wheel carries the templates inside the package. In a checkout they lie beside it.
BUILT_IN = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"
# Jinja builds its settings into what it compiles.
SETTINGS = Path(__file__).with_name("sandbox.py")
ENDING, COMMON = ".md.j2", "common"
# It holds the same folders again, among our templates and among a club's.
SPANISH_FOLDER = f"{Language.SPANISH}/"


def template_files(folder: Path) -> list[str]:
    """Relative to the folder. Hidden files are left out: editors and Macs leave them lying about."""
    paths = (path for path in folder.rglob(f"*{ENDING}") if not path.name.startswith("."))
    return sorted(path.relative_to(folder).as_posix() for path in paths)


class _ClubFile(NamedTuple):
    """The blocks that a club has reworded: those that pages use, and the others by what replaced them."""

    path: Path
    used: dict[str, Template]
    retired: dict[str, list[str]]


class UntranslatedError(LookupError):
    """A Spanish page needs a block that there is only in English."""


class Templates:
    """Blocks are found one by one, so a club's file needs only those it changes, and outlasts upgrades.

    The club's usual folders are passed over unless they are `reworded` in the language that is wanted."""

    def __init__(self, own: Path | None, spanish: bool = False, reworded: bool = True) -> None:
        self._folder, self._spanish, self._reworded = own, spanish, reworded
        self._own = {name: _club_file(own, name) for name in template_files(own)} if own else {}

    def __reduce__(self) -> tuple[object, ...]:
        """A compiled template can't be pickled, so another process reads the club's folder for itself."""
        return Templates, (self._folder, self._spanish, self._reworded)

    def speaking(self, *, spanish: bool, reworded: bool) -> "Templates":
        other = Templates(None, spanish, reworded)
        other._folder, other._own = self._folder, self._own
        return other

    @cached_property
    def words_every_page(self) -> bool:
        """Our Spanish doesn't. A club that has translated more than we have gets its wording everywhere."""
        if not (self._spanish and self._reworded):
            return not self._spanish
        ours = {
            (Path(name).name, block)
            for name in template_files(BUILT_IN / SPANISH_FOLDER)
            for block in _block_names(BUILT_IN, SPANISH_FOLDER + name.removesuffix(ENDING))
        }
        usual = (file for name, file in self._own.items() if not name.startswith(SPANISH_FOLDER))
        return any((file.path.name, block) not in ours for file in usual for block in file.used)

    def warn_of_retired(self) -> None:
        for file in (file for file in self._own.values() if file.retired):
            listed = "; ".join(f"{', '.join(old)} (replaced by {new})" for new, old in file.retired.items())
            remedy = Problem(
                'Reword what replaced them, which "',
                OtherJob("init", settings=(Setting("templates"),)),
                '" copies in an empty folder, and delete the old blocks.',
                kind="retired-blocks",
            )
            fault = f"{file.path} rewords blocks that no page prints any more: {listed}. "
            logging.getLogger("cardprint").warning(Problem(fault, remedy))

    def render(self, folders: Iterable[str], name: str, facts: Mapping[str, object]) -> str:
        file, block = name.split(".")
        facts = {**facts, RENDER: self.render}
        for folder in (*folders, COMMON):
            path = f"{folder}/{file}{ENDING}"
            translated = [SPANISH_FOLDER + path] * self._spanish
            for own in map(self._own.get, translated + [path] * self._reworded):
                if own and block in own.used:
                    return _run_club_block(own.used[block], block, facts)
            for found in (*translated, path):
                if (ours := _built_in(found)) and block in ours.blocks:
                    if found == path and not self.words_every_page:
                        raise UntranslatedError(f"{folder}/{name}")
                    return "".join(ours.blocks[block](ours.new_context(facts))).strip()
        raise LookupError(f"There is no template block {name} for {folders}")


@cache
def _built_in(name: str) -> Template | None:
    if not (path := BUILT_IN / name).exists():
        return None
    made_from = f"{sys.version}{jinja2.__version__}{path}".encode() + SETTINGS.read_bytes()
    loader, folder = FileSystemLoader(BUILT_IN), CacheFolder(name.replace("/", "."), made_from)
    keeping = OURS.overlay(bytecode_cache=FileSystemBytecodeCache(str(folder.path)))
    try:
        folder.open()
        template = loader.load(keeping, name, OURS.globals)
    except OSError:
        return loader.load(OURS, name, OURS.globals)
    folder.seal()
    return template


def _club_file(root: Path, name: str) -> _ClubFile:
    own, stem = _ClubFile(path := root / name, {}, {}), name.removesuffix(ENDING)
    source = read_text(path, megabytes=1)
    if (BUILT_IN / name).exists() and source == (BUILT_IN / name).read_text("utf-8"):
        return own
    folder, _, file = stem.removeprefix(SPANISH_FOLDER).rpartition("/")
    if not (known := _known_blocks(folder, file)):
        raise misspelt(f"{path} is not a template that cardprint uses.", name, template_files(BUILT_IN))
    unedited = {block for block, digest in digests(stem, source).items() if digest in released(BUILT_IN)}
    try:
        _check_outline(path, tree := CLUBS.parse(source), set(known))
        edited = [block.name for block in tree.find_all(nodes.Block) if block.name not in unedited]
        if used := [block for block in edited if not known.get(block)]:
            code = CLUBS.compile(counting(tree), filename=str(path))
            own.used.update(dict.fromkeys(used, Template.from_code(CLUBS, code, CLUBS.globals)))
    except TemplateSyntaxError as error:
        raise placed(f"{path}, line {error.lineno}", CardprintError(str(error.message))) from None
    for block in edited:
        if successor := known.get(block):
            own.retired.setdefault(successor, []).append(block)
    return own


def _known_blocks(folder: str, file: str) -> dict[str, str | None]:
    """The blocks that a club's file may have, each with what replaced it if it is retired.

    A game's folder may also reword, for that game alone, a block that it shares with others. The nearest
    folder that has or had the block says whether it is retired.
    """
    folders = sorted(path.parent.name for path in BUILT_IN.glob(f"*/words{ENDING}"))
    if folder not in folders:
        return {}
    shared = () if folder == COMMON else game_named(folder).shares_words_with
    known: dict[str, str | None] = {}
    for group in (folders, *([near] for near in reversed((folder, *shared, COMMON)))):
        stems = [f"{each}/{file}" for each in group]
        for name, successor in retired(BUILT_IN).items():
            stem, _, block = name.partition(".")
            if stem in stems:
                known[block] = successor
        known |= {block: None for stem in stems for block in _block_names(BUILT_IN, stem)}
    return known


@cache
def _block_names(templates: Path, stem: str) -> Iterable[str]:
    path = templates / f"{stem}{ENDING}"
    return digests(stem, path.read_text("utf-8")) if path.exists() else ()


def _check_outline(path: Path, tree: nodes.Template, known: set[str]) -> None:
    for node in tree.body:
        if isinstance(node, nodes.Block):
            if node.name not in known:
                error = misspelt(f"There is no block {quoted(node.name)}.", node.name, sorted(known))
                raise placed(f"{path}, line {node.lineno}", error)
            continue
        for part in node.nodes if isinstance(node, nodes.Output) else [node]:
            text = part.data if isinstance(part, nodes.TemplateData) else "?"
            if text.strip():
                line = part.lineno + text[: -len(text.lstrip())].count("\n")
                fault = "This is outside any block, so would never be printed. Move it into one."
                raise TemplateSyntaxError(fault, line)


def _run_club_block(template: Template, block: str, facts: Mapping[str, object]) -> str:
    text, context = "", template.new_context({LEFT: Allowance(), **facts})
    try:
        with context[LEFT]:
            pieces = template.blocks[block](context)
            for piece in pieces:
                text += piece
                if len(text) > LONGEST_BLOCK:
                    # Thrown into the block, so that it has the line that the block had reached.
                    pieces.throw(SecurityError(f"The block {block} is too long to print"))  # type: ignore[attr-defined]
    except CardprintError:  # from another block that this one used, and placed there
        raise
    except Exception as error:  # A template can trip any error that Python has.
        calls = traceback.extract_tb(error.__traceback__)
        lines = [call.lineno for call in calls if call.filename == template.filename and call.lineno]
        if not lines:  # The block never started, so the fault lies with the one that called it.
            raise
        problem = f"{str(error).rstrip('.')}."
        refusal = CardprintError(f"{problem} Mend it, or delete the block to get ours back.")
        if unknown := re.fullmatch(r"'(\w+)' is undefined", str(error)):
            refusal = misspelt(problem, unknown[1], sorted(facts.keys() - {RENDER, LEFT}))
        line = template.get_corresponding_lineno(lines[-1])
        raise placed(f"{template.filename}, line {line}", refusal) from None
    return text.strip()
