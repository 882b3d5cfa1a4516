"""Tables are written here from the engines' positions, which share no code with the arrangements."""

import random
from pathlib import Path

import pytest

from cardprint.core.cards import pack_up_to, read_cards
from cardprint.core.errors import CardprintError
from cardprint.games import patience_named
from cardprint.kinds.patience.typed.reading import read_deal, table_lines
from cardprint.kinds.tableau import deal_columns

CASES = Path(__file__).parent / "typed_deals"
DECK = read_cards(
    "KD TS 6D TH QS 3C KC 8H JD 7S KS AS 2S 5D QD 4D 3D 5S TC 5C 7D 4C 6H KH AD 8S 9C 7H "
    "JS AH JC 6S 4H 2C JH 2H TD 4S 8C 3S 6C 3H AC 9H 2D 7C 8D QH 9D QC 9S 5H"
)
ROWS, COLUMNS, PYRAMID = [7, 6, 5, 4, 3, 2, 1], [1, 2, 3, 4, 5, 6, 7], [1, 2, 3, 4, 5, 6]
PILES = [[*column.hidden, *column.shown] for column in deal_columns(DECK, 7)[0]]


def arrangements(game, **rules):
    return patience_named(game).arrangements(patience_named(game).house_rules(rules))


def read(game, text, **rules):
    return read_deal(text, arrangements(game, **rules)).deck


def said(cards):
    return " ".join(map(str, cards))


def cut(*plan):
    """DECK in lines. A number takes so many cards, and a text goes in front of them."""
    cards = iter(DECK)
    return "".join(
        item if isinstance(item, str) else said(next(cards) for _ in range(item)) + "\n" for item in plan
    )


def labelled(label, lengths):
    return [item for number, length in enumerate(lengths, 1) for item in (label.format(number), length)]


def by_columns(write, between="\n", title="", stock="Stock: "):
    table = between.join(write(n, pile) for n, pile in enumerate(PILES, 1))
    return f"{title}\n{table}\n{stock}{said(DECK[28:])}"


def typed_at_random(luck, part, table, stock):
    """`table` has each line's cards, and whether each is face down."""
    down, up = luck.choice([("{}", "{}"), ("<{}>", "{}"), ("({})", "{}"), ("[{}]", "{}"), ("{}", "{}*")])
    label = luck.choice(["", "{n}. ", "{part} {n}: ", "{part} {n} ", "{part} {n}\n", "Reihe {n}: "])
    between, spell = luck.choice([" ", ", ", "\t", ";"]), luck.choice([str, lambda card: card.label.lower()])
    title = luck.choice(["", "Tuesday's deal\n", "My deck from 4 March\n\n", "# unsolved\n"])
    if part == "Column" and down + up != "{}{}" and luck.random() < 0.5:
        table = [line[::-1] for line in table]
    lines = [
        label.format(part=part, n=n)
        + between.join((down if hidden else up).format(spell(card)) for card, hidden in line)
        for n, line in enumerate(table, 1)
    ]
    if label and luck.random() < 0.3:
        luck.shuffle(lines)
    blocks = ["\n".join(lines)]
    if stock:
        width, name = (
            luck.choice([1, 3, 7, 10, 52]),
            luck.choice(["Stock: ", "Talon\n", "Deck: ", "Deck:\n", ""]),
        )
        rest = (between.join(map(spell, stock[at : at + width])) for at in range(0, len(stock), width))
        blocks.insert(luck.randrange(2), name + "\n".join(rest))
    return title + "\n\n".join(blocks)


def rows_from(deck, lengths, hidden=False):
    cards = iter(deck)
    return [[(next(cards), hidden and place > 0) for place in range(length)] for length in lengths]


@pytest.mark.parametrize("form", ["solitaire rows", "solitaire columns", "pyramid rows", "montana rows"])
def test_a_random_deal_in_any_form_is_read_back(form):
    luck, game = random.Random(form), form.split()[0]
    for _ in range(30):
        rules = {"pyramid": {"rows": luck.randint(3, 7)}, "montana": {"top": luck.randint(4, 13)}}.get(
            game, {}
        )
        pack = pack_up_to(rules.get("top", 13))
        deck, part = tuple(luck.sample(pack, len(pack))), "Row"
        if form == "solitaire columns":
            part, columns = "Column", deal_columns(deck, 7)[0]
            table = [[(card, card in hidden) for card in hidden + shown] for hidden, shown in columns]
        elif game == "solitaire":
            table = rows_from(deck, ROWS, hidden=True)
        else:
            table = rows_from(deck, range(1, rules["rows"] + 1) if "rows" in rules else [rules["top"]] * 4)
        text = typed_at_random(luck, part, table, deck[sum(map(len, table)) :])
        reading = read_deal(text, own := arrangements(game, **rules))
        assert reading.deck == deck, text
        shown = table_lines(deck, reading.name, own)
        assert table_lines(read(game, "\n".join(shown), **rules), reading.name, own) == shown


