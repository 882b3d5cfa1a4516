"""Dealing slips, read back from the PDF and followed literally. A pile is a list from the table up."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from cardprint import api
from cardprint.core.cards import PACK, read_cards
from cardprint.games import game_named
from cardprint.handouts.dealing_slips import setup_sheets
from cardprint.handouts.deals import deal_sheet
from cardprint.handouts.printing import ready_stationery
from cardprint.page.text import plain
from cardprint.render.pdf.file import render
from tests.documents import section_texts
from tests.pdfs import BY_LABEL, CARD, cards_in, check_pages, page_texts, text_of

SORT = (
    "Make one pile, face up: A♣ on the table, the other clubs on it in order up to K♣, then ♦, then ♥, "
    "then ♠, each from Ace to King. Turn the pile over: A♣ is on top."
)
DEAL = "deal the top card face down onto the pile with that number"
GATHER = "Put pile 1 on pile 2, both on pile 3, and so on"
LARGE, A4 = {"large_print": True}, {"paper": "a4", "ink": "mono"}


def dealt(name, players=1, number=7, **chosen):
    game = game_named(name)
    return game.dealt(game.code(0, number, game.house_rules(chosen), players))


def printed(records, folder, **style):
    files = api.print_deals(records, out=folder, style=api.Style(**style), jobs=1)
    return {file.path.stem.rpartition("-")[2]: file.path for file in files if file.path.suffix == ".pdf"}


def sorted_pack(text):
    assert SORT in text and DEAL in text
    away = cards_in("".join(re.findall(r"Put away[^.]*", text)))
    face_up = [
        card for sign in "♣♦♥♠" for card in sorted(PACK) if card.suit.sign == sign and card not in away
    ]
    return face_up[::-1]


def passes(text):
    """For each pass: what is said of the piles' sizes, the digits, and the words that follow."""
    found = re.findall(r"should reach ([\d, and]+) cards\. ((?:\d{5} )+(?:\d{1,2} )?)", text)
    return [(list(map(int, re.findall(r"\d+", sizes))), digits.replace(" ", "")) for sizes, digits in found]


def deal_out(pack, digits):
    piles = [[] for _ in range(int(max(digits)))]
    for digit in digits:
        piles[int(digit) - 1].append(pack.pop())
    assert not pack
    return piles


def stacked_packs(text):
    assert GATHER in text
    listed = passes(text)
    for both in zip(listed[::2], listed[1::2], strict=True):
        pack = sorted_pack(text)
        for sizes, digits in both:
            piles = deal_out(pack, digits)
            assert list(map(len, piles)) == sizes and len(piles) == 8
            for pile in piles:
                pack = pile + pack
        yield pack


def lay_columns(pack, count):
    columns = [[] for _ in range(count)]
    for row in range(count):
        for column in columns[row:]:
            column.append(pack.pop())
    return columns


def checks(text):
    return [cards_in(check) for check in re.findall(r"Check\. (.*?)If not", text)]


def words(make, records):
    stationery = ready_stationery(None, "", None)
    return " ".join(section_texts(stationery.document((), make(records, stationery))))


def setup_text(records, folder, **style):
    stationery, path = ready_stationery(None, "", api.Style(**style)), folder / "setup.pdf"
    document = stationery.document(plain("Set-up"), setup_sheets(records, stationery))
    path.write_bytes(render(document, stationery.style).data)
    check_pages(path, large_print="large_print" in style)
    return text_of(path)


def start_of(record):
    return game_named(record.game).engine(record.rules).start(record)


@pytest.mark.parametrize(("rows", "style"), [(3, A4), (6, LARGE), (7, {})])
def test_a_slip_gives_the_pyramid(rows, style, tmp_path):
    record = dealt("pyramid", rows=rows)
    text = setup_text([record], tmp_path, **style)
    (pack,), start = stacked_packs(text), start_of(record)
    pyramid = [pack.pop() for row in range(rows) for _ in range(row + 1)]
    assert (tuple(pyramid), tuple(pack[::-1])) == (start.places, start.deck)
    assert checks(text) == [pyramid] and f"other {len(pack)} cards" in text


