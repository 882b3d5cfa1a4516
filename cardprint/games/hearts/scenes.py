"""The positions in the techniques' pictures. Each is reached by legal play, so its counting is true."""

from typing import NamedTuple

from cardprint.core.cards import read_cards
from cardprint.core.records import Record
from cardprint.core.rules import replay
from cardprint.games.hearts.rules import HeartsRules, Position


class Scene(NamedTuple):
    """The hands as they were dealt, and the cards played since."""

    hands: str
    played: str

    def position(self, rules: HeartsRules) -> Position:
        hands = tuple(map(read_cards, self.hands.split("/")))
        start = rules.start(Record(game="hearts", rules={}, hands=hands))
        return replay(rules, start, self.played.split()).end


DUCK = Scene(
    "3C 7C 9C JC QC 6D 7D 3S 4S 6H JH QH KH / 2C 4C TC 8D 9D TD 8S QS 2H 3H 4H 7H TH / "
    "5C 6C 8C AC 3D 4D KD 6S 7S TS 5H 8H 9H / KC 2D 5D JD QD AD 2S 5S 9S JS KS AS AH",
    "2C AC KC QC TS 9S 4S 8S 7S 5S 3S QS 4C 5C AH 3C 6C AS 7C TC 2H 5H KS KH 7D 8D 4D AD 2D 6D 9D KD "
    "8C QD JC TD 6H",
)
WIN_WHEN_SAFE = Scene(
    "2C 3C 7C 8C JC 7D 8D QD AD TS JS 9H QH / 4C 9C KC 2D 3D 5D 6D 8S 3H 6H 7H TH KH / "
    "6C 4D 9D TD 2S 3S 5S 6S 9S KS 5H 8H JH / 5C TC QC AC JD KD 4S 7S QS AS 2H 4H AH",
    "2C KC 6C AC KD QD 6D TD 5C 3C 4C KS TC 8C 9C JH 2H 9H 7H 8H JC KH 9D QC 4H QH TH 5H JS 8S 9S",
)
GET_OFF_LEAD = Scene(
    "2C 5C 3D 4D TD QD 3S 4S 5S QS AS 2H 5H / 8C QC KC 2D 5D 6D 7D JD 6S KS 4H 6H 8H / "
    "3C 6C TC JC AC 9D AD 8S 9S 3H 7H 9H KH / 4C 7C 9C 8D KD 2S 7S TS JS TH JH QH AH",
    "2C KC AC 9C 9S 7S 5S KS 6S 8S 2S AS 3S QC AD JS TS 4S 8C KH KD QD JD 9D 4C 5C 8H 3C",
)
RUN_OUT_OF_A_SUIT = Scene(
    "8C 9C TC QC 2D KD 2S 3S 9S TS KS 2H AH / 2C 5C KC AC 4D TD 6S JS 3H 4H 6H 9H KH / "
    "6C 7C 6D 7D 9D JD AD 4S 8S 5H 7H 8H TH / 3C 4C JC 3D 5D 8D QD 5S 7S QS AS JH QH",
    "2C 7C JC QC KD TD JD QD 2D 4D 6D 8D 3C 8C 5C 6C 2S 6S 4S AS 4C 9C AC AD JS 8S 7S KS TC KC TH",
)
FLUSH_OUT_THE_QUEEN = Scene(
    "AC 2D 5D 7D TD QD KD AD 5S JS 3H 7H TH / 4C 8C 9C 4D 8D 4S 6S 8S 9S QS AS 6H KH / "
    "5C 7C TC JC QC 3D 6D 9D 2S 3S 7S TS QH / 2C 3C 6C KC JD KS 2H 4H 5H 8H 9H JH AH",
    "2C AC 9C QC JS 9S TS KS JD TD 8D 9D 3C TH 4C JC 7S KC 5S AS 4D 3D AH 2D 6H QH JH 7H",
)
COUNT_A_SUIT = Scene(
    "3C 5C 7C 9C KC 3D QD 4S TS JS QS AS 3H / 4C 8C 2D 4D 8D TD KD 2S 5S 7S 8S 9H KH / "
    "2C 6C TC 5D 7D 9D 3S KS 2H 4H 5H 7H 8H / JC QC AC 6D JD AD 6S 9S 6H TH JH QH AH",
    "2C AC KC 8C 9S 4S 8S KS 3S 6S AS 7S QD TD 9D AD 6D 3D 4D 7D 5D JD QS 8D JC 9C 4C TC QC 7C KH 6C "
    "6H 3H 9H 8H",
)
STOP_A_MOON = Scene(
    "2C 4C 5D 6D 7D TD QD 3S 4S 5S TS 5H KH / 3C 5C 7C 8C 9C KC 3D JS QS KS 3H 7H QH / "
    "6C JC AC 9D JD KD AD 2S 8S AS 6H 8H 9H / TC QC 2D 4D 8D 6S 7S 9S 2H 4H TH JH AH",
    "2C KC AC QC 2S 6S 5S KS 3D 9D 8D QD TS JS 8S 9S 3C 6C TC 4C 7S 4S QS AS JC AH KH 9C 6H 4H 5H 3H "
    "8H 2H TD",
)
