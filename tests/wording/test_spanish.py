"""The built-in Spanish: that it is complete, and which files get it."""

import re
from dataclasses import fields, is_dataclass, replace
from itertools import cycle
from pathlib import Path

import pytest
from jinja2 import meta, nodes

from cardprint import api
from cardprint.core.errors import CardprintError
from cardprint.core.levels import Level
from cardprint.core.records import Verdict
from cardprint.games import GAMES
from cardprint.handouts.dealing_slips import setup_sheets
from cardprint.handouts.deals import deal_sheet
from cardprint.handouts.pads import CROWD, Pads, other_pad
from cardprint.handouts.printing import ready_stationery
from cardprint.handouts.rules import RuleSheets, glossary
from cardprint.handouts.sandbox import OURS
from cardprint.handouts.templates import BUILT_IN, SPANISH_FOLDER, template_files
from cardprint.kinds.game import PLAIN_SHUFFLE
from cardprint.page.style import Style
from cardprint.page.text import Span, bare
from cardprint.term.week_record import PRINT_ALL
from tests.handouts.clubs import unusual_rules
from tests.pdfs import text_of
from tests.wording.test_translation import write_words

pytestmark = pytest.mark.usefixtures("text_only")

SPANISH = BUILT_IN / SPANISH_FOLDER
NOTICE = "Only rules, pads, deal sheets and set-up sheets are translated"
IN_BOTH_LANGUAGES = {
    "ana",
    "as",
    "club",
    "cm",
    "final",
    "montana",
    "no",
    "peanut",
    "peanuts",
    "rival",
    "total",
}


def facts_by_block(path):
    """Each house rule that a block asks about counts as a fact."""
    found = {}
    for block in OURS.parse(path.read_text("utf-8")).find_all(nodes.Block):
        body = nodes.Template(block.body).set_environment(OURS)
        asked = (get for get in body.find_all(nodes.Getattr) if get.node == nodes.Name("rules", "load"))
        found[block.name] = meta.find_undeclared_variables(body) | {f"rules.{get.attr}" for get in asked}
    return found


def test_each_block_has_the_facts_of_its_english():
    differing = {}
    for name in template_files(SPANISH):
        english = facts_by_block(BUILT_IN / name)
        for block, facts in facts_by_block(SPANISH / name).items():
            if facts != english[block]:
                differing[name, block] = facts ^ english[block]
    assert not differing


def house_rules(game):
    """The usual ones, each other value by itself, and all at once."""
    singly = (
        {option.name: value}
        for option in game.options
        for value in (option.values if len(option.values) < 12 else [option.values[0]])
        if value != option.default
    )
    return map(game.house_rules, ({}, *singly, unusual_rules(game)))


def table_sizes(game, rules):
    for players in game.players:
        try:
            yield game.seats(players, rules)
        except CardprintError:
            continue


def pages(game, rules, players, stationery, verdict=None):
    sheets = RuleSheets(game, rules, stationery)
    yield sheets.sheet(), sheets.card(), glossary([sheets], stationery), other_pad("", [""], stationery)
    for hands, name in ((None, ""), (3, "Ana")):
        pads = Pads(game, rules, [name] * players, stationery, hands)
        yield pads.blank(), [*pads.slips()] if pads.has_slips else ()
    record = game.cards(PLAIN_SHUFFLE, 1, rules, players)
    if game.has_levels and verdict:
        record = replace(record, verdict=verdict, level=Level.EASY, win_rate=0.5)
    yield deal_sheet(record, stationery), setup_sheets([record], stationery)
    # A graded deal names the technique that it practises.
    say = stationery.voice(game, rules)
    yield [(say(each.title), say(each.idea)) for each in game.techniques if game.has_levels]


def words_in(thing):
    """On paper or for a screen reader. Cards are not words."""
    match thing:
        case str() | int() | float() | None:
            return set()
        case (Span(), *_):
            return set(re.findall(r"[^\W\d_]{2,}", bare(thing).lower()))
        case tuple() | list():
            return set().union(*map(words_in, thing))
    return words_in([getattr(thing, own.name) for own in fields(thing)]) if is_dataclass(thing) else set()


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_page_is_wholly_in_spanish_under_every_house_rule(game):
    english = ready_stationery(None, "", Style(language="es"))
    # This raises an error, which names the block, where one has no Spanish.
    usual = english.translated(lambda spanish: spanish)
    large = Style(large_print=True, ink="mono", address="https://example.org/")
    styles = cycle(
        (
            usual,
            replace(usual, style=large, note="Ana"),
            usual.for_screen(),
            replace(usual, style=Style(ink="four-colour"), both_sides=True),
        )
    )
    spanish, verdicts = set(), cycle((*Verdict, None, Verdict.WINNABLE))
    for turn, rules in enumerate(house_rules(game)):
        sizes = [size for size in table_sizes(game, rules) if size <= CROWD]
        spanish |= words_in(
            [*pages(game, rules, sizes[turn % len(sizes) if turn else -1], next(styles), next(verdicts))]
        )
    both = (game.house_rules(rules) for rules in ({}, unusual_rules(game)))
    in_english = words_in([[*pages(game, rules, game.usual_players, english)] for rules in both])
    assert "cartas" in spanish and "cards" in in_english
    assert spanish & in_english <= IN_BOTH_LANGUAGES


