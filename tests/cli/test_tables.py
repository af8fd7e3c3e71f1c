"""A table is the same text whether or not rich lays it out."""

import pytest

from wildpoker.cli.terminal import table
from wildpoker.display.report import Column


@pytest.mark.parametrize("letter", ["e", "é"])
@pytest.mark.parametrize("text", ["[b]Ann[/b]", "[/Ann]", ":smile:"])
def test_markup_stays_text(text, letter):
    lines = table(Column(text, [text]), Column("n", [letter], ">")).splitlines()
    assert lines == [f"{text}  n", f"{text}  {letter}"]
