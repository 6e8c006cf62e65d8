"""A library's droid as a dealer sells it: the same build, with nothing left of its life."""

from droidbay.rules.d6.droids import Droid, Part, Socket


def as_new(droid: Droid) -> Droid:
    """Return the droid whole, running and free of bugs."""
    hardware = {
        name: Socket(part=socket.part or Part(stat=name, code=droid.attributes[name], fits=droid.model))
        for name, socket in droid.hardware.items()
    }
    skills = {key: skill.without_bug().but(written=False) for key, skill in droid.skills.items()}
    return droid.with_damage("none").but(hardware=hardware, skills=skills, shut_down=False, last_roll=None)
