"""A document: sections of blocks, with no thought yet of where they fall on a page.

A page is narrow if its type is so large that few words go to a line. Only a renderer knows whether it is.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Protocol

from cardprint.core.cards import Card, Suit
from cardprint.page.art.emblems import Emblem
from cardprint.page.diagram import Diagram
from cardprint.page.text import RANKS, Align, Phrase, Text


class Link(NamedTuple):
    """A QR code that leads to the part with this `anchor`, at its document's `address`."""

    anchor: str
    caption: Text


@dataclass(frozen=True)
class Masthead:
    """The top of a sheet. `dots` of five are filled in beside the `badge`, to show a level."""

    title: Text
    subtitle: Text = ()
    badge: Text = ()
    dots: int = 0
    link: Link | None = None


@dataclass(frozen=True)
class Heading:
    """A masthead's title is level 1, so these begin at 2."""

    text: Text
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: Text
    align: Align = Align.LEFT
    scale: float = 1
    upside_down: bool = False  # for an answer that shares a page with its question


@dataclass(frozen=True)
class Listing:
    """Bulleted items, or numbered ones if `first` gives the first number."""

    items: tuple[Text, ...]
    first: int | None = None


@dataclass(frozen=True)
class Step:
    number: int
    text: Text
    noted: bool = False


@dataclass(frozen=True)
class Checklist:
    """Steps with tick boxes. Each group is a column of `column_ems` or more, abreast if they fit."""

    groups: tuple[tuple[Step, ...], ...]
    column_ems: float


@dataclass(frozen=True)
class Table:
    """Ruled rows of cells. The columns share the width in proportion to `weights`.

    The first `header` rows are bold, and repeat on every page. The first `left` columns are flush left.
    """

    rows: tuple[tuple[Text, ...], ...]
    weights: tuple[float, ...]
    scale: float = 1
    header: int = 0
    left: int = 0


class Cell(NamedTuple):
    """A `sign` stands at its right end. A `framed` cell stands out, as a running total should.

    In a `tall` column a band's rows share one cell, which has the words of the first."""

    text: Text
    span: int = 1
    align: Align = Align.CENTRE
    sign: Text = ()
    framed: bool = False
    tall: bool = False


GridRow = tuple[Cell, ...]


@dataclass(frozen=True)
class Grid:
    """Boxes tall enough to write in, unless they are only `to_read`. The rows of a band stay together, and
    the `heavy` columns have a thick left edge. The last `spare` bands only fill up the page."""

    header: tuple[GridRow, ...]
    bands: tuple[tuple[GridRow, ...], ...]
    weights: tuple[float, ...]
    heavy: tuple[int, ...] = ()
    spare: int = 0
    to_read: bool = False


@dataclass(frozen=True)
class Figure:
    """A diagram whose cards are `card_width` points wide if there is room, or up to that if it should `fill`
    what is left of its page. The `description` stands in for it, for a reader who can't see it."""

    diagram: Diagram
    description: Text
    card_width: float
    caption: Text = ()
    fill: bool = False


@dataclass(frozen=True)
class Logo:
    """The club's own picture, as a PNG, with its width divided by its height."""

    png: bytes
    aspect: float


@dataclass(frozen=True)
class Crest:
    logo: Logo
    description: Text


@dataclass(frozen=True)
class WriteIn:
    """A line of things to fill in: `blanks` each get a rule to write on, `ticks` a box."""

    blanks: tuple[Text, ...]
    ticks: tuple[Text, ...] = ()


@dataclass(frozen=True)
class FoldLine:
    """It keeps what follows out of sight. `hides` says what that is, if its own `text` doesn't."""

    text: Text = ()
    hides: Text = ()


@dataclass(frozen=True)
class Spring:
    """Takes a share of whatever height its page has to spare, ruled for notes if `lined`."""

    lined: bool = False


@dataclass(frozen=True)
class Contents:
    """The bookmarks of the sections that follow, with their page numbers."""


class Frame(Enum):
    NONE = auto()
    BAR = auto()
    BOX = auto()
    CUT = auto()  # dashed, for scissors


@dataclass(frozen=True)
class Panel:
    """Blocks that stay together on one page. A framed one that `floats` is for reference: rather than have
    the last page to itself, it goes at the foot of an earlier one."""

    blocks: tuple[Block, ...]
    frame: Frame = Frame.NONE
    floats: bool = False


@dataclass(frozen=True)
class Columns:
    """Blocks side by side; one below the other if there is no room, or if it `stacks` on a narrow page."""

    columns: tuple[tuple[Block, ...], ...]
    weights: tuple[float, ...]
    stacks: bool = False


