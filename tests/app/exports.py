from droidbay.app.exporting import Export, export
from tests.party import Party


def exported(party, **wanted):
    return export(party.campaign, Export(**wanted)).content.decode("utf-8-sig")


def assert_restores(party, path):
    copy = Party.new(path)
    copy.do("import", text=exported(party))
    assert (copy.records, copy.log(limit=9999), exported(copy)) == (
        party.records,
        party.log(limit=9999),
        exported(party),
    )
    return copy
