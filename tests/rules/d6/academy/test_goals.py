"""The code that practice, training or study aims at."""

import pytest

from tests.rules.d6.academy.school import SKILL


@pytest.mark.parametrize(("kind", "code"), [("practise", "3D+2"), ("train", "3D+2"), ("study", "4D")])
def test_the_code_that_one_has_is_no_goal(school, kind, code):
    school.knows("4D")
    school.refuses("already has", kind, "Musel", SKILL, code)
