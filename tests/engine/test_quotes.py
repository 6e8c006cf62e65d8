"""How a quote words its figures."""

import pytest

from droidbay.engine.quotes import percent


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0, "0%"), (0.0009, "<0.1%"), (0.001, "0.1%"), (0.5, "50%"), (0.999, "99.9%"), (0.9991, ">99.9%"), (1, "100%")],
)
def test_a_chance_is_never_rounded_to_nothing_or_to_certainty(chance, words):
    assert percent(chance) == words
