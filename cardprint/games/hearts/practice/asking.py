"""What the questions about leading and about following share."""

from collections.abc import Iterable
from functools import partial

from cardprint.core.cards import Card
from cardprint.games.hearts.diagram import choice_picture
from cardprint.games.hearts.sight import Sight
from cardprint.kinds.table.pictures import Row
from cardprint.kinds.table.practice import Choice, Problem
from cardprint.page.text import Phrase, phrase


def prompt(block: str, **facts: object) -> Phrase:
    return phrase(f"questions.{block}_prompt", **facts)


def choice(card: Card, block: str, **facts: object) -> Choice:
    reason = phrase(f"questions.{block}", card=card, suit=card.suit, **facts)
    return Choice(phrase("questions.card", card=card), reason)


def problem(
    sight: Sight, asked: Phrase, right: Choice, wrong: Iterable[Choice], known: Row | None = None
) -> Problem:
    return Problem(partial(choice_picture, sight, None, known=known), asked, right, list(wrong))
