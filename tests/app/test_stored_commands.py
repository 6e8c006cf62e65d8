import pytest

from droidbay.app.commands import asked_for
from droidbay.engine.records.base import PlayerRequest
from droidbay.refusals import Code, Refusal
from droidbay.rules.d6.ruleset import D6


def requested(action):
    return asked_for(PlayerRequest(id="request-1", player="Ana", title="", reasons=(), action=action, digest=""))


@pytest.mark.parametrize("read", [D6.action, requested])
@pytest.mark.parametrize("action", [{"kind": "polish"}, {"kind": "restart", "droid": "R2", "gently": True}])
def test_a_stored_action_with_an_unknown_kind_or_field_is_from_a_newer_version(read, action):
    with pytest.raises(Refusal) as refused:
        read(action)
    assert refused.value.code == Code.NEWER_FILE
