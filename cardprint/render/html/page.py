"""Writing an edition as one file."""

from collections.abc import Iterator, Sequence
from importlib.resources import files

from cardprint.core.cards import Suit
from cardprint.page.art.inks import Role, colour
from cardprint.page.document import Edition, Section
from cardprint.page.style import Ink, Style
from cardprint.page.text import plain
from cardprint.render.html.blocks import Writer
from cardprint.render.html.fonts import font_faces
from cardprint.render.html.markup import empty, tag, words
from cardprint.render.html.playback import controls

# Fewer sections than this need no list of contents.
FEWEST_LISTED = 3


def render(edition: Edition, style: Style) -> bytes:
    document, ink = edition.document, Ink(style.ink)
    writer = Writer(edition, ink)
    names = tag("div", writer.heading(words(document.title), 0), tag("p", words(document.author)))
    header = tag("header", names, writer.blocks(edition.cover))
    contents = _contents(document.sections, writer)
    sheets = [_sheet(section, number, writer) for number, section in enumerate(document.sections, 1)]
    keys = (
        tag("p", writer.prose(key)) for key in dict.fromkeys(each.key for each in document.sections) if key
    )
    footer = tag("footer", *keys, tag("a", words(edition.words["top"]), href="#top"))
    stepping = (controls(dict(edition.words)), tag("script", _file("step.js"))) if writer.has_playback else ()
    body = "\n".join((writer.symbols.sheet(), header, contents, tag("main", *sheets), footer, *stepping))
    css = (
        font_faces(body, hollow_reds=ink is Ink.MONO),
        _inks(ink),
        *writer.prose.rules(),
        _file("page.css"),
    )
    head = tag(
        "head",
        empty("meta", charset="utf-8"),
        empty("meta", name="viewport", content="width=device-width, initial-scale=1"),
        # Or a phone would offer to dial a dealing slip.
        empty("meta", name="format-detection", content="telephone=no"),
        tag("title", words(" · ".join(filter(None, (document.title, document.author))))),
        empty("link", rel="icon", href="data:,"),
        tag("style", *css),
    )
    kinds = " ".join((ink.value, *["large-print"] * style.large_print))
    page = tag("html", head, tag("body", body, id="top"), lang=document.language, class_=kinds)
    return f"<!DOCTYPE html>\n{page}\n".encode()


def _sheet(section: Section, number: int, writer: Writer) -> str:
    writer.outline = [0]
    inside = writer.blocks(section.blocks)
    foot = tag("p", writer.prose(section.footer), class_="foot") if section.footer else ""
    return (
        tag("article", inside, foot, id=f"part-{number}", class_="framed" if section.border else None) + "\n"
    )


def _contents(sections: Sequence[Section], writer: Writer) -> str:
    links = [
        tag("li", tag("a", writer.prose(plain(section.bookmark)), href=f"#part-{number}"))
        for number, section in enumerate(sections, 1)
        if section.bookmark
    ]
    return tag("nav", tag("ul", *links), aria_label=writer.own_words["contents"]) * (
        len(links) >= FEWEST_LISTED
    )


def _inks(ink: Ink) -> str:
    def variables() -> Iterator[str]:
        yield from (f"--{suit.letter}:{colour(suit, ink)}" for suit in Suit)
        yield from (
            f"--{role.name.lower()}:{colour(role, ink)}" for role in (Role.BACK, Role.TRIM, Role.PANEL)
        )

    return f":root{{{';'.join(variables())}}}\n"


def _file(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
