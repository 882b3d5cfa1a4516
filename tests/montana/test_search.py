"""The compiled search and the shortening, against the plain rules."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, islice, product

import pytest

from cardprint.core.cards import PACK, Card, Suit, read_cards
from cardprint.core.chance import Stream
from cardprint.core.errors import FalseClaimError
from cardprint.core.options import HouseRules, rules_in_force
from cardprint.core.records import Verdict
from cardprint.core.rules import replay, replay_win
from cardprint.games import patience_named
from cardprint.games.montana.kernels.exhaust import explore, keys_of, line_to, new_tree
from cardprint.games.montana.kernels.packed import KEY_BYTES, pack, pack_orders
from cardprint.games.montana.kernels.shorten import search_again, shorten
from cardprint.games.montana.rules import COLUMNS, OPTIONS, MontanaRules, Position, without_aces
from cardprint.games.montana.search import prove, solve
from cardprint.kinds.game import PLAIN_SHUFFLE
from cardprint.search.budget import Budget, Finding

FINISHED = tuple(Card(rank, suit) for suit in Suit for rank in (*range(2, 14), 1))
EVERY_HOUSE = [
    {"move-twos": twos, "reshuffle-when": when, "spaces": spaces}
    for twos, when, spaces in product(("yes", "no"), ("stuck", "any-time"), ("random", "after-run"))
]
# Between them, these have every pair of settings.
HOUSES = [EVERY_HOUSE[number] for number in (0, 3, 5, 6)]
every_house = pytest.mark.parametrize("house", HOUSES, ids=lambda house: "-".join(house.values()))


def montana(house: HouseRules) -> MontanaRules:
    return MontanaRules(rules_in_force(OPTIONS, house, "Montana"))


USUAL = montana({})


def shuffle(number: int, reshuffles: int = 0) -> Position:
    stream = Stream("test/shuffle", number)
    deck, *orders = (stream.shuffled(PACK) for _ in range(reshuffles + 1))
    return Position(without_aces(deck), tuple(orders))


def endgame(number: int, reshuffles: int, columns: int = 3) -> Position:
    """A finished game with its last columns shuffled."""
    loose = [place for place in range(len(FINISHED)) if place % COLUMNS >= COLUMNS - columns]
    cards = iter(Stream("test/endgame", number).shuffled(FINISHED[place] for place in loose))
    deck = [next(cards) if place in loose else card for place, card in enumerate(FINISHED)]
    return replace(shuffle(number, reshuffles), places=without_aces(deck))


def swapped(pairs: str) -> Position:
    """A finished game in which pairs of cards have changed places."""
    deck, cards = list(FINISHED), read_cards(pairs)
    for one, other in zip(cards[::2], cards[1::2], strict=True):
        here, there = deck.index(one), deck.index(other)
        deck[here], deck[there] = other, one
    return Position(without_aces(deck))


def distances(rules: MontanaRules, position: Position, most: int) -> dict[Position, int]:
    """Plain breadth-first search, which stops soon after `most` positions."""
    found, queue = {position: 0}, deque([position])
    while queue and len(found) < most:
        parent = queue.popleft()
        for move in rules.legal_moves(parent):
            if (child := rules.apply(parent, move)) not in found:
                found[child] = found[parent] + 1
                queue.append(child)
    return found


def shortest_win(rules: MontanaRules, found: dict[Position, int]) -> int | None:
    return min((distance for position, distance in found.items() if rules.is_won(position)), default=None)


def wins(rules: MontanaRules, position: Position, moves: list[str]) -> bool:
    try:
        replay_win(rules, position, moves)
    except FalseClaimError:
        return False
    return True


def wandering_win(rules: MontanaRules, position: Position, number: int) -> list[str]:
    """Some random moves and then a win, or nothing if they lose."""
    stream, moves = Stream("test/wander", number), []
    while len(moves) < 6 and (legal := rules.legal_moves(position)):
        move = stream.pick(legal)
        position = rules.apply(position, move)
        moves.append(str(move))
    finding = solve(rules, position, Budget(nodes=20_000))
    return [*moves, *finding.moves] if finding.verdict is Verdict.WINNABLE else []


@every_house
def test_small_positions_get_the_verdict_of_plain_search(house: HouseRules) -> None:
    rules, verdicts, most = montana(house), set(), 150
    for number in range(24):
        position = endgame(number, reshuffles=number % 3)
        if len(found := distances(rules, position, most)) >= most:
            continue
        shortest = shortest_win(rules, found)
        solved, proved = (
            solve(rules, position, Budget(nodes=50_000)),
            prove(rules, position, Budget(nodes=most)),
        )
        verdicts.add(solved.verdict)
        if shortest is None:
            assert solved == proved == Finding(Verdict.UNWINNABLE)
        else:
            replay_win(rules, position, solved.moves)
            assert len(replay_win(rules, position, proved.moves).moves) == shortest
    assert verdicts == {Verdict.WINNABLE, Verdict.UNWINNABLE}


@every_house
def test_exploration_meets_the_same_positions_as_the_rules(house: HouseRules) -> None:
    rules = montana(house)
    stuck = swapped("2C 2D 5H 9S")
    twos_can_move = swapped("2C AD 7C 4S")
    for places in (stuck.places, twos_can_move.places, shuffle(1).places):
        position = replace(shuffle(2, reshuffles=2), places=places)
        found = distances(rules, position, 100)
        explore(tree := new_tree(pack(rules, position), 1000), pack_orders(position), Budget())
        met = {key: len(line_to(tree, entry)) for entry, key in enumerate(keys_of(tree))}
        expected = {pack(rules, other).tobytes()[:KEY_BYTES]: distance for other, distance in found.items()}
        assert expected.items() <= met.items()
        deepest = max(expected.values())
        assert {key for key, distance in met.items() if distance < deepest} <= expected.keys()


def test_a_won_position_needs_no_moves() -> None:
    position = Position(without_aces(FINISHED), shuffle(0, reshuffles=1).orders)
    assert solve(USUAL, position, Budget()) == prove(USUAL, position, Budget()) == Finding(Verdict.WINNABLE)
    assert shorten(USUAL, position, ()) == search_again(USUAL, position, ()) == ()


def test_a_win_without_a_reshuffle_is_preferred_to_a_shorter_one() -> None:
    rules, tempted = montana({"reshuffle-when": "any-time", "spaces": "after-run"}), 0
    for number in range(20):
        position = endgame(number, reshuffles=1, columns=4)
        if solve(rules, replace(position, orders=()), Budget()).verdict is Verdict.WINNABLE:
            assert "reshuffle" not in shorten(rules, position, solve(rules, position, Budget()).moves)
            tempted += "reshuffle" in prove(rules, position, Budget()).moves
    assert tempted


@every_house
def test_a_shuffle_that_starts_stuck_is_won_through_its_reshuffles(house: HouseRules) -> None:
    rules = montana(house)
    kings_then_aces = read_cards("KC AC KD AD KH AH KS AS")
    rest = Stream("test/stuck").shuffled(card for card in PACK if card not in kings_then_aces)
    position = replace(shuffle(3, reshuffles=3), places=without_aces((*kings_then_aces, *rest)))
    moves = solve(rules, position, Budget(nodes=500_000)).moves
    replay_win(rules, position, moves)
    replay_win(rules, position, shorten(rules, position, moves))


@pytest.mark.parametrize("number", [511245975047, 512333678244])
def test_a_deal_is_won_although_the_reshuffles_that_keep_most_cards_lose(number: int) -> None:
    game = patience_named("montana")
    start = game.start(game.cards(PLAIN_SHUFFLE, number, game.house_rules({}), 1))
    replay_win(USUAL, start, solve(USUAL, start, Budget(nodes=50_000)).moves)


def test_many_shuffles_fall_to_a_small_budget() -> None:
    solved = ((start, solve(USUAL, start, Budget(nodes=20_000))) for start in map(shuffle, range(12)))
    won = (start for start, finding in solved if wins(USUAL, start, list(finding.moves)))
    assert len(list(islice(won, 4))) == 4


@pytest.mark.parametrize("nodes", [0, 1, 1000])
def test_a_spent_budget_proves_nothing(nodes: int) -> None:
    for search in (solve, prove):
        budget = Budget(nodes=nodes)
        assert search(USUAL, shuffle(0), budget) == Finding(Verdict.UNKNOWN)
        assert nodes <= budget.spent <= 2 * nodes


def test_a_full_table_proves_nothing() -> None:
    tree = new_tree(pack(USUAL, shuffle(0)), 50)
    assert explore(tree, pack_orders(shuffle(0)), Budget()) == Finding(Verdict.UNKNOWN)


def test_a_node_budget_gives_the_same_answers_in_threads() -> None:
    def answer(number: int) -> tuple[Finding, int]:
        budget = Budget(nodes=5000)
        return solve(USUAL, shuffle(number, reshuffles=2), budget), budget.spent

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer, range(4))) == [answer(number) for number in range(4)]


@every_house
def test_a_shortened_line_wastes_no_step(house: HouseRules) -> None:
    rules, saved = montana(house), 0
    for number in range(5):
        position = endgame(number, reshuffles=2, columns=4)
        if not (moves := wandering_win(rules, position, number)):
            continue
        short = shorten(rules, position, moves)
        positions = replay_win(rules, position, short).positions
        assert len(set(positions)) == len(positions)
        assert len(short) <= len(moves)
        saved += len(moves) - len(short)
        for dropped in (*combinations(range(len(short)), 1), *combinations(range(len(short)), 2)):
            assert not wins(rules, position, [move for step, move in enumerate(short) if step not in dropped])
    assert saved


def test_searching_again_keeps_to_the_house_rules_and_the_reshuffles() -> None:
    saved = 0
    for rules, number in product(map(montana, HOUSES), range(5)):
        position = endgame(number, reshuffles=2, columns=4)
        if moves := wandering_win(rules, position, number):
            again = search_again(rules, position, moves)
            replay_win(rules, position, again)
            assert len(again) <= len(moves) and again.count("reshuffle") == moves.count("reshuffle")
            saved += len(moves) - len(again)
    assert saved


def test_searching_again_finds_a_plan_that_no_shortcut_does(monkeypatch) -> None:
    monkeypatch.setattr("cardprint.games.montana.kernels.shorten.WIDTH_IF_LONG", 2048)
    position = shuffle(10)
    moves = solve(USUAL, position, Budget(nodes=20_000)).moves
    again = search_again(USUAL, position, moves)
    replay_win(USUAL, position, again)
    assert len(again) < len(shorten(USUAL, position, moves))


def test_a_wandering_two_goes_straight_to_its_row() -> None:
    position = swapped("2C AC 2D AD")
    assert sorted(shorten(USUAL, position, ["2C>2", "2C>1", "2C>2", "2C>1", "2D>2"])) == ["2C>1", "2D>2"]


def test_one_row_is_built_before_the_next() -> None:
    position = swapped("KC AC QC AC JC AC KD AD QD AD JD AD")
    hopping = ["JC", "JD", "QC", "QD", "KC", "KD"]
    short = shorten(USUAL, position, hopping)
    assert short == ("JC", "QC", "KC", "JD", "QD", "KD")
    assert replay(USUAL, position, short).end == replay(USUAL, position, hopping).end
