"""What all handouts have in common: a voice, a masthead, a footer and a cover of metadata."""

import datetime
import logging
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from cardprint.core.cards import PACK, Card, Suit, read_cards
from cardprint.core.options import HouseRules, RuleValue, departures, spell
from cardprint.core.records import Record
from cardprint.games import AnyGame, game_for, game_named, is_puzzle
from cardprint.handouts.templates import Templates, UntranslatedError
from cardprint.handouts.wording import Wording
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.table.pictures import fan
from cardprint.page import document as doc
from cardprint.page.art.emblems import Emblem
from cardprint.page.document import Binding, Block, Document, Masthead, Paragraph, Section, Spring, figure
from cardprint.page.style import Ink, Language, Style
from cardprint.page.text import Align, Phrase, Text, bare, phrase, plain

COVER_CARDS, COVER_CARD_WIDTH = read_cards("TC JD QS KH AS"), 110
# The blocks of the template `screen` that an HTML page itself uses, and the gaps that it fills in.
OWN_WORDS = (
    *("contents", "top", "answer", "layout", "row", "column", "labelled_column", "space", "marked"),
    *("player", "back", "next", "slider", "start", "step", "plan", "next_plan", "note"),
    *("table_now", "keys", "all_steps", "gone"),
)
GAPS = ("number", "label", "card", "step", "steps")
Made = TypeVar("Made")


@dataclass(frozen=True)
class Stationery:
    """The club that a handout is for, and how it likes its pages.

    `shares_sides` is for deal sheets that may be printed two to a side. A term's sheets are all printed on
    `both_sides`, so none can be cut up, and its week may have `lessons`, each a game and a technique.
    They bear the date of their `meeting`, and `places` tell apart a game's deals within it.
    The club has `notes` by game, and a `note` for one job takes the place of them all.
    Only some files are translated. They come from the `translation`, and the rest from the `templates`."""

    club: str
    style: Style
    templates: Templates
    logo: doc.Logo | None
    on_screen: bool = False
    shares_sides: bool = False
    both_sides: bool = False
    lessons: tuple[tuple[str, str], ...] = ()
    meeting: datetime.date | None = None
    places: Mapping[Record, int] = field(default_factory=dict, hash=False)
    notes: Mapping[str, str] = field(default_factory=dict, hash=False)
    note: str | None = None
    translation: Templates | None = None
    usual_language: str = Language.ENGLISH  # that the club's reworded blocks are written in

    @property
    def language(self) -> str:
        return bare(self.common_voice()("words.language"))

    def in_its_language(self) -> "Stationery":
        """The club's reworded blocks apply only to the language that they are written in."""
        usual = _without_region(self.language)
        wanted = self.style.language or usual
        asked = self.templates.speaking(spanish=wanted == Language.SPANISH, reworded=wanted == usual)
        if asked.words_every_page:
            return replace(self, templates=asked, usual_language=usual)
        english = self.templates.speaking(spanish=False, reworded=usual == Language.ENGLISH)
        return replace(self, templates=english, translation=asked, usual_language=usual)

    def translated(self, make: Callable[["Stationery"], Made]) -> Made:
        """What is made is wholly in Spanish, if that is wanted and has every block, or else not at all."""
        if self.translation:
            with suppress(UntranslatedError):
                return make(replace(self, templates=self.translation, translation=None))
        return make(self)

    def warn_of_english(self) -> None:
        if self.translation:
            logging.getLogger("cardprint").warning(
                "Only rules, pads, deal sheets and set-up sheets are translated into Spanish. "
                "A file with anything else in it, such as hints or puzzles, is in English."
            )

    def mark(self, language: str) -> str:
        """What a file in that language adds to its name, so that a club can print it in two."""
        short = _without_region(language)
        return "" if short == self.usual_language else f"-{short}"

    @property
    def has_room_overleaf(self) -> bool:
        """For what is needed to set a deal up. On a screen the back stays closed until later in the game."""
        return not (self.style.large_print or self.shares_sides or self.on_screen)

    def for_screen(self) -> "Stationery":
        """A screen has no pages to run out of, so large print changes only the size of its type."""
        return replace(self, style=replace(self.style, large_print=False), on_screen=True)

    def common_voice(self) -> Wording:
        return Wording(self.templates, (), {}).knowing(
            club=self.club,
            code=None,
            house_rules=[],
            note=self.note or "",
            mono=self.style.ink == Ink.MONO,
            four_colour=self.style.ink == Ink.FOUR_COLOUR,
            screen=self.on_screen,
            both_sides=self.both_sides,
        )

    def voice(self, game: AnyGame, rules: HouseRules) -> Wording:
        changed = [house_rule(*rule) for rule in departures(game.options, rules).items()]
        folders, emblem = (game.name, *game.shares_words_with), game_named(game.name).emblem
        say = replace(self.common_voice(), folders=folders, emblem=emblem).knowing(rules=rules)
        note = self.notes.get(game.name, "") if self.note is None else self.note
        return say.knowing(game=phrase("words.game"), house_rules=changed, note=note)

    def deal_voice(self, game: AnyGame, record: Record) -> Wording:
        say = self.voice(game, record.rules).knowing(
            code=record.code or record.from_code,
            date=self._date_of(record),
            level=record.level and phrase("words.level", level=record.level),
            win_rate=record.win_rate,
            verdict=record.verdict,
            players=len(record.hands or ()) or 1,
            moves=len(record.moves or ()),
        )
        if isinstance(own := game_for(record), Patience):
            return say.knowing(peeks=own.hidden_cards and record.model is None, **own.sheet_facts(record))
        return say

    def _date_of(self, record: Record) -> Phrase | datetime.date | None:
        if self.meeting and (number := self.places.get(record)):
            return phrase("page.one_of_several", date=self.meeting, number=number, puzzle=is_puzzle(record))
        return self.meeting or record.date

    def shared_voice(self, records: Sequence[Record]) -> Wording:
        """For a page about all these deals. It has the first one's date, and no deal's code or level."""
        first = records[0]
        say = self.deal_voice(game_named(first.game), first).knowing(count=len(records))
        if len(records) > 1:
            say = say.knowing(code=None, level=None, date=self.meeting or first.date)
        if any(record.rules != first.rules for record in records):
            say = say.knowing(house_rules=[])
        is_mixed = any(record.game != first.game for record in records)
        return replace(say, emblem=None).knowing(game=phrase("words.several_games")) if is_mixed else say

    def document(
        self, title: Text, sections: Iterable[Section], binding: Binding = Binding.LOOSE
    ) -> Document:
        return replace(self._empty, title=bare(title), sections=tuple(sections), binding=binding)

    @cached_property
    def _empty(self) -> Document:
        say = self.common_voice()
        folio = bare(say("page.number", page="{page}", pages="{pages}"))
        ranks = tuple(bare(say("words.rank", rank=rank)) for rank in range(1, 14))
        return Document("", self.club, self.language, folio, (), self.blank_page(), ranks=ranks)

    def edition(self, documents: Iterable[Document]) -> doc.Edition:
        """For a screen: the documents end to end, under the title of the first."""
        say, (first, *others) = self.common_voice(), documents
        whole = replace(first, sections=tuple(each for one in (first, *others) for each in one.sections))
        names: dict[Card | Suit, str] = {
            suit: bare(say("words.suit", suit=suit.name.lower())) for suit in Suit
        }
        names |= {card: bare(say("screen.card", rank=card.rank, suit=card.suit)) for card in PACK}
        gaps = {gap: f"{{{gap}}}" for gap in GAPS}
        words = {name: bare(say(f"screen.{name}", **gaps)) for name in OWN_WORDS}
        # An ornament, which a screen reader should not have to sit through.
        ornament = doc.Figure(fan(COVER_CARDS), (), COVER_CARD_WIDTH)
        return doc.Edition(whole, self.crest() or (ornament,), names, words)

    def blank_page(self) -> Section:
        return self._unlisted("page.notes", Spring(lined=True))

    def crest(self) -> tuple[Block, ...]:
        return (doc.Crest(self.logo, self.common_voice()("figure.logo")),) if self.logo else ()

    def cover(self, title: Text, subtitle: Text, emblem: Emblem | None) -> Section:
        """A booklet's front, with a fan of court cards."""
        blocks = (
            Spring(),
            *([emblem] if emblem else []),
            Paragraph(title, Align.CENTRE, scale=2.8),
            Paragraph(subtitle, Align.CENTRE, scale=1.3),
            Spring(),
            figure(self.common_voice(), fan(COVER_CARDS), COVER_CARD_WIDTH),
            Spring(),
            *self.crest(),
            Paragraph(plain(self.club, bold=True), Align.CENTRE, scale=1.3),
            Spring(),
        )
        return Section(blocks, None, bare(title), listed=False)

    def booklet(
        self,
        title: Text,
        subtitle: Text,
        sections: Iterable[Section],
        emblem: Emblem | None = None,
        *,
        contents: bool = True,
    ) -> dict[str, Document]:
        """The same booklet twice: to fold, and to read on a screen."""
        listing = [self._unlisted("page.contents", doc.Contents())] if contents else []
        pages = (self.cover(title, subtitle, emblem), *listing, *sections)
        return {
            "booklet": self.document(title, pages, Binding.FOLDED),
            "booklet-reading-order": self.document(title, pages, Binding.BOOK),
        }

    def _unlisted(self, title: str, block: Block) -> Section:
        say = self.common_voice()
        return Section((Masthead(say(title)), block), say("page.footer"), bare(say(title)), listed=False)


