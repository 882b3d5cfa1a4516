import pytest


@pytest.fixture(autouse=True)
def _shared_deals(any_deals):
    """These tests are about what is done with deals, and not how they are found."""
