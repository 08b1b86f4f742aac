import pytest

from homeroom.games import GAMES
from homeroom.table.core.refusal import Malformed
from homeroom.table.files import toml

TEEN = 'game = "sweet-valley-hell"\nname = "Tiffany"\nfight = "d6"\nsosh = "d6"\n'


@pytest.mark.case("C18", "C23")
@pytest.mark.parametrize(
    ("more", "complaint"),
    [
        ("granted.body = true", "“granted, body” must be a whole number"),
        ("granted = {\n  body = 6,\n}", "In TOML 1.0, a table in { } stays on one line"),
        (".".join(["a"] * 20_000) + " = 1", "more than 16 dotted parts"),
        ("[" + " . ".join(['"a=,"'] * 20_000) + "]", "more than 16 dotted parts"),
        ("notes = {" + ".".join(["'a'"] * 20_000) + " = 1}", "more than 16 dotted parts"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_that_would_be_misread_or_take_too_long_is_refused(more, complaint):
    with pytest.raises(Malformed) as caught:
        GAMES["sweet-valley-hell"].read_character(TEEN + more)
    assert complaint in caught.value.message


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_dots_in_a_text_or_a_comment_are_no_key(quotes):
    dots = "a." * 100
    assert toml.parse(f"# {dots}\nnotes = {quotes}{dots}{quotes}\n") == {"notes": dots}
