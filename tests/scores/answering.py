"""Answering a job's questions in every way, as an organiser might."""

from cardprint.core.errors import CardprintError
from cardprint.scores.questions import QuestionError

REPEATABLE = ("answer", "same", "different", "leave_out")
MOST_QUESTIONS = 5


def outcomes(job, chosen=(), asked=()):
    """For each way of answering: the settings chosen, and the result or a refusal with no choice."""
    try:
        result = job(**_arguments(chosen))
    except CardprintError as error:
        result = error
    faults = (result.faults or [result]) if isinstance(result, CardprintError) else []
    question = next((fault for fault in faults if isinstance(fault, QuestionError)), None)
    if question is None or len(chosen) == MOST_QUESTIONS:
        yield chosen, result
        return
    assert str(question) not in asked, f"{chosen[-1]} did not lift: {question}"
    for choice in question.choices:
        yield from outcomes(job, (*chosen, choice.setting), (*asked, str(question)))


def _arguments(settings):
    arguments = {}
    for name, value in settings:
        if name in REPEATABLE:
            arguments.setdefault(name, []).append(value)
        elif name == "names":
            arguments[name] = value.split(",")
        else:
            arguments[name] = True if value is None else value
    return arguments
