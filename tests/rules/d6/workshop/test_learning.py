import pytest

from tests.rules.d6.cast import CP, blockers


def test_a_droid_teaches_in_hours(cast):
    cast.do("add", "Pilot", {"starship piloting": "7D"}, is_droid=True)
    quote = cast.ask("teach", "starship piloting", "6D+1", by="Pilot")
    assert (quote.hours, quote.cp, quote.credits, quote.chance) == (34, 126, 0, 1)


@pytest.mark.parametrize(("quick", "days", "hours"), [("ending at 4D", 14, 21), ("starting at 4D", 12, 18)])
def test_the_last_quick_pip(cast, quick, days, hours):
    cast.rules(quick_pips=quick)
    assert cast.ask("teach", "starship piloting", "4D+2", by="Vaurianne").days == days
    assert cast.ask("research", "starship piloting", "4D+2").hours == hours


@pytest.mark.parametrize(
    ("teacher", "best", "past"), [({"by": "Vaurianne"}, "6D+1", "6D+2"), ({"specialist": "6D"}, "6D", "6D+1")]
)
def test_a_teacher_needs_the_code(cast, teacher, best, past):
    assert blockers(cast.ask("teach", "starship piloting", best, **teacher)) == []
    assert blockers(cast.ask("teach", "starship piloting", past, **teacher)) == ["teacher"]


def test_learning_stops_at_7d(cast):
    assert cast.ask("research", "astrogation", "7D").cp == 3 * 20 + 3 * 24
    cast.refuses("7D", "research", "R2rien", "astrogation", "7D+1")
    cast.refuses("7D", "teach", "R2rien", "astrogation", "7D+1", specialist="12D")


def test_a_specialization_is_half_price_by_the_pip(cast):
    assert cast.ask("teach", "starship piloting: x-wing", "3D+2", by="Vaurianne").cp == 5 + 5


def test_cancelled_lessons_keep_the_pips_learned(cast):
    cast.do("teach", "R2rien", "starship piloting", "5D", by="Vaurianne")
    cast.do("wait", "5d")
    cast.do("cancel", "1")
    assert (cast.r2["skills"]["starship piloting"], cast.r2["cp"]) == ("3D+2", CP - 18)
