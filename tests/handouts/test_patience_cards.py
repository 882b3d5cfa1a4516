"""The rule cards of the three patience games."""

from pathlib import Path

import pytest

from tests.pdfs import page_texts

LONGEST_NOTE = ("We meet in the hall on Wednesdays, and whoever wins most washes up. " * 5)[:300]
# House rules that make a card long or change its pictures, and what it must then say and not say.
CARDS = [
    ("montana", "", ["10, J, Q, K.", "with the Aces", "twice a game", "its reshuffle list"], ["sooner"]),
    (
        "montana",
        "top=12 reshuffles=5 move-twos=no reshuffle-when=any-time spaces=after-run",
        ["J, Q.", "after a Queen", "5 times a game", "must stay", "sooner", "Leave one space in each row"],
        ["with the Aces"],
    ),
    ("montana", "top=4 reshuffles=1", ["2, 3, 4.", "higher than a 4", "once a game"], []),
    ("montana", "top=8 reshuffles=0", ["after an 8", "the game is lost"], ["Pick up", "steps 6"]),
    ("pyramid", "rows=7", ["7 rows", "8 + 4 + 1 = 13", "covered pair", "you must take"], []),
    ("pyramid", "rows=7 free-draw=yes sums=pairs", ["At any time", "more than two"], ["must", "or more"]),
    ("pyramid", "rows=3 covered-pair=no", ["3 rows"], ["just one"]),
    ("solitaire", "", ["Turn 3 cards", "as often as you like", "stays up", "Any face-up card"], []),
    (
        "solitaire",
        "passes=9 split-stacks=no take-back=yes",
        ["8 times at most", "all the face-up cards or none", "may come down"],
        ["stays up"],
    ),
    ("solitaire", "draw=1 passes=1", ["Turn one card", "only once"], ["Turn the waste"]),
]


# A card is lower on Letter, and narrower on A4.
@pytest.mark.parametrize(
    ("paper", "game", "rules", "said", "unsaid"),
    [*(("letter", *card) for card in CARDS), *(("a4", *CARDS[widest]) for widest in (0, 4, 8))],
)
def test_a_card_follows_the_house_rules_on_half_a_sheet(cardprint, paper, game, rules, said, unsaid):
    flags = "".join(f" --rule {rule}" for rule in rules.split())
    words = f"rules {game} --as cards --copies 2 --paper {paper}{flags}"
    result = cardprint(words, "--club", "Oak Lane", "--note", LONGEST_NOTE)
    assert result.status == 0, result.err
    (path,) = Path("output").iterdir()
    pages = page_texts(path)
    text = "".join("".join(pages).split())
    assert len(pages) == 2
    assert [words for words in said + unsaid if "".join(words.split()) in text] == said
