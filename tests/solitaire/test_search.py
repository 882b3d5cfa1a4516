from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import median

import pytest

from cardprint.core.cards import ACE, PACK, read_cards
from cardprint.core.chance import Stream
from cardprint.core.options import rules_in_force
from cardprint.core.records import Record, Verdict
from cardprint.core.rules import replay_win
from cardprint.games.solitaire.kernels.searches import MOST_POSITIONS, Exploration
from cardprint.games.solitaire.kernels.steps import (
    ALIKE_PARENTS,
    ALL,
    DEAD_ENDS,
    LATER_IN_STOCK,
    OWED_CARDS,
    SHORTCUTS,
    layout_of,
    notation,
    pack,
)
from cardprint.games.solitaire.rules import OPTIONS, Column, PlayUp, Position, SolitaireRules
from cardprint.games.solitaire.search import ROUNDS, shorten, solve
from cardprint.search.budget import MEMORY, Budget

WON, LOST, UNKNOWN = Verdict.WINNABLE, Verdict.UNWINNABLE, Verdict.UNKNOWN

# Another solver's verdicts, under take-back=yes.
KNOWN = [line.split(" ", 1) for line in Path(__file__).with_name("known_deals.txt").read_text().splitlines()]

# Ranks and piles: with columns to spare, with a long stock, and with neither.
ENDINGS = ((6, (7, 5, 3, 1, 1, 0, 0)), (8, (6, 5, 3, 2, 2, 1, 1)), (7, (6, 5, 4, 3, 2, 1, 1)))

# Each way of turning the stock, and each value of one option with each of any other.
RULE_SETS = [
    (3, "unlimited", True, False),
    (3, "unlimited", False, True),
    (3, 1, True, True),
    (3, 2, False, False),
    (1, "unlimited", True, True),
    (1, "unlimited", False, False),
    (1, 1, False, False),
    (1, 2, True, True),
]
varied_house_rules = pytest.mark.parametrize(
    "options",
    [dict(zip(("draw", "passes", "split_stacks", "take_back"), values, strict=True)) for values in RULE_SETS],
    ids=lambda options: "-".join(map(str, options.values())),
)


def engine(**options):
    return SolitaireRules(rules_in_force(OPTIONS, options, "solitaire"))


def dealt(deck):
    return engine().start(Record(game="solitaire", rules={}, deck=read_cards(deck)))


def position(*columns, up, stock=""):
    """A bar in a column parts its face-down cards from its face-up ones."""
    built = [Column(*map(read_cards, column.rpartition("|")[::2])) for column in columns]
    return Position((*built, *[Column()] * (7 - len(built))), up, read_cards(stock))


def ending(rules, number, ranks, piles):
    """The top ranks of the pack, dealt to piles of these sizes and the stock, after a few random moves."""
    chance = Stream("solitaire ending", number)
    cards = chance.shuffled(card for card in PACK if card.rank > 13 - ranks)
    columns = []
    for size in piles:
        columns.append(Column(cards[1:size], cards[:1]) if size else Column())
        cards = cards[size:]
    position = Position(tuple(columns), (13 - ranks,) * 4, cards)
    for _ in range(chance.below(8)):
        if moves := rules.legal_moves(position):
            position = rules.apply(position, chance.pick(moves))
    return position


def verdict_of(rules, start, nodes=10**6):
    finding = solve(rules, start, Budget(nodes=nodes))
    if finding.verdict is WON:
        replay_win(rules, start, finding.moves)
    return finding.verdict


def explored(rules, start, capacity, budget=None, **changes):
    exploration = Exploration(layout_of(rules, start)._replace(**changes), pack(start, start), capacity)
    verdict = exploration.run(budget or Budget())
    if verdict is WON and not changes:
        replay_win(rules, start, notation(rules, start, exploration.steps))
    return verdict


def plain_search(rules, start, limit):
    """Every legal move, with nothing left out but the order of the columns."""
    seen, waiting = set(), [start]
    while waiting and len(seen) < limit:
        position = waiting.pop()
        if rules.is_won(position):
            return WON
        key = replace(position, columns=tuple(sorted(position.columns)))
        if key not in seen:
            seen.add(key)
            waiting += (rules.apply(position, move) for move in reversed(rules.legal_moves(position)))
    return UNKNOWN if waiting else LOST


