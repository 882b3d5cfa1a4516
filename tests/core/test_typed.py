import pytest

from cardprint.core.cards import PACK
from cardprint.core.chance import Stream
from cardprint.core.errors import CardprintError
from cardprint.games import patience_named
from cardprint.kinds.patience.typed.reading import read_deal
from cardprint.kinds.patience.typed.spelling import RANK_WORDS

DECK = Stream("typed").shuffled(PACK)
SPELLINGS = {
    "record": str,
    "lower case": lambda card: card.rank_label.lower() + card.suit.letter.lower(),
    "suit first": lambda card: card.suit.letter + card.rank_label,
    "signs": lambda card: card.label,
    "emoji": lambda card: f"{card.rank_label} {card.suit.sign}\ufe0f",
    "hollow signs first": lambda card: "♧♢♡♤"[card.suit] + str(card)[0],
    "words": lambda card: f"{RANK_WORDS.split()[card.rank - 1].title()} of {card.suit.name.title()}",
    "suit word first": lambda card: f"{card.suit.name.lower()} {card.rank_label}",
}


def read_deck(text, with_gaps=False):
    game = patience_named("montana" if with_gaps else "solitaire")
    return read_deal(text, game.arrangements(game.house_rules({}))).deck


def rows(words, between=" "):
    return "\n".join(between.join(words[start : start + 13]) for start in range(0, len(words), 13))


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize("between", [" ", ", ", ";", "\t", "\n\n"])
def test_any_spelling_and_layout(spell, between):
    assert read_deck(rows([spell(card) for card in DECK], between)) == DECK


@pytest.mark.parametrize("title", ["Anna's deal, 4 March", "Ace of Spades club", "Monday\n------", "Deal 7"])
def test_a_title_is_passed_over(title):
    assert read_deck(f"{title}\n{rows([str(card) for card in DECK])}") == DECK


def test_labels_are_passed_over():
    lines = rows([str(card) for card in DECK]).split("\n")
    assert read_deck("\n".join(f"Line {n}: {line}" for n, line in enumerate(lines, 1))) == DECK


@pytest.mark.parametrize(("gap", "between"), [("--", " "), ("..", ","), ("–", " "), ("", "\t")])
def test_gaps_stand_for_aces(gap, between):
    read = read_deck(rows([gap if card.rank == 1 else str(card) for card in DECK], between), with_gaps=True)
    assert [card if card.rank > 1 else None for card in read] == [
        card if card.rank > 1 else None for card in DECK
    ]


@pytest.mark.parametrize(
    ("typo", "message"),
    [
        ("7D", "7D is there twice, on line 2 and line 3: one is probably 7H"),
        ("7X", '"7X" on line 3 is not a card: it is probably 7H'),
        ("7", '"7" on line 3 is not a card'),
        ("", r"lacks 7H \(line 3 has 12"),
    ],
)
def test_a_typo_is_named_with_its_line_and_the_likely_fix(typo, message):
    with pytest.raises(CardprintError, match=message):
        read_deck(rows([str(card) for card in PACK]).replace("7H", typo))


@pytest.mark.parametrize(
    ("typo", "message"), [("KS", "KS is there twice"), ("??", '"??" on line 3 is not a card')]
)
def test_no_card_is_suggested_for_an_unlikely_typo(typo, message):
    with pytest.raises(CardprintError) as refusal:
        read_deck(rows([str(card) for card in PACK]).replace("7H", typo))
    said = str(refusal.value)
    assert message in said and "lacks 7H" in said and "probably" not in said


def test_unmarked_spaces_are_asked_for():
    with pytest.raises(CardprintError, match="0 spaces, not 4"):
        read_deck(rows([str(card) for card in DECK if card.rank > 1]), with_gaps=True)