@dataclass(frozen=True)
class Tiles:
    """Cells of one width, spread evenly over as few rows as `most` abreast and the room allow."""

    cells: tuple[tuple[Block, ...], ...]
    most: int
    most_if_narrow: int | None = None


@dataclass(frozen=True)
class Scene:
    """A numbered step in a frame. Its figure is over its words, or in the share `beside` of its width."""

    number: int
    title: Text
    figure: Figure | None
    blocks: tuple[Block, ...]
    weight: float = 1
    beside: float = 0


@dataclass(frozen=True)
class Strip:
    """Scenes abreast, which share the width by their weights, and grow to fill their page."""

    scenes: tuple[Scene, ...]


@dataclass(frozen=True)
class Either:
    """The same matter arranged twice, of which a renderer shows one."""

    roomy: tuple[Block, ...]
    narrow: tuple[Block, ...]


@dataclass(frozen=True)
class Part:
    """For a screen: titled blocks, which if `closed` stay out of sight until they are asked for."""

    title: Text
    blocks: tuple[Block, ...]
    subtitle: Text = ()
    closed: bool = True
    anchor: str = ""


@dataclass(frozen=True)
class Beat:
    """The `table` after what was `done`, which is a step if it has a `number`. A `plan` begins here.

    Any card that `done` names and the table no longer shows is drawn in a row below it."""

    table: Figure
    done: Text = ()
    number: int = 0
    plan: Text = ()
    notes: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Playback:
    """For a screen: a game to step through. Its first beat is the start."""

    beats: tuple[Beat, ...]


Words = Masthead | Heading | Paragraph | Listing | Checklist | Table | Grid
Arrangement = Panel | Columns | Tiles | Strip | Either
ForPaper = WriteIn | FoldLine | Spring | Contents
Block = Words | Figure | Crest | Emblem | Arrangement | ForPaper | Part | Playback


@dataclass(frozen=True)
class Section:
    """Blocks that begin on a new page. The type is `size` points, or less if that saves a page.

    A section with no footer is a cover or the like, and gets no page number either. Every page but the
    first is headed by the `title`, and every page ends with the `key`, which explains its signs. Only a
    sheet that the key would push onto a second page goes without it.
    """

    blocks: tuple[Block, ...] = field(hash=False)  # which are slow to hash
    footer: Text | None
    title: str
    landscape: bool = False
    size: float = 13
    border: bool = False
    new_sheet: bool = False  # starts on the front of a sheet when printed on both sides
    new_spread: bool = False  # starts on a left-hand page
    listed: bool = True  # in the contents and the bookmarks
    carries_on: bool = False  # from the section before, so its first page has the title too
    key: Text = ()
    snug: bool = False  # set as tightly as may be, which leaves the most to pictures that fill
    emblem: Emblem | None = None  # its game's, which heads every page
    logo: Logo | None = None  # in its masthead

    @property
    def bookmark(self) -> str:
        return self.title if self.listed else ""


class Binding(Enum):
    LOOSE = auto()
    BOOK = auto()  # a booklet's pages, in reading order
    FOLDED = auto()  # the same pages, two to a side, in the order for folding and stapling
    CARDS = auto()  # each section is one side of a card to cut out: a front, and then its back
    TEST_PAGE = auto()  # the sections stand above the scales for lining up backs, below them, and overleaf


@dataclass(frozen=True)
class Document:
    """`folio` words the page number, with `{page}` and `{pages}` standing for the figures. `filler` is the
    page that stands wherever one would otherwise be blank."""

    title: str
    author: str
    language: str
    folio: str
    sections: tuple[Section, ...]
    filler: Section
    binding: Binding = Binding.LOOSE
    ranks: tuple[str, ...] = RANKS  # the letters on cards and in text, from Ace to King
    address: str = ""  # of its edition for a screen


@dataclass(frozen=True)
class Edition:
    """`cover` stands under the title. `names` say each card and suit aloud, and `words` are those of the
    page's own buttons and headings, by the names of their blocks in the template `screen`."""

    document: Document
    cover: tuple[Block, ...]
    names: Mapping[Card | Suit, str]
    words: Mapping[str, str]


class Voice(Protocol):
    """`name` is `file.block`: a block in one of the game's templates, or else in a common one."""

    @property
    def on_screen(self) -> bool:
        """Whether it speaks for the HTML edition, and not for paper."""

    def __call__(self, name: str | Phrase, /, **facts: object) -> Text:
        """A line or a sentence."""

    def blocks(self, name: str | Phrase, /, **facts: object) -> tuple[Block, ...]:
        """Headings, paragraphs and lists."""


def figure(
    say: Voice, diagram: Diagram, card_width: float, caption: Text = (), *, fill: bool = False
) -> Figure:
    return Figure(diagram, say(diagram.words), card_width, caption, fill)