def test_verdicts_agree_with_another_solver():
    rules = engine(take_back=True)
    assert [verdict_of(rules, dealt(deck)) for _, deck in KNOWN] == [verdict for verdict, _ in KNOWN]


@varied_house_rules
def test_the_search_agrees_with_a_plain_search_of_the_rules(options):
    rules, verdicts = engine(**options), Counter()
    for number in range(6):
        start = ending(rules, number, 3, (6, 2, 0, 0, 0, 0, 0))
        if (expected := plain_search(rules, start, 150)) is not UNKNOWN:
            assert explored(rules, start, 4096) is verdict_of(rules, start) is expected
            verdicts[expected] += 1
    assert verdicts[WON]
    assert verdicts[LOST]


def applies(shortcut, rules):
    open_talon = rules.draw == 1 and rules.passes is None
    needs = {
        OWED_CARDS: open_talon,
        ALIKE_PARENTS: rules.split_stacks,
        # In a single pass, the cards that are left settle the size of the waste.
        LATER_IN_STOCK: not open_talon and rules.passes != 1,
    }
    return needs.get(shortcut, True)


@varied_house_rules
def test_no_shortcut_changes_a_verdict_alone_or_with_the_others(options):
    rules, verdicts, nodes = engine(**options), Counter(), Counter()
    # Turned singly, few of them are lost.
    count = 30 if rules.draw == 1 else 12
    endings = [ending(rules, number, *ENDINGS[number % len(ENDINGS)]) for number in range(count)]
    for start in endings + [dealt(deck) for _, deck in KNOWN[:12]]:
        if (expected := explored(rules, start, 8192, shortcuts=0)) is UNKNOWN:
            continue
        verdicts[expected] += 1
        assert explored(rules, start, 2**15) is expected
        for shortcut in (0, *SHORTCUTS):
            budget = Budget()
            assert explored(rules, start, 2**17, budget, shortcuts=shortcut) is expected
            nodes[shortcut] += budget.spent
        assert expected is LOST or explored(rules, start, 2**15, open_talon=True) is not LOST
    assert verdicts[WON]
    assert verdicts[LOST]
    # A shortcut that was never taken would have passed too easily.
    assert all(nodes[shortcut] != nodes[0] for shortcut in SHORTCUTS if applies(shortcut, rules))


def places_reached(rules, start, shortcuts):
    """Every way for the cards to be unmoved, loose and up, if a small search proves a loss."""
    exploration = Exploration(layout_of(rules, start)._replace(shortcuts=shortcuts), pack(start, start), 8192)
    if exploration.run(Budget()) is not LOST:
        return None
    keys, _, (size,) = exploration._seen
    return {(unmoved & ALL, up) for unmoved, up in keys[:size, :2].tolist()}


@varied_house_rules
def test_merging_positions_leaves_none_out_of_reach(options):
    # Most wins survive a wrong merge, so verdicts alone would seldom show one.
    rules = engine(**options)
    for _, deck in KNOWN[:24]:
        if expected := places_reached(rules, dealt(deck), 0):
            for shortcut in (ALIKE_PARENTS, LATER_IN_STOCK):
                assert places_reached(rules, dealt(deck), shortcut) == expected


@varied_house_rules
def test_no_position_of_a_win_from_a_whole_deal_is_a_dead_end(options):
    rules, wins = engine(**options), 0
    for _, deck in KNOWN[:12]:
        start = dealt(deck)
        layout = layout_of(rules, start)
        trusting = Exploration(
            layout._replace(shortcuts=sum(SHORTCUTS) - DEAD_ENDS), pack(start, start), 8192
        )
        if trusting.run(Budget()) is WON:
            wins += 1
            line = replay_win(rules, start, notation(rules, start, trusting.steps))
            for position in line.positions[:60:4]:
                # A dead end would be called lost at the first node.
                assert Exploration(layout, pack(position, start), 4).run(Budget()) is not LOST
    assert wins or rules.passes


