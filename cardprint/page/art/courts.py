"""The Jack, Queen and King, in hundredths of a card's width from its centre.

Each is drawn from the waist up and repeated upside down. They differ in outline (a feathered cap, long
hair, a beard), so colour only decorates.
"""

from functools import cache

from cardprint.core.cards import JACK, KING, QUEEN, Card
from cardprint.page.art.outlines import Art, Group, Inked, Outline, Role, Tint, circle, path, symmetric
from cardprint.page.style import Ink

WEIGHT = 0.95
INK, WHITE, TRIM = Role.LINE, Role.PAPER, Role.TRIM


def _shape(outline: Outline, fill: Tint) -> Inked:
    return Inked(outline, fill, INK, WEIGHT)


def _line(outline: Outline, on: Tint = WHITE) -> Inked:
    return Inked(outline, None, INK if on is WHITE else WHITE, WEIGHT)


def _paired(outline: Outline) -> Outline:
    """A shape and its reflection in the y axis."""
    return outline + tuple(tuple((-x, y) for x, y in contour) for contour in outline)


def _beads(radius: float, *centres: tuple[float, float]) -> Outline:
    return tuple(contour for x, y in centres for contour in circle(x, y, radius))


def _face() -> Art:
    return (
        _shape(symmetric("M 0 46 L 10.5 46 10.5 34 C 10.5 26 5.5 21 0 21"), WHITE),
        Inked(_paired(circle(4.7, 36.3, 1.25)), INK),
        _line(_paired(path("M 2.8 39.3 C 4 40.2 6 40.2 7.3 39.1"))),
        _line(path("M 0 35.5 L -1.4 31.2 0.8 31")),
    )


def _king(robe: Tint, jewel: Tint) -> Art:
    sword = (
        _shape(symmetric("M 0 60 L 2.6 55 2.6 24 0 24"), WHITE),
        _line(path("M 0 53 L 0 26")),
        _shape(symmetric("M 0 22 L 1.4 22 1.4 8 0 8"), TRIM),
        _shape(symmetric("M 0 24.5 L 6.5 25 6.5 21.5 0 21"), TRIM),
    )
    crown = symmetric("M 0 58 L 4.2 51 8 56 10 50.5 16 55.5 12 44 0 44")
    return (
        Group(sword, 31),
        _shape(symmetric("M 0 25 L 12 24 C 27 21 36 14 37 0 L 0 0"), robe),
        _line(_paired(path("M 25 13 C 28 10 29.5 6 30 2")), on=robe),
        _shape(symmetric("M 0 25 L 12 24.5 21 21.5 C 21 13 18 6 14 0 L 0 0"), WHITE),
        Inked(_paired(_beads(1, (16.5, 18), (14.2, 12), (11.5, 5.5))), INK),
        _shape(symmetric("M 0 24 L 11 24 6 0 0 0"), TRIM),
        _shape(symmetric("M 0 45 L 12 45 C 15 40 14 35 16 31 C 18 26 14 23 10 25 L 0 25"), INK),
        *_face(),
        _shape(symmetric("M 0 28 C 5 28 8 29 10.5 33 C 12.5 22 7 14 0 10"), WHITE),
        _line(_paired(path("M 5.5 23.5 C 5.5 21 4.8 19 3.6 17")) + path("M 0 22 L 0 15")),
        Inked(symmetric("M 0 29.6 C 3 31 5 27.5 9 28.5 C 7 24.5 2 25 0 27.6"), INK),
        _shape(crown, TRIM),
        _shape(symmetric("M 0 46.5 L 12.8 46.5 12 42.8 0 42.8"), robe),
        _shape(circle(0, 59.5, 1.8) + _paired(circle(16.3, 56.5, 1.5) + circle(8.2, 57, 1.3)), TRIM),
    )


