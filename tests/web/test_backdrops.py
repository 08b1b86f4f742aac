"""A scene's title picks the drawing behind it."""

import re
import tomllib
from xml.etree import ElementTree

import pytest

from homeroom.games import GAMES
from homeroom.web.drawing.backdrops import NOWHERE, _vocabulary, backdrop
from homeroom.web.drawing.rendering import render

VALLEY, COVE = GAMES["sweet-valley-hell"], GAMES["vitality-is-bizaare"]
in_both_games = pytest.mark.parametrize("game", [VALLEY, COVE], ids=["valley", "cove"])


def drawings(game):
    """By the kind of place."""
    rules = re.findall(r'(.*) \{ background-image: url\("(.*?)"', (game.folder / "static/theme.css").read_text("utf-8"))
    return {kind: path for selector, path in rules for kind in re.findall(r'data-backdrop="(\w+)"', selector)}


@in_both_games
@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("The school library", "library"),
        ("The library parking lot", "street"),
        ("Ambush in the GYM!", "gym"),
        ("Detention in the library", "library"),
        ("Picnic at the lake", "shore"),
        ("Study hall in the cafeteria", "hall"),
        ("Detention at school", "classroom"),
        ("Art class", "studio"),
        ("Party at the beach", "shore"),
        ("The loft over the lanes", "attic"),
        ("The diner, after class", "diner"),
        ("Rosa’s Café", "diner"),
        ("The boiler room", "basement"),
        ("Tiffany's room", "room"),
        ("Night in the kiln room", "studio"),
        ("The map room", "page"),
        ("The post office", "waiting"),
        ("The principal's office", "office"),
        ("The nurse's office", "ward"),
        ("The bowling alley", "lanes"),
        ("Down by the docks", "shore"),
        ("Behind the gym", "town"),
        ("The corridor outside the gym", "corridor"),
        ("A small promise", "page"),
        ("🎲", "page"),
        ("", "town"),
    ],
)
def test_a_typed_title_gets_the_place_that_it_names(game, title, kind):
    assert backdrop(game, title) == kind


@pytest.mark.parametrize(
    ("game", "title", "kind"),
    [
        (VALLEY, "Suds City", "laundry"),
        (VALLEY, "St. Brendan’s bingo hall", "hall"),
        (VALLEY, "The Starlite Drive-In", "street"),
        (VALLEY, "City Hall plaza", "street"),
        (COVE, "St. Brendan’s Hospital", "ward"),
        (VALLEY, "Santa’s Village", "snow"),
        (COVE, "The burnt boat shed", "ruin"),
        (COVE, "The boat shed", "shed"),
        (COVE, "The ferry terminal", "waiting"),
        (COVE, "The radio station", "broadcast"),
    ],
)
def test_a_games_own_places_are_known(game, title, kind):
    assert backdrop(game, title) == kind


@in_both_games
def test_every_shipped_place_is_drawn_as_a_place(game):
    stock, starter = game.episodes.stock(), tomllib.loads(game.starter.read_text("utf-8"))
    names = [place.name for place in (*stock.places, *stock.hideouts, *(plot.scene for plot in stock.plots))]
    names += [card["title"] for card in starter["cards"] if card.get("topic") == "Places"]
    wheres = [card["part"]["where"] for card in starter["cards"] if "where" in card.get("part", {})]
    names += [option["name"] for option in wheres[0]["options"]]
    assert [name for name in names if backdrop(game, name) == NOWHERE] == []


@in_both_games
def test_no_ambush_is_taken_indoors_by_a_word_of_its_title(game):
    files = (game.episodes.folder / "stock").glob("*.toml")
    titles = [title for path in files for title in titles_with_foes(tomllib.loads(path.read_text("utf-8")))]
    assert titles
    assert {backdrop(game, title) for title in titles} <= {NOWHERE, "street"}


def titles_with_foes(data):
    if isinstance(data, dict) and "foes" in data:
        yield data["title"]
    elif isinstance(data, dict | list):
        for inner in data.values() if isinstance(data, dict) else data:
            yield from titles_with_foes(inner)


@in_both_games
def test_only_places_out_of_doors_are_left_to_the_drawing_of_the_town(game):
    kinds = {NOWHERE, *(kind for words in _vocabulary(game) for kind in words.values())}
    assert kinds - set(drawings(game)) <= {"town", "street", "shore"}
    for path in drawings(game).values():
        picture = (game.folder / "static" / path).read_bytes()
        assert ElementTree.fromstring(picture).tag.endswith("svg")
        assert len(picture) < 6000


@in_both_games
def test_the_stage_and_the_screen_show_the_same_place(game):
    context = {"scene": "The library", "text": "", "is_gm": False, "clocks": (), "previously": None}
    for template in ("stage/place.html", "screen/place.html"):
        assert 'data-backdrop="library"' in render(template, game, **context)


def test_a_tiny_hideout_is_not_drawn_as_a_warehouse():
    cove = GAMES["vitality-is-bizaare"]
    assert [backdrop(cove, name) for name in ("The weather hut", "The bridge tender’s booth")] == ["woods", "street"]


def test_no_hideout_without_electricity_is_drawn_with_a_lit_lamp():
    dark = [place.name for place in COVE.episodes.stock().hideouts if "where-no-power" in place.limits]
    assert dark
    assert not {backdrop(COVE, name) for name in dark} & {"room", "shed", "basement"}