@pytest.mark.parametrize("style", [{}, LARGE])
def test_slips_share_a_sheet_and_each_gives_its_solitaire(style, tmp_path):
    records = [dealt("solitaire", number=number) for number in (1, 2)]
    text = setup_text(records, tmp_path, **style)
    assert text.count(SORT) == 1 and (style or "page 1 of 1" in text)
    assert text.index(records[0].code) < text.index(records[1].code)
    for record, pack, check in zip(records, stacked_packs(text), checks(text), strict=True):
        columns, start = lay_columns(pack, 7), start_of(record)
        assert columns == [[*column.hidden, *column.shown] for column in start.columns]
        assert tuple(pack[::-1]) == start.stock and check == [column[-1] for column in columns]


@pytest.mark.parametrize(("players", "style"), [(2, LARGE), (17, A4)])
def test_each_peanuts_deck_has_a_slip(players, style, tmp_path):
    record = dealt("peanuts", players)
    text = setup_text([record], tmp_path, **style)
    assert re.findall(r"Player\s(\d+)’s deck", text) == [str(seat + 1) for seat in range(players)]
    for player, pack, check in zip(start_of(record).players, stacked_packs(text), checks(text), strict=True):
        columns = lay_columns(pack, 5)
        peanuts = [pack.pop() for _ in range(11)]
        assert columns == [[*column.hidden, *column.shown] for column in player.columns]
        assert (tuple(peanuts), tuple(pack[::-1])) == (player.peanuts, player.hand)
        assert check == [*(column[-1] for column in columns), peanuts[-1]]


EIGHTS = [
    *(("crazy-eights", players, {}) for players in game_named("crazy-eights").players),
    ("crazy-eights", 4, {"partners": True}),
    *(("crazy-eights-scored", players, {}) for players in game_named("crazy-eights-scored").players),
]


@pytest.mark.parametrize(("name", "players", "chosen"), EIGHTS)
def test_a_slip_gives_the_hands_and_the_draw_pile(name, players, chosen, tmp_path):
    record = dealt(name, players, **chosen)
    # Only the words differ from one table to another, so one page of each game is typeset.
    text = setup_text([record], tmp_path) if players == 4 else words(setup_sheets, [record])
    (pack,), start = stacked_packs(text), start_of(record)
    seats, size = map(int, re.search(r"each of the (\d) players has (\d)", text).groups())
    hands = zip(*([pack.pop() for _ in range(seats)] for _ in range(size)), strict=True)
    assert (tuple(hands), pack.pop(), tuple(pack[::-1])) == (start.hands, start.top, start.stock)
    assert checks(text) == [[start.top]]


@pytest.mark.parametrize(("players", "passing", "style"), [(3, False, LARGE), (4, True, {}), (5, False, A4)])
def test_one_pass_makes_the_hands_for_hearts(players, passing, style, tmp_path):
    record = dealt("hearts", players, passing=passing)
    text = setup_text([record], tmp_path, **style)
    (((size,), digits),) = passes(text)
    piles = deal_out(sorted_pack(text), digits)
    assert list(map(set, piles)) == list(map(set, record.hands)) and set(map(len, piles)) == {size}
    leads = re.findall(rf"Player\s(\d) has the ({CARD})", text)
    assert [cards_in(card)[0] in piles[int(seat) - 1] for seat, card in leads] == [True] * (not passing)


@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("hearts", 4),
        ("crazy-eights", 2),
        ("crazy-eights-scored", 5),
        ("peanuts", 2),
        ("solitaire", 1),
    ],
)
def test_the_deal_and_its_slip_show_no_hidden_card(name, players):
    """The cards that the instructions name are on the pages of every deal. All others must be face up."""
    shown, face_up = [], []
    for number in range(3):
        record = dealt(name, players, number)
        text = words(deal_sheet, record) + words(setup_sheets, [record])
        shown.append(set(cards_in(re.sub(r" (?=[♣♦♥♠])", "", text))))
        face_up.append(set(FACE_UP[name](start_of(record))))
    always = set.intersection(*shown)
    assert len(always - set.intersection(*face_up)) <= 4
    assert [cards - always for cards in shown] == [cards - always for cards in face_up]