def language_of(pdf):
    return re.search(rb"/Lang \((\S+)\)", Path(pdf).read_bytes())[1].decode()


def languages(folder="output"):
    return {path.name: language_of(path) for path in Path(folder).glob("*.pdf") if path.name != PRINT_ALL}


def test_a_club_can_print_both_and_its_note_is_as_typed(cardprint):
    Path("club.toml").write_text('language = "es"\n[notes]\nmontana = "Tea is at 3."')
    assert NOTICE not in cardprint("rules montana --html").err + cardprint("scorepad montana").err
    cardprint("rules montana --language en")
    assert languages() == {
        "montana-rules-es-sheets.pdf": "es",
        "montana-rules-sheets.pdf": "en",
        "montana-es-pad.pdf": "es",
    }
    assert "En nuestro club: Tea is at 3." in text_of(Path("output/montana-es-pad.pdf"))
    screen = Path("output/montana-rules-es.html").read_text("utf-8")
    assert 'lang="es"' in screen and "Volver arriba" in screen and "rey de picas" in screen


def test_what_is_not_translated_is_wholly_english_and_the_run_says_so_once(cardprint):
    result = cardprint("week pyramid --start 2027-01-04 --days 1 --language es --html")
    assert result.err.count(NOTICE) == 1
    made = {name.removeprefix("pyramid-2027-01-04-"): language for name, language in languages().items()}
    assert made == {"es-deals.pdf": "es", "hints.pdf": "en", "solutions.pdf": "en", "es-setup.pdf": "es"}
    assert "lunes, 4 de enero de 2027" in text_of(Path("output/pyramid-2027-01-04-es-deals.pdf"))
    assert "Monday 4 January 2027" in text_of(Path("output/pyramid-2027-01-04-hints.pdf"))
    screen = Path("output/pyramid-2027-01-04.html").read_text("utf-8")
    assert 'lang="en"' in screen and "lunes" not in screen


def test_a_term_is_translated_file_by_file(cardprint):
    programme = '[{week = 1, game = "pyramid"}, {week = 1, game = "hearts", deals = 1}]'
    Path("club.toml").write_text(f'language = "es"\nstarts = 2027-01-04\nprogramme = {programme}')
    assert cardprint("term --jobs 1").err.count(NOTICE) == 1
    made = languages("output/2027-01-04")
    assert (made["members.pdf"], made["tables.pdf"], made["leader.pdf"]) == ("es", "es", "en")
    assert "Empieza la semana 1" in text_of(Path("output/2027-01-04/members.pdf"))


def test_a_night_keeps_its_language_and_its_file_names(cardprint):
    cardprint("tournament hearts --names Ann,Bo,Cy,Di --rounds 1 --deals 1 --seed a --language es")
    made = languages()
    (workbook,) = Path("output").glob("*.xlsx")
    night = workbook.name.removesuffix("scores.xlsx")
    assert {name.removeprefix(night) for name in made if made[name] == "es"} == {"pads.pdf", "setup.pdf"}
    api.reprint_night(workbook)
    assert languages() == made


@pytest.mark.parametrize(
    ("written_in", "asked", "tag", "mark", "is_reworded"),
    [
        ("en", None, "en", "", True),
        ("en", "es", "es", "-es", False),
        ("de", None, "de", "", True),
        ("de", "en", "en", "-en", False),
        ("de", "es", "es", "-es", False),
        ("es-MX", None, "es-MX", "", True),
        ("es-MX", "es", "es-MX", "", True),
        ("es-MX", "en", "en", "-en", False),
    ],
)
def test_reworded_blocks_apply_to_the_language_that_they_are_written_in(
    tmp_path, written_in, asked, tag, mark, is_reworded
):
    write_words(tmp_path, f"{{% block language %}}{written_in}{{% endblock %}}")
    (tmp_path / "common/pad.md.j2").write_text("{% block badge %}Reworded{% endblock %}")
    (pad,) = api.print_scorepad("other", out=tmp_path, style=Style(templates=tmp_path, language=asked))
    assert (pad.path.name, language_of(pad.path)) == (f"other{mark}-pad.pdf", tag)
    assert ("Reworded" in text_of(pad.path), "Jugador" in text_of(pad.path)) == (is_reworded, "es" in tag)


@pytest.mark.parametrize(("title", "tag"), [("", "en"), ("{% block title %}Prueba{% endblock %}", "es")])
def test_a_club_that_has_translated_more_than_we_have_keeps_it_all(tmp_path, title, tag):
    write_words(tmp_path, "{% block language %}es{% endblock %}")
    (tmp_path / "common/printer.md.j2").write_text(title)
    (page,) = api.print_rules(form="test-page", out=tmp_path, style=Style(templates=tmp_path))
    assert language_of(page.path) == tag and ("Prueba" in text_of(page.path)) == bool(title)


def test_the_copied_spanish_can_be_reworded_apart_from_the_english(cardprint):
    cardprint("init --templates")
    own = Path("club-templates/es/common/pad.md.j2")
    own.write_text(own.read_text("utf-8").replace("Hoja de puntos", "Marcador"), "utf-8")
    cardprint("scorepad other")
    cardprint("scorepad other --language es")
    assert "Score pad" in text_of(Path("output/other-pad.pdf"))
    assert "Marcador" in text_of(Path("output/other-es-pad.pdf"))
