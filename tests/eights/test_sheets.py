"""The printed pages, read back."""

import re
from dataclasses import replace

import pytest

from cardprint.core.chance import Stream
from cardprint.games.eights.game import CrazyEights, ScoredCrazyEights
from cardprint.handouts.printing import print_deals
from cardprint.page.style import Style
from tests.engines import legal_moves
from tests.pdfs import cards_in, check_pages, text_of

GAME, SCORED = CrazyEights(), ScoredCrazyEights()


def example(game, players, **chosen):
    return game.select(None, game.house_rules(chosen), players, range(2))


def printed(record, folder, **style):
    print_deals([record], out=folder, style=Style(**style), jobs=1)
    return {path.stem.rsplit("-", 1)[1]: path for path in folder.glob("*.pdf")}


def blocked_by_random_play(game, players, **chosen):
    house_rules = game.house_rules(chosen)
    rules = game.engine(house_rules)
    for number in range(500):
        record, stream, moves = game.cards(0, number, house_rules, players), Stream("blocked", number), []
        position = rules.start(record)
        while legal := legal_moves(rules, position):
            moves.append(stream.pick(legal))
            position = rules.apply(position, moves[-1])
        if rules.is_blocked(position):
            return replace(record, moves=tuple(map(str, moves)), scores=rules.scores(position))
    raise AssertionError("No round was blocked")


@pytest.mark.parametrize(("game", "players", "large"), [(GAME, 5, True), (SCORED, 7, False)])
def test_the_fullest_tables_fit_their_pages(game, players, large, tmp_path):
    files = printed(example(game, players), tmp_path, large_print=large, paper="a4")
    assert len(files) == 4
    for path in files.values():
        check_pages(path, large_print=large)


def test_the_example_tells_every_play_and_works_out_the_score(tmp_path, text_only):
    record = example(SCORED, 4)
    text = text_of(printed(record, tmp_path)["solutions"])
    line = SCORED.line(record)
    told = re.findall(r"(\d+)\.?\s+Player\s\d\s[^.]*?plays\s(\S+)", text)
    played = [cards_in(card)[0] for _, card in sorted(told, key=lambda step: int(step[0]))]
    assert tuple(played) == line.end.discards[1:]
    assert f"= {max(record.scores)}." in text


@pytest.mark.parametrize(
    ("game", "players", "chosen", "ending"),
    [(SCORED, 2, {}, "less their own"), (GAME, 4, {"partners": True}, "between them against")],
)
def test_a_round_played_by_others_is_told_to_its_blocked_end(
    game, players, chosen, ending, tmp_path, text_only
):
    text = text_of(printed(blocked_by_random_play(game, players, **chosen), tmp_path)["solutions"])
    assert "blocked" in text and ending in text


@pytest.mark.parametrize("moves", [None, ("draw",)])
def test_an_unfinished_round_says_whose_turn_it_is(moves, tmp_path, text_only):
    record = replace(SCORED.cards(0, 1, SCORED.house_rules({}), 3), moves=moves, round=1)
    assert "It is Player 2’s turn" in text_of(printed(record, tmp_path)["solutions"])
