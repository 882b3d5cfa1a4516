from collections import Counter

from cardprint.core.cards import PACK, write_cards
from cardprint.core.chance import Stream


def test_the_generator_is_splitmix64():
    stream = Stream("")
    stream.state = 1234567
    assert [stream.next() for _ in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_the_shuffle_is_pinned():
    assert write_cards(Stream("pinned", 7).shuffled(PACK)[:13]) == "TH 6S 2D TD 2H 8D JS 9C QC AS TC 2S 3C"


def test_each_purpose_and_number_has_its_own_stream():
    assert len({Stream(purpose, number).next() for purpose in "ab" for number in range(50)}) == 100


def test_every_order_is_about_as_likely():
    counts = Counter(Stream("fair", number).shuffled("abc") for number in range(6000))
    assert len(counts) == 6
    assert all(900 < count < 1100 for count in counts.values())
