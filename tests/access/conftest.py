from shutil import copyfile

import pytest
from anyio.from_thread import start_blocking_portal

from droidbay.app.campaign import Campaign
from droidbay.web import searches
from droidbay.web.app import create_app
from tests.access.seats import RULESETS, SharedTable, seated
from tests.party import Party


@pytest.fixture(scope="session")
def shared_app():
    app = create_app(None)
    # The stream of changes ends after its first event.
    app.state.stopping = lambda: True
    # That would stop every search too.
    app.dependency_overrides[searches.reporting_progress] = lambda: lambda doing: None
    # One event loop for every request halves the time that each takes.
    with start_blocking_portal() as app.state.portal:
        yield app


@pytest.fixture(scope="session")
def starts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DROIDBAY_HOME", str(folder / "home"))
        return {rules: seated(Party.new(folder / f"{rules}.droidbay", rules)).campaign.path for rules in RULESETS}


@pytest.fixture
def share(shared_app, starts, tmp_path):
    return lambda rules: SharedTable(shared_app, Campaign(copyfile(starts[rules], tmp_path / "table.droidbay")))


@pytest.fixture(params=RULESETS)
def table(request, share):
    return share(request.param)


@pytest.fixture
def d6(share):
    return share("d6")


@pytest.fixture
def classic(share):
    return share("classic")
