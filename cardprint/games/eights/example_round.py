"""The example round as people tell it: the hands, every turn, the few that teach, and the scoring."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from cardprint.core.cards import Cards
from cardprint.core.rules import Line
from cardprint.games.eights.diagram import all_cards, choice_picture, held
from cardprint.games.eights.player import Preference, preferences
from cardprint.games.eights.rules import Action, Effect, EightsRules, Move, Play, Position, seat_after
from cardprint.games.eights.scorecard import EIGHT, card_points, hand_points
from cardprint.games.eights.techniques import StopTheLastCard, techniques_for
from cardprint.kinds.game import Sheet
from cardprint.kinds.table.pictures import Row, open_playback, seat_name
from cardprint.kinds.technique import technique_key
from cardprint.page import document as doc
from cardprint.page.document import Block, Checklist, Panel, Paragraph, Step, Voice, figure
from cardprint.page.text import Phrase, Text, phrase, plain

MOST_MOMENTS = 6
MOST_OF_A_TECHNIQUE = 2
LARGEST_PICTURED_HAND = 10
STEP_EMS = 17
CARD_WIDTH = 40


@dataclass(frozen=True)
class Turn:
    """Any draws, which lead from `before` to `choosing`, and then `last`: a card or a pass, or a draw where
    a record breaks off."""

    rules: EightsRules
    number: int
    before: Position
    choosing: Position
    last: Move
    after: Position

    @property
    def seat(self) -> int:
        return self.before.turn

    @property
    def play(self) -> Play | None:
        return self.last if isinstance(self.last, Play) else None

    @property
    def drawn(self) -> Cards:
        end = self.choosing if self.play else self.after
        return end.hands[self.seat][len(self.before.hands[self.seat]) :]

    @property
    def effect(self) -> Effect | None:
        return self.rules.effect(self.choosing, self.play.card) if self.play else None

    @property
    def could_play(self) -> bool:
        return bool(self.before.fits)

    @property
    def gambles(self) -> bool:
        """Whether the play keeps points that could be shed, with a rival on their last card."""
        hands = self.choosing.hands
        if not (self.rules.scored and self.play and any(len(hand) == 1 for hand in hands)):
            return False
        return card_points(self.play.card) < max(map(card_points, self.choosing.fits))

    @property
    def preferences(self) -> list[Preference]:
        # A draw by choice is no technique's, and nothing matters once the round is over.
        draws_by_choice = self.drawn and self.could_play
        if not self.play or draws_by_choice or self.rules.is_over(self.after):
            return []
        found = preferences(self.rules.view(self.choosing, self.seat), self.play, techniques_for(self.rules))
        return [each for each in found if isinstance(each.technique, StopTheLastCard) or not self.gambles]

    @property
    def rule_shown(self) -> str | None:
        """A rule that beginners miss, of which this turn is an example."""
        if self.last is Action.PASS and self.after.stock:
            return "draws_once"
        if not self.play or self.rules.is_over(self.after):
            return None
        if self.drawn and self.could_play:
            return "draws_by_choice"
        if len(self.drawn) > 1 and len(self.choosing.fits) == 1:
            return "draws_on" if self.play.card == self.drawn[-1] else None
        return "names_suit" if self.play.suit != self.play.card.suit else None


def turns_of(rules: EightsRules, line: Line[Position, Move]) -> list[Turn]:
    at, moves = line.positions, line.moves
    ends = (end for end, move in enumerate(moves, 1) if move is not Action.DRAW or end == len(moves))
    return [
        Turn(rules, number, at[first], at[end - 1], moves[end - 1], at[end])
        for number, (first, end) in enumerate(pairwise((0, *ends)), 1)
    ]


def moments_of(turns: Sequence[Turn]) -> dict[int, Preference]:
    """The preferences to print, by turn number: the clearest of each technique, and then others to fill the
    longest stretches without one."""
    pictured = (turn for turn in turns if len(turn.choosing.hands[turn.seat]) <= LARGEST_PICTURED_HAND)
    offered = [(turn.number, preference) for turn in pictured for preference in turn.preferences]
    chances = Counter(preference.technique for _, preference in offered)
    moments: dict[int, Preference] = {}

    def alike(preference: Preference) -> list[Preference]:
        return [other for other in moments.values() if other.technique is preference.technique]

    def is_fresh(number: int, preference: Preference) -> bool:
        passed_over = [other.instead.card for other in alike(preference)]
        has_room = number not in moments and len(passed_over) < MOST_OF_A_TECHNIQUE
        return has_room and preference.instead.card not in passed_over

    def appeal(offer: tuple[int, Preference]) -> tuple[int, ...]:
        number, preference = offer
        lead = preference.technique.lead(preference.view, preference.play, preference.instead)
        apart = min((abs(number - other) for other in moments), default=0)
        if alike(preference):
            return False, apart, lead
        # A rare technique has first pick of the turns.
        return True, -chances[preference.technique], lead, apart

    while len(moments) < MOST_MOMENTS and (fresh := [offer for offer in offered if is_fresh(*offer)]):
        number, preference = max(fresh, key=appeal)
        moments[number] = preference
    return moments


def first_examples(turns: Sequence[Turn]) -> dict[int, str]:
    """The rules that beginners miss, each by the number of the first turn to show it."""
    firsts = {turn.rule_shown: turn.number for turn in reversed(turns)}
    return {number: rule for rule, number in firsts.items() if rule}


def example_sheet(rules: EightsRules, line: Line[Position, Move], say: Voice) -> Sheet:
    start, turns = line.positions[0], turns_of(rules, line)
    blocks = [
        *say.blocks("walkthrough.lead", first=seat_name(start.turn), starter=start.top),
        *say.blocks("rules.special_cards"),
        all_cards(start, say),
        *technique_key(techniques_for(rules), say),
    ]
    if turns:
        story = [_playback(rules, turns, say)] if say.on_screen else _story(rules, turns, say)
        blocks += [doc.Heading(say("walkthrough.turns")), *story]
    if rules.is_over(line.end):
        blocks.append(_reckoning(rules, line.end, say))
    else:
        blocks += say.blocks("walkthrough.unfinished", seat=seat_name(line.end.turn))
    return Sheet("walkthrough.title", blocks, size=12)


def _story(rules: EightsRules, turns: Sequence[Turn], say: Voice) -> Iterator[Block]:
    """Stages of short steps. Between them are the moments, each kept on one page with its own step."""
    moments, firsts = moments_of(turns), first_examples(turns)
    steps: list[Step] = []
    mentions: list[Block] = []
    for turn in turns:
        preference = moments.get(turn.number)
        step = Step(turn.number, say(_step(rules, turn)), noted=preference is not None)
        mention = say.blocks(_mention(firsts[turn.number], turn)) if turn.number in firsts else ()
        if not preference:
            steps.append(step)
            mentions += mention
        if steps and (preference or turn is turns[-1]):
            yield _in_columns(steps)
            yield from mentions
            steps, mentions = [], []
        if preference:
            yield Panel((_moment(turn, step, preference, say), *mention), doc.Frame.BOX)


def _playback(rules: EightsRules, turns: Sequence[Turn], say: Voice) -> Block:
    notes = defaultdict(list)
    for number, preference in moments_of(turns).items():
        notes[number].append(_why(preference, say))
    for number, rule in first_examples(turns).items():
        notes[number].append(say(_mention(rule, turns[number - 1])))
    tables = [_rows(turns[0].before), *(_rows(turn.after) for turn in turns)]
    return open_playback(tables, [say(_step(rules, turn)) for turn in turns], notes, say)


def _in_columns(steps: Sequence[Step]) -> Checklist:
    half = (len(steps) + 1) // 2
    groups = (tuple(part) for part in (steps[:half], steps[half:]) if part)
    return Checklist(tuple(groups), STEP_EMS)


def _step(rules: EightsRules, turn: Turn) -> Phrase:
    return phrase(
        "walkthrough.turn_step",
        seat=seat_name(turn.seat),
        drawn=turn.drawn,
        could_play=turn.could_play,
        card=turn.play.card if turn.play else None,
        named=turn.play.named if turn.play else None,
        passes=turn.last is Action.PASS,
        left=len(turn.after.hands[turn.seat]),
        over=rules.is_over(turn.after),
        effect=_effect(turn),
    )


def _effect(turn: Turn) -> Phrase | None:
    if not turn.effect:
        return None
    seat = turn.after.turn if turn.effect is Effect.REVERSE else seat_after(turn.before, turn.seat)
    taken = turn.after.hands[seat][len(turn.before.hands[seat]) :]
    return phrase(f"walkthrough.{turn.effect.name.lower()}", seat=seat_name(seat), taken=taken)


def _mention(rule: str, turn: Turn) -> Phrase:
    card, named = turn.after.top, turn.play and turn.play.named
    facts = {"card": card, "named": named, "own": card.suit, "count": len(turn.drawn)}
    return phrase(f"walkthrough.{rule}", number=turn.number, seat=seat_name(turn.seat), **facts)


def _moment(turn: Turn, step: Step, preference: Preference, say: Voice) -> Block:
    why = _why(preference, say)
    words = (Checklist(((step,),), STEP_EMS), Paragraph(why))
    picture = choice_picture(turn.choosing, preference.play.card)
    named = say("walkthrough.suit_named", suit=turn.before.suit) if turn.before.top.rank == EIGHT else ()
    sides = ((figure(say, picture, CARD_WIDTH, named),), words)
    return doc.Columns(sides, (picture.width, 12.5 - picture.width), stacks=True)


def _reckoning(rules: EightsRules, end: Position, say: Voice) -> Block:
    blocked, winners, scores = rules.is_blocked(end), rules.winners(end), rules.scores(end)
    counted = rules.scored or blocked
    points = [hand_points(hand) for hand in end.hands]
    columns = ("seat", "left", *["points"] * counted, "result")
    rows = [tuple(say(f"walkthrough.{name}_column") for name in columns)]
    for seat, hand in enumerate(end.hands):
        sum_ = say("walkthrough.sum", values=[card_points(card) for card in held(hand)], total=points[seat])
        result = say("walkthrough.result", score=scores[seat])
        rows.append((say(seat_name(seat)), _in_hand(hand), *[sum_] * counted, result))
    outcome = say(
        "walkthrough.outcome",
        blocked=blocked,
        winners=[seat_name(seat) for seat in winners],
        own=points[winners[0]],
        others=[left for seat, left in enumerate(points) if seat not in winners],
        sides=sorted(sum(points[seat] for seat in side) for side in rules.sides(end)),
        score=max(scores),
    )
    table = doc.Table(tuple(rows), (2, 4, *[4.5] * counted, 1.6), header=1, left=1)
    lead = say.blocks("walkthrough.reckoning", blocked=blocked, counted=counted)
    return Panel((*lead, table, Paragraph(outcome)))


def _in_hand(hand: Cards) -> Text:
    return tuple(span for card in held(hand) for span in (*plain(" "), *plain(card)))[1:] or plain("–")


def _rows(position: Position) -> list[Row]:
    named = position.suit if position.top.rank == EIGHT else None
    rows = [Row(phrase("screen.pile", named=named, stock=len(position.stock)), (position.top,))]
    for seat, hand in enumerate(position.hands):
        rows.append(Row(phrase("screen.hand", who=seat_name(seat)), held(hand)))
    return rows


def _why(preference: Preference, say: Voice) -> Text:
    return say("walkthrough.lesson", technique=preference.technique.title, remark=preference.remark)
