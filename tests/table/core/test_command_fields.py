import pytest


@pytest.mark.case("C18")
@pytest.mark.parametrize(
    ("command", "fields", "named"),
    [
        ("add_monster", {"kind": "vamp", "backstage": True, "body": True}, "body"),
        ("set_purse", {"seat": "gm", "pops": False}, "pops"),
        ("roll", {"dice": "2d6", "faces": [3, True]}, "faces"),
        ("line_up", {"foes": [{"kind": "vamp", "mob": False, "count": True}]}, "count"),
    ],
)
def test_true_or_false_is_not_taken_for_a_number(table, command, fields, named):
    refusal = table.refused("gm", command, **fields)
    assert (refusal.code, refusal.message) == ("malformed", f"“{named}” must be a whole number.")


def test_a_forms_number_is_read_from_its_text(table):
    assert table.body(table.monster("vamp", body="3", backstage=True)) == 3


def test_a_row_past_the_tenth_is_read_like_the_others(table):
    assert len(table.gm("line_up", **{f"foes.{row}.kind": "vamp" for row in range(12)}).created) == 12