def _without_region(language: str) -> str:
    return re.split("[^a-z]", language.lower())[0]


def house_rule(option: str, value: RuleValue) -> Phrase:
    words = phrase(f"words.rule_{option.replace('-', '_')}", value=value)
    return phrase("words.house_rule", option=option, value=spell(value), words=words)


def suit_key(say: Wording) -> Text:
    """Only mono pages need one."""
    return say("rules.suit_key") if say.shared["mono"] else ()


def teaching_section(say: Wording, title: Text, *blocks: Block) -> Section:
    """A sheet about how to play, with its footer and the key to its suits."""
    return Section(blocks, say("page.footer"), bare(title), key=suit_key(say), emblem=say.emblem)


def titled(say: Wording, title: str | Phrase, *blocks: Block, listed: bool = True) -> Section:
    """A teaching section whose masthead has only its title."""
    return replace(teaching_section(say, say(title), Masthead(say(title)), *blocks), listed=listed)


def deal_section(record: Record, say: Wording, title: str | Phrase, *blocks: Block) -> Section:
    """A sheet about one deal, under a masthead that gives its date and level."""
    dots = record.level.step if record.level else 0
    head = Masthead(say(title), say("page.subtitle"), say("page.badge"), dots)
    bookmark = say("page.bookmark", title=phrase(title) if isinstance(title, str) else title)
    return teaching_section(say, bookmark, head, *blocks)
