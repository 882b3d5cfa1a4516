"""What follows from declaring a job."""

from inspect import Parameter

import pytest

from cardprint import api
from cardprint.jobs import JOBS, job_named

SUPPLIED = {"game", "order", "style", "progress", "members", "league"}


@pytest.mark.parametrize("name", JOBS)
def test_a_jobs_functions_are_public_and_their_keywords_are_all_options(name):
    job = job_named(name)
    functions = job.calls or [*filter(None, (job.make, job.print))]
    keywords = {key for key, each in job.parameters.items() if each.kind is Parameter.KEYWORD_ONLY}
    assert keywords <= {*job.options, *job.common, *SUPPLIED, "club"}
    assert any(getattr(api, function.__name__, None) is function for function in functions)
