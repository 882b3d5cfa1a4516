"""Markdown to text and blocks. HTML, images and links are off: they print as typed."""

import re
from collections.abc import Iterator
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from cardprint.core.cards import SUIT_SIGNS
from cardprint.page.document import Block, Frame, Heading, Listing, Panel, Paragraph
from cardprint.page.text import AS_TYPED, Span, Text, spans

PARSER = MarkdownIt("zero").enable(
    ["blockquote", "emphasis", "entity", "escape", "heading", "list", "newline"]
)
INLINE_MARKUP = re.compile(r"[\\*_&\n]")
MARKUP = re.compile(r"[\\*_&#>]|^[-+](?=\s|$)|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=^\d{3})[.)]|(?<=^\d{4})[.)]")


@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    """Markdown that prints as `text`."""
    return re.sub(f"(?<=[{SUIT_SIGNS}])", AS_TYPED, MARKUP.sub(r"\\\g<0>", text))


@lru_cache(maxsize=4096)
def to_text(source: str) -> Text:
    if not INLINE_MARKUP.search(source):
        return tuple(spans(source))
    return _text(PARSER.parseInline(source)[0])


@lru_cache(maxsize=256)
def to_blocks(source: str) -> tuple[Block, ...]:
    return tuple(_blocks(SyntaxTreeNode(PARSER.parse(source))))


def _blocks(parent: SyntaxTreeNode) -> Iterator[Block]:
    for node in parent.children:
        match node.type:
            case "heading":
                yield Heading(_words(node), level=max(2, int(node.tag[1])))
            case "bullet_list":
                yield Listing(tuple(map(_words, node.children)))
            case "ordered_list":
                yield Listing(tuple(map(_words, node.children)), first=int(node.attrs.get("start", 1)))
            case "blockquote":
                if inside := tuple(_blocks(node)):
                    yield Panel(inside, Frame.BAR)
            case _:
                yield Paragraph(_words(node))


def _words(node: SyntaxTreeNode) -> Text:
    """All the text within a node, with a line break between its paragraphs."""
    texts = [_text(inner.token) for inner in node.walk() if inner.type == "inline" and inner.token]
    return tuple(span for text in texts for span in (Span("\n"), *text))[1:]


def _text(inline: Token) -> Text:
    text: list[Span] = []
    bold = italic = 0
    for token in inline.children or ():
        if token.tag == "strong":
            bold += token.nesting
        elif token.tag == "em":
            italic += token.nesting
        elif words := {"softbreak": " ", "hardbreak": "\n"}.get(token.type, token.content):
            text += spans(words, bold > 0, italic > 0)
    return tuple(text)
