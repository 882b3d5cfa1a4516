import pytest

from cardprint import api
from cardprint.core.levels import Level


@pytest.fixture(scope="session")
def graded():
    """A deal of each level."""
    return [api.deal("montana", seed="coach", level=level, count=1, jobs=1)[0] for level in Level]
