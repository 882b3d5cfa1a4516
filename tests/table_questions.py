"""What the tests of the table games share: questions read as a member reads them, and whole matches."""

from collections import Counter
from dataclasses import replace
from itertools import islice

from cardprint import api
from cardprint.handouts.questions import WIDEST_ABREAST
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.templates import Templates
from cardprint.page.diagram import FaceUp, Label
from cardprint.page.text import bare


def voice(game, rules):
    return Stationery("", api.Style(), Templates(None), None).voice(game, rules)


def some_questions(game, technique, rules, count, spread=True):
    """With the checks that hold for every technique. Choices that have an order are not `spread`."""
    say = voice(game, rules)
    questions = list(islice(game.questions(technique, rules, range(7000, 9000), say), count))
    assert len({question.picture.marks for question in questions}) == count
    for question in questions:
        choices = {bare(say(choice)) for choice in question.choices}
        assert 2 <= len(choices) == len(question.choices) == len(question.reasons) <= 4
        assert all(say(words) for words in (question.prompt, question.picture.words, *question.reasons))
        assert question.picture.width * question.card_width <= WIDEST_ABREAST
    for size in (2, 3, 4) if spread else ():
        letters = Counter(question.answer for question in questions if len(question.choices) == size)
        assert max(letters.values(), default=0) - min(letters[place] for place in range(size)) <= 1
    return questions


def rows_of(question):
    """The cards in the picture, by the label above them."""
    rows = {}
    for mark in question.picture.marks:
        if isinstance(mark, Label):
            row = rows[bare(mark.text)] = []
        elif isinstance(mark, FaceUp):
            row.append(mark.card)
    return rows


def name_of(words):
    return words.name.partition(".")[2]


def only_best(question, merits):
    best = max(merits)
    return [place for place, merit in enumerate(merits) if merit == best] == [question.answer]


def match(game, rules, players, number):
    """The model players' scores in each round, until somebody has won."""
    engine, rounds = game.engine(rules), []
    while not rounds or not game.winners(rules, [sum(scores) for scores in zip(*rounds, strict=True)]):
        assert len(rounds) < 100
        dealt = replace(game.cards(0, number + len(rounds), rules, players), round=len(rounds))
        played = replace(dealt, moves=tuple(game.play(dealt, number)))
        rounds.append(engine.scores(game.line(played).end))
    return rounds
