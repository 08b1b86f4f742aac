"""A GM's own plots, people and places."""

import re
import tomllib
from pathlib import Path

import pytest
import tomli_w

from homeroom.games import GAMES
from homeroom.substitute.writer.episode import as_case, write_episode
from homeroom.table.episode.hooks import Order
from homeroom.table.story.case.checks import problems_of
from tests.support.tables import Table

MANUAL = (Path(__file__).parents[2] / "docs/episodes.md").read_text("utf-8")
MORE = re.search(r"^```toml\n(# more.toml.*?)^```", MANUAL, re.M | re.S)[1]
VALLEY = GAMES["sweet-valley-hell"]
SHIPPED = VALLEY.episodes.stock()
PERSON, PLACE, WHAT = SHIPPED.people[0], SHIPPED.places[0], SHIPPED.whats[0]


@pytest.fixture(scope="module")
def table():
    return Table()


def with_a_plot_and_a_place():
    """The manual's file, and renamed copies of shipped pieces."""
    plot, place = (piece.model_dump(mode="json", exclude_defaults=True) for piece in (SHIPPED.plots[0], PLACE))
    for clue in (*place["alibis"], *place["records"]):
        clue["title"] += " again"
    return tomllib.loads(MORE) | {"plots": [plot | {"key": "mine"}], "places": [place | {"name": "The annex"}]}


def test_added_pieces_turn_up_in_sound_episodes_until_they_are_undone():
    table = Table()
    added = table.gm("load_stock", text=tomli_w.dumps(with_a_plot_and_a_place()))
    stock = VALLEY.episodes.stock(table.state.story.casebook.stock)
    few = stock.but(plots=stock.plots[-1:], people=stock.people[-12:], places=stock.places[-5:])
    cases = [as_case(write_episode(few, Order(seed))) for seed in range(6)]
    assert all(not problems_of(case.cards) and "The annex" in case.places for case in cases)
    assert any("Wendell Oakes" in case.people for case in cases)
    table.undo(added)
    assert table.state.story.casebook.stock == ()


@pytest.mark.case("C19")
def test_a_file_that_another_needs_stays_or_takes_the_other_with_it():
    table, whole = Table(), tomllib.loads(MORE)
    limits, people = (tomli_w.dumps({"game": whole["game"], key: whole[key]}) for key in ("limits", "people"))
    first, second = (table.gm("load_stock", text=text) for text in (limits, people))
    assert table.refused("gm", "load_stock", text=people).code == "already_there"
    assert "Wendell Oakes" in table.refused("gm", "drop_stock", stock=first.created[0]).message
    table.undo(table.gm("drop_stock", stock=second.created[0]))
    table.undo(first)
    assert table.state.story.casebook.stock == ()


def test_a_stored_file_that_no_longer_fits_is_passed_over():
    stored = (MORE.replace("Wendell Oakes", PERSON.name), "not TOML")
    assert VALLEY.episodes.stock(stored) == SHIPPED
    assert all(file.problems for file in VALLEY.episodes.stock_files(stored))


def test_files_are_limited_in_size_and_number():
    table = Table()
    assert table.refused("gm", "load_stock", text=MORE + "#" * 200_000).code == "too_much_stock"
    twists = [f'game = "{table.game}"\ntwists = ["Twist {number}."]' for number in range(11)]
    for text in twists[:10]:
        table.gm("load_stock", text=text)
    assert table.refused("gm", "load_stock", text=twists[10]).code == "too_much_stock"


@pytest.mark.case("C10", "C18")
@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("game", "vitality-is-bizaare", "this table plays"),
        ("people.0.name", PLACE.name.upper(), "Two things are called"),
        ("people.0.name", "Secret", "can’t be a name or a title"),
        ("people.0.name", "W" * 75, "at most 60 characters"),
        ("people.0.mark", PERSON.mark, "Two people have the mark"),
        ("people.0.token.thing", "a pad\nof passes", "on one line"),
        ("people.0.token.thing", PERSON.token.thing, "Who owns"),
        ("people.0.open_limit.key", WHAT.limits[0], "can bear on only one question"),
        ("people.0.account", "{place} {detail} {detail}", "{detail} once"),
        ("people.0.about", "x" * 2001, "people, entry 1, about: a text can have at most 2,000"),
        ("people.0.foe.kind", "humna", "In “Wendell Oakes”"),
        ("limits.1.key", "no-whistling", "Two limits have the key"),
        ("limits.0.traces.0.title", SHIPPED.plots[1].threat.title, "two things are called"),
        ("places.0.presences", ["{name} is here."], "places, entry 1, presences” needs at least 2"),
        ("places.0.spots.0.skill", "Juggling", "In “The annex”: the skill"),
        ("places.0.spots.0.label", PLACE.spots[1].label, "two spots have the label"),
        ("places.0.alibis.0.spot", 6, "is at spot 6"),
        ("plots.0.scene.spots", [], "scene, spots” needs at least 3"),
        ("plots.0.titles", [PERSON.name], "In “mine”: two things are called"),
        ("plots.0.last.title", SHIPPED.plots[0].threat.title, "In “mine”: two things are called"),
        ("plots.0.threat.topics", ["Gor"], "Did you mean “Gore”?"),
        ("plots.0.without", ["Nobody Known"], "in “without”"),
        ("plots.0.without", [person.name for person in SHIPPED.people[3:]], "aren’t enough suspects"),
        ("plots.0.muscle", [{"kind": "vamp", "cuont": 2}], "In “mine”"),
        ("topics", [f"Topic {number}" for number in range(39)], "at most 40 topics"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_would_break_an_episode_is_refused_with_its_place(table, path, value, reason):
    holder = stock = with_a_plot_and_a_place()
    *steps, last = (int(step) if step.isdecimal() else step for step in path.split("."))
    for step in steps:
        holder = holder[step]
    holder[last] = value
    assert reason in table.refused("gm", "load_stock", text=tomli_w.dumps(stock)).message
