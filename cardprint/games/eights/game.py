"""The two versions of Crazy Eights, with the sheets that are used before play."""

from collections.abc import Iterator, Sequence
from itertools import chain

from cardprint.core.cards import PACK
from cardprint.core.chance import Stream
from cardprint.core.options import ANY_NUMBER, YES_NO, HouseRules, Option
from cardprint.core.records import Record
from cardprint.games.eights import rule_sheet
from cardprint.games.eights.diagram import held, piles
from cardprint.games.eights.example_round import example_sheet, moments_of, turns_of
from cardprint.games.eights.player import by_precedence, play_round, tips, watch
from cardprint.games.eights.rules import Effect, EightsRules, Move, Position, with_eights_buried
from cardprint.games.eights.scorecard import EightsCard, sides
from cardprint.games.eights.sight import Look
from cardprint.games.eights.techniques import PLAIN, SCORED, EightsTechnique
from cardprint.kinds.dealing_slip import DealingSlip, stacking_slip
from cardprint.kinds.game import Sheet
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.pictures import seat_name, seat_strip
from cardprint.kinds.technique import technique_panel
from cardprint.page.art import emblems
from cardprint.page.document import Block, Columns, Listing, Paragraph, Spring, Voice, WriteIn, figure
from cardprint.page.text import phrase

# Fewer players make fewer choices, so more of their rounds are tried.
CANDIDATES = {2: 40, 3: 18}
FEWEST_CANDIDATES = 12
# A round may run this many moves longer for each further moment or technique, and for avoiding a gamble.
MOVES_A_MOMENT = 16
ENOUGH_MOMENTS = 5
PILE_CARD = 76  # in points

VARIATIONS = (
    Option(
        "drawing", "until-playable", ("until-playable", "one"), "draw until a card fits, or one card a turn?"
    ),
    Option(
        "twos", "plain", ("plain", "draw-two"), "does a two make the next player take two and miss a turn?"
    ),
    Option("queens", "plain", ("plain", "skip"), "does a Queen make the next player miss a turn?"),
    Option("aces", "plain", ("plain", "reverse"), "does an Ace turn the direction of play round?"),
)
EFFECTS = {"twos": Effect.DRAW_TWO, "queens": Effect.SKIP, "aces": Effect.REVERSE}


class CrazyEights(TableGame[Position, Move]):
    name = "crazy-eights"
    number = 9
    emblem = emblems.DIZZY_EIGHT
    summary = "Match the suit or the rank, and be first to run out of cards. Eights are wild."
    options: Sequence[Option] = (
        Option("partners", False, YES_NO, "do four play as two teams, which win when both partners are out?"),
        *VARIATIONS,
    )
    players = EightsRules(scored=False).players
    usual_players = 4
    techniques: Sequence[EightsTechnique] = PLAIN
    rule_sheet = rule_sheet

    def engine(self, rules: HouseRules) -> EightsRules:
        effects = tuple(effect for option, effect in EFFECTS.items() if rules[option] != "plain")
        scored, partners = self.scorecard is not None, bool(rules.get("partners"))
        return EightsRules(scored, partners, rules["drawing"] == "one", effects)

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        engine = self.engine(rules)
        engine.require_seats(players)
        deck, dealt = Stream(self.name, number).shuffled(PACK), players * engine.hand_size
        hands = tuple(deck[seat:dealt:players] for seat in range(players))
        return Record(game=self.name, rules=rules, hands=hands, stock=with_eights_buried(deck[dealt:]))

    def play(self, record: Record, number: int) -> Sequence[str]:
        engine = self.engine(record.rules)
        start, chance = engine.start(record), Stream("eights players", number)
        return list(map(str, play_round(engine, start, [self.techniques] * len(start.hands), chance)))

    def minutes(self, rules: HouseRules) -> int:
        return 6

    def table_sizes(self, rules: HouseRules) -> range:
        return range(4, 5) if self.engine(rules).partners else self.players

    def teams(self, rules: HouseRules, players: int) -> Sequence[Sequence[int]]:
        return sides(players, partners=self.engine(rules).partners)

    def candidates(self, players: int) -> int:
        return CANDIDATES.get(players, FEWEST_CANDIDATES)

    def teaching_value(self, record: Record) -> float:
        turns = turns_of(self.engine(record.rules), self.line(record))
        moments = moments_of(turns).values()
        taught = len(moments) + len({preference.technique for preference in moments})
        taught += len({turn.effect for turn in turns if turn.effect})
        faults = sum(turn.gambles for turn in turns) + 3 * max(ENOUGH_MOMENTS - len(moments), 0)
        return MOVES_A_MOMENT * (taught - faults) - len(record.moves or ())

    def watch(self, technique: EightsTechnique, dealt: Record, number: int) -> Iterator[Look]:
        engine = self.engine(dealt.rules)
        return watch(engine, engine.start(dealt), Stream("eights players", number))

    def slips(self, record: Record) -> Sequence[DealingSlip]:
        start = self.start(record)
        deck = (*chain(*zip(*start.hands, strict=True)), start.top, *start.stock)
        check = phrase("setup.starter", starter=start.top, leader=seat_name(start.turn))
        return [stacking_slip(deck, check, size=len(start.hands[0]))]

    def deal_sheet(self, record: Record, say: Voice) -> Sheet:
        start = self.start(record)
        lead = say.blocks("deal.lead", first=seat_name(start.turn), starter=start.top, stock=len(start.stock))
        blocks: list[Block] = [Columns((lead, (figure(say, piles(start), PILE_CARD),)), (2, 1))]
        for seat in range(len(start.hands)):
            partner = seat_name((seat + 2) % 4) if record.rules.get("partners") else None
            name = say("deal.seat", seat=seat_name(seat), partner=partner)
            blocks.append(WriteIn((name, say("deal.result"))))
        return Sheet("deal.title", (*blocks, Spring(lined=True)))

    def hint_sheets(self, record: Record, say: Voice) -> Sequence[Sheet]:
        rules, start = self.engine(record.rules), self.start(record)
        blocks: list[Block] = [Paragraph(say("hints.lead"))]
        for seat in range(len(start.hands)):
            view, leads = rules.view(start, seat), seat == start.turn
            opening = [phrase("hints.opening", starter=view.top, fits=held(view.fits))] if leads else []
            whose = Paragraph(say("hints.seat", seat=seat_name(seat), tips=opening))
            listed = Listing(tuple(map(say, tips(view, self.techniques, leads=leads))))
            blocks += seat_strip(seat, (whose, listed), say)
        ideas = (
            *say.blocks("hints.ideas_lead"),
            *(technique_panel(each, record.rules, say, "hints.idea_heading") for each in self.techniques),
            *say.blocks("hints.precedence", techniques=[one.title for one in by_precedence(self.techniques)]),
        )
        return [Sheet("hints.title", blocks, size=12), Sheet("hints.ideas_title", ideas, size=12)]

    def example_sheet(self, record: Record, say: Voice) -> Sheet:
        return example_sheet(self.engine(record.rules), self.line(record), say)


class ScoredCrazyEights(CrazyEights):
    name = "crazy-eights-scored"
    number = 10
    emblem = emblems.TALLIED_EIGHT
    summary = "Crazy Eights with five cards each. The winner scores the cards left in the other hands."
    options = (Option("target", 100, ANY_NUMBER, "the score that wins the match"), *VARIATIONS)
    players = EightsRules(scored=True).players
    techniques = SCORED
    points_a_hand = 25
    scorecard = EightsCard()
    shares_words_with = (CrazyEights.name,)
