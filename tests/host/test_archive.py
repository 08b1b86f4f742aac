"""Every honest export imports."""

import io
from pathlib import Path

import pytest

SAVED = Path(__file__).parent / "saved" / "reads_and_pictures.homeroom.zip"
"""From Homeroom 0.1.0. Two Reads wait for their rolls, each under the id that it was asked for with."""


@pytest.mark.case("C16")
def test_an_export_with_an_opposed_read_and_a_tested_one_imports(table):
    copy, _ = table.host.import_from(io.BytesIO(SAVED.read_bytes()))
    assert [task.use.text for task in copy.state.game.tasks.values()] == ["Who?", "Where?"]