def _queen(robe: Tint, jewel: Tint) -> Art:
    flower = (
        _line(path("M 0 40 C 0 30 -1 20 -3 10")),
        _shape(path("M -0.8 25 C -0.5 30 3 33 7 33 C 7 28 4 25 -0.8 25 Z"), TRIM),
        _shape(_beads(3.1, (0, 48.2), (4, 45.3), (2.5, 40.6), (-2.5, 40.6), (-4, 45.3)), robe),
        _shape(circle(0, 44, 2.3), TRIM),
    )
    return (
        Group(flower, 30),
        _shape(symmetric("M 0 48 C 11 48 15 43 15 35 C 15 29 20 27 20 21 C 20 15 12 14 0 14"), INK),
        _shape(symmetric("M 0 19 L 11 19 C 25 18 36 12 37 0 L 0 0"), robe),
        _line(_paired(path("M 23 11 C 26 8.5 27.5 5.5 28 2")), on=robe),
        _shape(symmetric("M 0 19 L 11 19 18.5 17.7 C 18 8 10 2.5 0 2.5"), TRIM),
        _shape(symmetric("M 0 25 L 4 25 C 4 20.5 6 19.5 12 18.8 C 11 12 6 8.5 0 8.5"), WHITE),
        Inked(circle(0, 13, 1.4) + _paired(_beads(0.95, (3.2, 14.2), (5.6, 16.4))), jewel),
        *_face(),
        Inked(symmetric("M 0 47 L 11.5 47 11.5 35 C 10 41 4 41.5 0 44.5"), INK),
        Inked(symmetric("M 0 27.6 C 1 28.6 2 28 3.3 27.2 C 2 25.6 1 25.2 0 25.2"), jewel),
        _shape(
            symmetric("M 0 58 C 1 54 2 52 4 51.5 L 7 55.5 8.5 50 13.5 53 10.5 45 C 7 46 4 46.5 0 46.5"), TRIM
        ),
        _shape(circle(0, 59, 1.7) + _paired(_beads(1.4, (7.2, 56.6), (14, 54))), WHITE),
    )


def _jack(robe: Tint, jewel: Tint) -> Art:
    halberd = (
        _shape(path("M 0 47 C 3 47 5 48 7 50.5 C 9.5 46 9.5 41 7 36.5 C 5 39 3 40 0 40 L -5 43.5 Z"), WHITE),
        _shape(symmetric("M 0 52 L 1 52 1 8 0 8"), TRIM),
        _shape(symmetric("M 0 61 L 2.4 54 0 50.5"), WHITE),
    )
    return (
        Group(halberd, 30),
        _shape(symmetric("M 0 21 L 9 21 C 25 19 36 13 37 0 L 0 0"), robe),
        _line(_paired(path("M 21 14 C 23 10 24 6 24 2 M 27 10.5 C 29 8 30 5 30 2")), on=robe),
        _shape(symmetric("M 0 21 L 9 21 16 19.8 13 0 0 0"), TRIM),
        Inked(_beads(1.2, (0, 11.5), (0, 7)), INK),
        _shape(symmetric("M 0 45 L 12 45 C 14.5 40 15.5 33 15.5 28 C 13 26 8 26 0 26"), INK),
        _shape(symmetric("M 0 24 L 6 24 13 19 7 12 0 17"), WHITE),
        *_face(),
        _line(path("M -3.2 27.5 C -1.5 25.8 1.5 25.8 3.2 27.5")),
        _shape(path("M 4 50 C 5 59 13 63 23 61 C 21 54 14 49 4 50 Z"), WHITE),
        _line(path("M 7 52 C 10 56 14 58 18 59")),
        _shape(path("M -12 44 C -21 46 -19 55 -7 56 C 3 57 15 53 15 48 L 12 44 Z"), robe),
        _shape(symmetric("M 0 46.5 L 12.8 46.5 12.2 42.6 0 42.6"), TRIM),
        _shape(circle(7, 49.5, 2.2), TRIM),
    )


FIGURES = {JACK: _jack, QUEEN: _queen, KING: _king}


@cache
def court_figure(card: Card, ink: Ink) -> Art:
    # In mono the red suits wear white, to match their hollow signs.
    half = FIGURES[card.rank](WHITE if ink is Ink.MONO and card.suit.is_red else card.suit, card.suit)
    belt = _shape(symmetric("M 0 2.4 L 37 2.4 37 -2.4 0 -2.4"), WHITE)
    stud = Inked(symmetric("M 0 1.5 L 2 0 0 -1.5"), card.suit)
    studs = (Group((stud,), x) for x in range(-33, 34, 6))
    return *half, Group(half, size=-1), belt, *studs
