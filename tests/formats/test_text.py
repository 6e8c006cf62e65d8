import random

import pytest

from droidbay.formats.text import read_text
from droidbay.refusals import Refusal
from tests.formats.blocks import DROID, ORGANIC


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("text", [DROID, ORGANIC], ids=["droid", "organic"])
def test_the_encodings_that_editors_save(text, encoding):
    if encoding == "cp1252":
        text = text.replace("\uf0a7", "")
    assert read_text(text.encode(encoding)) == text


def test_a_file_that_is_not_text_is_refused():
    with pytest.raises(Refusal, match="not a text file"):
        read_text(b"\x89PNG\r\n\x1a\n" + random.Random(1).randbytes(2000))


def test_a_file_over_5_mb_is_refused():
    with pytest.raises(Refusal, match="over 5 MB"):
        read_text(b"a" * 6_000_000)
