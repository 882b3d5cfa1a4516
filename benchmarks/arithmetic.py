"""Sums for the training programs, which must come out the same to the last bit on every computer.

Adding, multiplying, dividing and square roots do. The system's `exp` and NumPy's matrix products don't.
"""

from cardprint.search.kernel import inner

HALVINGS = 20


@inner
def exp(power: float) -> float:
    """Good to about five figures."""
    result = 1 + power / 2**HALVINGS
    for _ in range(HALVINGS):
        result *= result
    return result
