"""Moving a droid's skill points."""


def test_points_can_be_moved_but_not_added_on_a_droid_that_has_too_many(bay):
    bay.build(skill={"search": 6}, waive=["skill_points"])

    def blockers(**skills):
        offer = bay.quote("classic.reprogram", "Roger", skills, by="Mechanic", willing=True)
        return [blocker.code for blocker in offer.blockers]

    assert (blockers(search=5), blockers(search=5, listen=1), blockers(listen=1)) == ([], [], ["skill_points"])
