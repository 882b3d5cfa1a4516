"""A line of play in words. Each thing said is a fact of the rules or of the search."""

from collections.abc import Iterator

from cardprint.core.cards import Card
from cardprint.games.hearts.puzzles.analysis import Analysis, Play
from cardprint.games.hearts.puzzles.positions import SEATS
from cardprint.games.hearts.rules import Trick
from cardprint.games.hearts.scoring import points
from cardprint.page.text import Phrase, Text, phrase, plain
from cardprint.page.voice import Voice


def who(places_left: int) -> Phrase:
    """The player so many places to the solver's left."""
    return phrase("puzzle.player", place=places_left % SEATS)


def trick_rows(puzzle: Analysis, line: Play, say: Voice) -> Iterator[tuple[Text, ...]]:
    """A heading, and then a row for each trick with a column for each player."""
    trick_head, led, taken, worth = (
        say(f"puzzle_solution.{column}_column") for column in ("trick", "leader", "taker", "points")
    )
    yield trick_head, led, *(say(who(place)) for place in range(SEATS)), taken, worth
    for number, trick in enumerate(line.end.played, 1):
        taker = trick.taker(SEATS)
        seats = ((puzzle.solver + place) % SEATS for place in range(SEATS))
        yield (
            plain(number),
            say(who(trick.leader - puzzle.solver)),
            *(plain(card_of(trick, seat)) for seat in seats),
            say(who(taker - puzzle.solver)),
            plain(points(trick.cards)),
        )


def telling(puzzle: Analysis, line: Play) -> Iterator[Phrase]:
    """A sentence or two for each trick."""
    careful = {turn // SEATS for turn in puzzle.only_moves(line)}
    for index, trick in enumerate(line.end.played):
        card, taker = card_of(trick, puzzle.solver), trick.taker(SEATS)
        hand = line.positions[SEATS * (index + 1)].hands[puzzle.solver]
        yield phrase(
            "puzzle_solution.trick",
            leader=None if trick.leader == puzzle.solver else who(trick.leader - puzzle.solver),
            lead=trick.cards[0],
            card=card,
            discard=card.suit != trick.cards[0].suit,
            emptied=card.suit if hand and all(held.suit != card.suit for held in hand) else None,
            only=index in careful,
            taker=None if taker == puzzle.solver else who(taker - puzzle.solver),
            points=points(trick.cards),
        )


def card_of(trick: Trick, seat: int) -> Card:
    return trick.cards[(seat - trick.leader) % SEATS]
