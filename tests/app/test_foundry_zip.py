import json
from io import BytesIO
from zipfile import ZipFile

from droidbay.app.campaign import Campaign
from droidbay.app.exporting import Export, export
from droidbay.app.importing import Import
from tests.formats.blocks import block


def test_several_actors_are_zipped_one_to_a_file(tmp_path):
    campaign = Campaign.create(tmp_path / "crew.droidbay", "d6")
    campaign.run(Import(text=f"{block('Wick/Oss')}\n\n{block('Wick Oss')}"))
    file = export(campaign, Export(format="foundry-zip"))
    assert (file.file_name, file.media_type) == ("crew.foundry.zip", "application/zip")
    with ZipFile(BytesIO(file.content)) as archive:
        names = {name: json.loads(archive.read(name))["name"] for name in archive.namelist()}
    assert names == {"1 Wick Oss.foundry.json": "Wick/Oss", "2 Wick Oss.foundry.json": "Wick Oss"}
    assert len(json.loads(export(campaign, Export(format="foundry")).content)) == 2
