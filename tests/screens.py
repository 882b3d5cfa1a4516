"""HTML editions for the tests to share, and a way to read one without a browser."""

import re
from functools import cache
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

from cardprint import api
from cardprint.core.cards import PACK
from cardprint.deals.checking import stored_record
from cardprint.games import up_to_date
from cardprint.handouts.deals import deals_on_screen
from cardprint.handouts.printing import html_file, ready_stationery
from tests.documents import untypeset
from tests.release import stored

# Names that would be markup to a careless page, and one too long for a phone.
AWKWARD = ("<b>Ann</b>", 'Bo & "Co"', "</script><i>", "Wolfeschlegelsteinhausenbergerdorff")
WORDS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
BY_NAME = {f"{WORDS.get(card.rank, card.rank)} of {card.suit.name.lower()}": card for card in PACK}
NAME = r"(?:ace|jack|queen|king|\d+) of (?:clubs|diamonds|hearts|spades)"
STORED = {
    "montana": "A683-2YFD-EA48",
    "pyramid": "M3KF-XXFD-EA4P",
    "solitaire": "R3TJ-TARJ-A5E3",
    "hearts": "H283-T222-222K",
    "crazy-eights": "C2H6-MCMP-7PRD-33",
    "crazy-eights-scored": "D247-MCMP-7PRT-3RE4",
    "peanuts": "W2H6-MCMP-7PRY-24",
    "hearts puzzle": "P7XA-PYKE-49E7",
}


@cache
def _stored():
    """Unchecked, which saves their searches. `tests.release` verifies them."""
    return [stored_record(fields) for fields in stored("records.jsonl")]


def deal(kind):
    """A deal of each game, which needs no search."""
    return up_to_date(next(record for record in _stored() if record.code == STORED[kind]))


def page_of(records, **style):
    """Without the PDFs, which take far longer."""
    stationery = ready_stationery(None, "Oak Lane", api.Style(html=True, **style))
    return html_file(lambda screen: [deals_on_screen(records, screen)], stationery).data.decode()


@cache
def deal_page(kind):
    return page_of([deal(kind)])


def html_among(files):
    (page,) = (file for file in files if file.path.suffix == ".html")
    return page.data.decode()


@cache
def rules_page():
    with untypeset():
        return html_among(api.print_rules(["pyramid"], out=None, style=api.Style(html=True)))


@cache
def course_page():
    lessons = api.course("crazy-eights", seed="a", jobs=1)[:1]
    with untypeset():
        return html_among(api.print_course(lessons, out=None, style=api.Style(html=True)))


def standings_page(folder):
    names = ",".join('"' + name.replace('"', '""') + '"' for name in AWKWARD)
    (folder / "game.csv").write_text("\n".join((names, *["20,3,2,1"] * 5)))
    table = api.standings("hearts", [folder / "game.csv"])
    return html_among(api.print_standings(table, out=None, club="</title><u>Oak", style=api.Style(html=True)))


def parsed(page):
    class Parser(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tree.start(tag, dict(attributes))
            if tag == "br":
                tree.data(" ")
                tree.end(tag)

        def handle_endtag(self, tag):
            assert tree.end(tag).tag == tag

        def handle_data(self, data):
            tree.data(data)

    tree = TreeBuilder()
    Parser().feed(page)
    return tree.close()


def said(element, *, opened=True):
    """What a screen reader finds: with everything `opened`, or as the page is at first."""
    if element.tag in ("svg", "style", "script", "template"):
        return ""
    children = element[:1] if element.tag == "details" and not opened else element
    inside = "".join(said(child, opened=opened) + (child.tail or "") for child in children)
    return (element.text or "") + inside + ("" if element.tag in ("b", "em", "span", "i") else " ")


def cards_named(text):
    return [BY_NAME[name] for name in re.findall(NAME, text)]
