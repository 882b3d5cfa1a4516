import pytest


@pytest.fixture(autouse=True)
def _shared_deals(dealt_once):
    """These tests are about what is done with deals, and not how they are found."""