def test_a_dead_end_is_seen_without_a_search():
    # The 9♥ lies on both black Tens and on the 8♥.
    start = position("TC TS 8H | 9H", "KC | QD", up=(9, 9, 7, 9), stock="JC QC JS QS KS TD JD KD TH JH QH KH")
    assert verdict_of(engine(take_back=True), start, nodes=2) is LOST


def test_a_face_down_card_never_moves():
    assert verdict_of(engine(), position("KH JH | QH", up=(13, 13, 10, 13))) is LOST
    assert verdict_of(engine(), position("KH QH | JH", up=(13, 13, 10, 13))) is WON


def test_the_last_card_of_a_short_packet_can_be_played():
    assert verdict_of(engine(passes=1), position(up=(13, 13, 9, 13), stock="KH QH JH TH")) is WON
    assert verdict_of(engine(), position(up=(13, 13, 9, 13), stock="KH TH JH QH")) is LOST


def test_a_card_may_have_to_go_up_and_come_straight_back_down():
    # The Q♣ lies on both red Kings, so it can only go up. Then the red Jacks need both black Queens.
    start = position("KD KH | QC", "9H TD JH | JD", "TH", "KS QH", "KC QD", up=(11, 9, 8, 12))
    assert verdict_of(engine(), start) is LOST
    assert verdict_of(engine(take_back=True), start) is WON


def test_a_node_budget_gives_the_same_answer_every_time():
    start = dealt(KNOWN[0][1])
    assert solve(engine(), start, Budget(nodes=10**5)) == solve(engine(), start, Budget(nodes=10**5))
    assert verdict_of(engine(), start, nodes=5) is UNKNOWN


def test_a_full_table_proves_nothing():
    assert explored(engine(), dealt(KNOWN[0][1]), 10) is UNKNOWN


def test_a_widened_search_carries_on_where_it_stopped():
    for _, deck in KNOWN[:12]:
        start = dealt(deck)
        roomy, cramped = (Exploration(layout_of(engine(), start), pack(start, start), n) for n in (4096, 5))
        at_once, by_stages = Budget(), Budget()
        for capacity in (40, 300, 4096):
            cramped.run(by_stages)
            cramped.widen(capacity)
        assert cramped.run(by_stages) is roomy.run(at_once)
        assert (cramped.steps, by_stages.spent) == (roomy.steps, at_once.spent)


def test_the_largest_search_fits_in_memory():
    start = dealt(KNOWN[0][1])
    layout, last = layout_of(engine(split_stacks=False), start), ROUNDS[-1][0]
    both = [Exploration(layout, pack(start, start), capacity) for capacity in (last, MOST_POSITIONS)]
    assert sum(array.nbytes for each in both for array in (*each._seen, *each._trail)) <= MEMORY


def shortened(rules, start):
    moves = solve(rules, start, Budget(nodes=10**6)).moves
    line = replay_win(rules, start, shorten(rules, start, moves))
    assert len(line.moves) <= len(moves)
    for position, move in zip(line.positions, line.moves, strict=False):
        if aces := [card for column in position.columns for card in column.shown[-1:] if card.rank == ACE]:
            assert move in map(PlayUp, aces)
    return line.moves


def test_wins_are_short_and_play_aces_up_at_once():
    assert median(len(shortened(engine(), dealt(deck))) for _, deck in KNOWN[:3]) <= 115


@varied_house_rules
def test_shortening_keeps_to_the_house_rules(options):
    rules = engine(**options)
    starts = (ending(rules, number, 4, (4, 3, 2, 1, 0, 0, 0)) for number in range(20))
    assert shortened(rules, next(start for start in starts if verdict_of(rules, start) is WON))


def test_shortening_drops_wasted_moves():
    start = position("KS", up=(13, 13, 11, 12), stock="KH QH")
    wasteful = ["KS>2", "draw", "recycle", "draw", "QH>2", "QH>F", "KH>F", "KS>F"]
    assert len(shorten(engine(), start, wasteful)) == 4
