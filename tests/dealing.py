"""Dealing, solving and checking each deal once in a run, for tests that only need deals to print or file.

What is asked for decides each answer, so the first answer serves every later test. A test that holds one
search against another, or that changes how a game works, must do without this.
"""

from contextlib import ExitStack, contextmanager
from itertools import islice, tee
from unittest.mock import patch

from cardprint.games.hearts.puzzles.game import HeartsPuzzle
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.puzzle import PatiencePuzzle
from cardprint.kinds.table.game import TableGame
from cardprint.night.seating import planner

_answers = {}


@contextmanager
def dealing_once():
    with ExitStack() as patches:
        for owner, name, once in (
            (Patience, "select", _select),
            (Patience, "study", _by_arguments),
            (Patience, "check_claims", _by_arguments),
            (TableGame, "select", _select),
            (TableGame, "study", _by_arguments),
            (PatiencePuzzle, "posed", _by_arguments),
            (PatiencePuzzle, "check_claims", _by_arguments),
            (HeartsPuzzle, "posed", _by_arguments),
            (HeartsPuzzle, "check_claims", _by_arguments),
        ):
            patches.enter_context(patch.object(owner, name, once(getattr(owner, name))))
        yield


@contextmanager
def not_choosing(select=TableGame.select):
    """A table game's first round is taken, and the search for a better seating soon gives up."""

    def first(game, level, rules, players, numbers):
        return select(game, level, rules, players, islice(numbers, 1))

    with patch.object(TableGame, "select", first), patch.object(planner, "MOST_PATIENCE", 1_000):
        yield


def _answer(function, key, *arguments):
    if (function, key) not in _answers:
        _answers[function, key] = function(*arguments)
    return _answers[function, key]


def _by_arguments(method):
    return lambda *arguments: _answer(method, arguments, *arguments)


def _select(method):
    def select(game, level, second, third, numbers, *more, **named):
        """A seed's numbers are too many to compare, and only those that were tried can matter."""
        ahead, numbers = tee(numbers)
        key = method, game, repr((level, second, third, first := next(ahead), more, named))
        tried, record = _answers.get(key, ([], None))
        if not tried or [first, *islice(ahead, len(tried) - 1)] != tried:
            tried = []
            record = method(game, level, second, third, _noting(numbers, tried), *more, **named)
            _answers[key] = tried, record
        return record

    return select


def _noting(numbers, tried):
    for number in numbers:
        tried.append(number)
        yield number