@pytest.mark.parametrize("case", ["by-columns", "face-down-in-brackets", "stock-first"])
def test_the_solitaire_cases_are_one_deal(case):
    assert read("solitaire", (CASES / f"solitaire-{case}.txt").read_text()) == DECK


def test_the_pyramid_cases_are_one_deal():
    first, seven = ((CASES / f"pyramid-{case}.txt").read_text() for case in ("deck-first", "seven-rows"))
    assert read("pyramid", first) == read("pyramid", seven, rows=7)
    assert said(read("pyramid", first)).startswith("5C 3H 5S 7D")
    with pytest.raises(CardprintError, match="add the house rule rows=7"):
        read("pyramid", seven)
    with pytest.raises(CardprintError, match="add the house rule rows=6"):
        read("pyramid", first, rows=7)


def test_another_programs_deal_is_read_as_it_meant():
    solitaire = read("solitaire", (CASES / "solitaire-face-up-first.txt").read_text())
    assert said(column.shown[0] for column in deal_columns(solitaire, 7)[0]) == "JS QH KH 6C JD KC JC"
    montana = read("montana", (CASES / "montana-x-for-ten.json").read_text())
    assert said(montana[:3] + montana[22:25]) == "QC 6D TC 3C AC KC"


def test_uneven_montana_rows_are_named():
    with pytest.raises(CardprintError, match="Line 2 has 12 places, not 13 and line 3 has 14"):
        read("montana", (CASES / "montana-uneven-rows.txt").read_text())


SOLITAIRES = {
    "face up first": by_columns(lambda n, pile: said(pile[::-1]), title="Columns (face-up card first)"),
    "KSolve's mark": by_columns(lambda n, pile: said(pile[::-1]), stock="naloT: "),
    "lettered columns": by_columns(lambda n, pile: f"{'_tuvwxyz'[n]}: {said(pile)}", stock="The rest: "),
    "face down last": by_columns(lambda n, pile: f"Pile {n} (face down last): {said(pile[::-1])}"),
    "a sentence": by_columns(lambda n, pile: said(pile[::-1]), title="The first card of each is face up"),
    "small letters": by_columns(lambda n, pile: f"{pile[-1]} {said(pile[-2::-1]).lower()}"),
    "no remark": by_columns(lambda n, pile: said(pile), title="Warm-up, first try. Top marks"),
    "no remark on the stock": cut("Top deck from last week\n", *ROWS, 24),
    "a comma": by_columns(lambda n, pile: f"{pile[-1]}, {said(pile[-2::-1])}"),
    "a grid's heading": "\t".join(f"Column {n}" for n in COLUMNS) + "\n" + cut(*ROWS, 24),
    "empty piles": cut("Foundations:\n", *ROWS, "Waste: none\n", 24),
    "up in words": by_columns(lambda n, pile: f"{pile[-1]} (up) {said(pile[-2::-1])}"),
    "a bar": by_columns(lambda n, pile: f"{pile[-1]} | {said(pile[-2::-1])}"),
    "one bracket": by_columns(lambda n, pile: f"C{n}: [{said(pile[:-1])}] {pile[-1]}"),
    "one line": by_columns(lambda n, pile: said(pile), " / "),
    "lists": by_columns(lambda n, pile: str([str(card) for card in pile]), ", "),
    "downwards": by_columns(lambda n, pile: "\n".join([f"Column {n}", *map(str, pile)])),
    "paragraphs": by_columns(lambda n, pile: "\n".join(map(str, pile)), "\n\n"),
    "bare numbers": by_columns(lambda n, pile: f"{n}\t{said(pile)}", stock="Stock\t"),
    "stock backwards": cut(*ROWS) + f"Stock (top card last): {said(DECK[:27:-1])}",
    "stock, then a list": f"Stock: {said(DECK[28:])}\nTableau: {said(DECK[:28])}",
    "counted rows": cut(*(item for length in ROWS for item in (f"{length} cards: ", length)), 24),
    "row 8": cut(*labelled("Row {}: ", [*ROWS, 24])),
    "last row runs on": cut(7, 6, 5, 4, 3, 2, 25),
    "titled deck": cut("My deck:\n", *ROWS, 24),
}


@pytest.mark.parametrize("text", SOLITAIRES.values(), ids=SOLITAIRES)
def test_solitaire_as_people_type_it(text):
    assert read("solitaire", text) == DECK


