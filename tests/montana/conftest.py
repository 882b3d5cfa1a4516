from dataclasses import replace

import pytest

from cardprint import api


@pytest.fixture(scope="session")
def week():
    return api.week("montana", seed="ideas", start="2027-01-04", jobs=1)


@pytest.fixture(scope="session")
def graded(week):
    """A deal of each level."""
    return list({record.level: replace(record, date=None) for record in week}.values())