FACE_UP = {
    "hearts": lambda start: (),
    "crazy-eights": lambda start: start.discards,
    "crazy-eights-scored": lambda start: start.discards,
    "peanuts": lambda start: [
        card for each in start.players for card in (each.peanut, *(c.shown[-1] for c in each.columns))
    ],
    "solitaire": lambda start: [column.shown[-1] for column in start.columns],
}


@pytest.mark.parametrize(
    ("name", "players"), [("hearts", 4), ("crazy-eights", 3), ("crazy-eights-scored", 2)]
)
@pytest.mark.usefixtures("text_only")
def test_a_strip_of_advice_tells_nothing_of_the_other_hands(name, players, tmp_path):
    """It stays word for word the same when the cards that its seat can't see change places."""

    def strips(record, folder):
        page = page_texts(printed([replace(record, code=None)], tmp_path / folder)["hints"])[0]
        return page.partition("page 1 of")[0].split("cut here")[1:]

    record = dealt(name, players)
    mine, *others = record.hands
    if record.stock:
        size = len(mine)
        stock = (record.stock[0], *others[0], *record.stock[size + 1 :])
        changed = replace(record, hands=(mine, record.stock[1 : size + 1], *others[1:]), stock=stock)
    else:
        changed = replace(record, hands=(mine, *others[1:], others[0]))
    before, after = strips(record, "before"), strips(changed, "after")
    assert len(before) == players and cards_in(before[0])
    assert before[0] == after[0] and before[1] != after[1]


@pytest.mark.parametrize(
    ("chosen", "style", "file", "sides"),
    [
        ({}, {}, "deals", 2),
        ({"spaces": "after-run"}, A4, "deals", 2),
        ({"top": 7}, {}, "deals", 2),
        ({"reshuffles": 0, "top": 4}, {}, "setup", 1),
        ({}, LARGE, "setup", 2),
    ],
)
def test_the_index_lays_out_montana_and_costs_no_side(chosen, style, file, sides, tmp_path):
    record = dealt("montana", **chosen)
    files, start = printed([record], tmp_path, **style), start_of(record)
    check_pages(files[file], large_print="large_print" in style)
    assert len(page_texts(files["deals"])) == sides and ("setup" in files) == (file == "setup")
    index, places = text_of(files[file]).partition("places each.")[2], {}
    for ranks, suits in re.findall(r"((?:(?:10|[2-9JQK]) )+)((?:[♣♦♥♠](?: \d-\d+)+ ){4})", index):
        for sign, cells in re.findall(r"([♣♦♥♠])([^♣♦♥♠]+)", suits):
            for rank, cell in zip(ranks.split(), cells.split(), strict=True):
                places[tuple(map(int, cell.split("-")))] = BY_LABEL[rank + sign]
    laid = [places.get((row + 1, place + 1)) for row in range(4) for place in range(start.width)]
    assert tuple(laid) == start.places


@pytest.mark.usefixtures("text_only")
def test_a_club_nights_set_deals_have_slips(cardprint):
    cardprint("tournament hearts --seed a --rounds 2 --names Ann,Bo,Cy,Di")
    records = map(json.loads, Path("output/hearts-tournament.jsonl").read_text().splitlines())
    hands = {record["code"]: [set(read_cards(hand)) for hand in record["hands"]] for record in records}
    text = text_of("output/hearts-tournament-setup.pdf")
    made = [list(map(set, deal_out(sorted_pack(text), digits))) for _, digits in passes(text)]
    assert len(made) > 1 and made == [hands[code] for code in re.findall(r"Deal (\S+) Each", text)]
    assert len(made) == len(hands) and set(re.findall(CARD, text)) == {"A♣", "K♣", "2♣"}