@pytest.mark.parametrize("game", ["solitaire", "pyramid", "montana"])
@pytest.mark.parametrize("title", ["", "Deck: ", "Cards\n"])
def test_lines_that_resemble_no_table_are_in_dealing_order(game, title):
    plans = [[width] * (52 // width) + [52 % width] for width in (1, 2, 3, 5, 6, 7, 8, 10, 12, 16, 26, 52)]
    for plan in [*plans, [7, 6] * 4, [18, 17, 17]]:
        assert read(game, cut(title, *plan)) == DECK, plan


def test_a_break_or_a_label_tells_a_deck_in_sevens_from_a_seventh_row():
    for between in "\n", "Deck: ":
        text = cut(*PYRAMID, between, 7, 7, 7, 7, 3)
        assert read("pyramid", text) == DECK
        with pytest.raises(CardprintError, match="add the house rule rows=6"):
            read("pyramid", text, rows=7)


REFUSALS = [
    ("pyramid", cut(*PYRAMID, 7, 7, 7, 7, 3), "rows=7; if the deck starts on line 7"),
    ("pyramid", cut(1, 2, 3, 4, 5, 37), "add the house rule rows=5"),
    ("pyramid", cut(1, 2, 3, 5, 4, 6, 31), "Line 4 has 5 cards, not 4 and line 5 has 4"),
    (
        "pyramid",
        cut("Pyramid: ", 28, "Deck: ", 24),
        "24 cards, not 31. For that game, .* rows=7",
    ),
    ("pyramid", cut(13, 13, 5, 1, 2, 3, 9, 6), "the lines have 13, 13, 5, 1"),
    ("pyramid", cut(31, 21), "could be the deck"),
    ("solitaire", cut(*labelled("Column {}: ", ROWS), 24), 'Line 1 is labelled "Column 1", but .* are rows'),
    ("solitaire", cut(*labelled("Row {}: ", COLUMNS), 24), 'labelled "Row 1", but .* are columns'),
    ("solitaire", cut("Typed by columns\n", 13, 13, 13, 13), "the lines have 13, 13, 13, 13 cards"),
    ("solitaire", cut(1, 2, 3, 4, 5, 6, 8, 23), "Line 7 has 8 cards, not 7"),
    ("solitaire", cut(1, 2, 7, 5, 6, 7, 24), "the lines have 1, 2, 7"),
    ("solitaire", cut(8, 7, 6, 5, 4, 3, 2, *[1] * 17), "[Ll]ine"),
    ("solitaire", cut("Stock: ", 23, 29), "has 23 cards, not 24"),
    ("solitaire", cut("Face up: ", 7, "Face down: ", 21, "Stock: ", 24), 'labelled "Face up"'),
    ("solitaire", cut(*COLUMNS, "Stock: ", 21, "Waste: ", 3), 'Line 9 is labelled "Waste"'),
    ("solitaire", by_columns(lambda n, pile: said(pile), title="Top card first"), "which end"),
    ("solitaire", by_columns(lambda n, pile: said(pile)).replace("JD", "<JD>"), "marks on line 4"),
    ("solitaire", by_columns(lambda n, pile: f"<{said(pile[:-1])}> {pile[-1]}", " "), "don't fit"),
    ("solitaire", by_columns(lambda n, pile: "XX " * (n - 1) + str(pile[-1])), "face-down ones too"),
    ("solitaire", by_columns(lambda n, pile: said(pile)).replace("JD ", ""), "Line 4 should have 3"),
    ("solitaire", by_columns(lambda n, pile: said(pile), title="Nearest card first"), "which end"),
    ("solitaire", cut(*ROWS, "Stock (last card dealt first): ", 24), "order of the cards in doubt"),
    ("solitaire", cut(25, 2, 3, 4, 5, 6, 7), "Line 1 has 25 cards, not 1"),
    ("solitaire", cut(24, 14, 14), "could be the stock"),
    ("pyramid", cut("Pyramid: ", 28, "Rest: ", 24), "add the house rule rows=7"),
    ("pyramid", cut(6, 7, 8, 9, 10, 12), "the lines have 6, 7, 8"),
    ("solitaire", cut("kcotS: ", 24, *COLUMNS), '"kcotS" of line 1 is not understood'),
    ("pyramid", cut(*PYRAMID, "Umgekehrt:\n", 31), '"Umgekehrt" of line 8 is not understood'),
    ("montana", cut(13, "Mirrored: ", 13, 13, 13), '"Mirrored" of line 2 is not understood'),
    ("montana", cut(*[4] * 13), "could be columns"),
    ("montana", cut(14, 12, 14, 12), "14, 12, 14, 12"),
]


@pytest.mark.parametrize(("game", "text", "message"), REFUSALS, ids=[case[2] for case in REFUSALS])
def test_what_is_in_doubt_is_refused_with_its_cause(game, text, message):
    with pytest.raises(CardprintError, match=message):
        read(game, text)


@pytest.mark.parametrize("row", ["{}", "{},", "Row 1,{}", "Row 1:,{},", "|{}|"])
def test_an_empty_cell_is_a_space_wherever_it_stands(row):
    rows = [",2C,3C,4C", "2D,3D,4D,", "2H,,3H,4H", "2S,3S,,4S"]
    text = "\n".join(row.format(cells.replace(",", "|") if "|" in row else cells) for cells in rows)
    assert said(read("montana", text, top=4)) == "AC 2C 3C 4C 2D 3D 4D AD 2H AH 3H 4H 2S 3S AS 4S"


def test_montana_by_labelled_columns():
    assert read("montana", "\n".join(f"Column {n + 1}: {said(DECK[n::13])}" for n in range(13))) == DECK
