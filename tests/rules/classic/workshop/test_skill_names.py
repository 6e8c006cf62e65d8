"""How a typed name finds its skill."""


def test_the_start_of_two_names_for_one_skill_is_not_ambiguous(desk):
    assert desk.sheet(skill={"compu": 1}).skills == {"computer": 1}
