"""What every Hearts technique can do."""

from abc import abstractmethod
from typing import NamedTuple

from cardprint.core.cards import Card
from cardprint.core.options import HouseRules
from cardprint.games.hearts.diagram import choice_picture
from cardprint.games.hearts.rules import HeartsRules
from cardprint.games.hearts.scenes import Scene
from cardprint.games.hearts.sight import Sight
from cardprint.kinds.rule_sheet import Illustration, allowed
from cardprint.kinds.technique import Technique
from cardprint.page.text import Phrase, phrase
from cardprint.page.voice import Voice


class Proposal(NamedTuple):
    technique: "HeartsTechnique"
    card: Card
    why: Phrase


class HeartsTechnique(Technique):
    scene: Scene

    @abstractmethod
    def propose(self, sight: Sight) -> Proposal | None:
        """Its card for the seat that is to play, and which has a choice."""

    @abstractmethod
    def advise(self, sight: Sight) -> Phrase | None:
        """What it means for this hand, before a card is played."""

    def illustration(self, rules: HouseRules, say: Voice) -> Illustration:
        engine = HeartsRules({**rules, "passing": False})
        position = self.scene.position(engine)
        sight = Sight(engine.view(position, position.to_play))
        if not (proposal := self.propose(sight)):
            raise ValueError(f"{self.name} doesn't apply in its own picture")
        picture = choice_picture(sight, proposal.card, say)
        return allowed(engine, position, proposal.card, picture, proposal.why)

    def _proposal(self, block: str, card: Card, **facts: object) -> Proposal:
        return Proposal(self, card, phrase(f"remarks.{block}", card=card, suit=card.suit, **facts))
