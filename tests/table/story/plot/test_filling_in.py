"""Links on held cards and shown clocks follow what their readers know, whatever the order."""

import random

import pytest

from homeroom.table.core.link_text import LINK
from homeroom.table.core.readers import SCREEN

VANE, MASK = "Cornelius Vane", "The Lamplighter"
TEXTS = {
    "Net loft": "It faces [[Boathouse]].",
    "Boathouse": "[[Cornelius Vane]] rents it. %%So does [[Ledger]].%%",
    "Tide chart": "[[Cornelius Vane]] hid it in [[Net loft]]. It marks [[Boathouse]] and [[Ledger]].",
}
LINKS = {"Net loft": ["Boathouse"], "Boathouse": [VANE], "Tide chart": [VANE, "Net loft", "Boathouse", "Ledger"]}


@pytest.fixture
def vane(write):
    return write(VANE, topic="NPCs", alias=MASK, foe={"kind": "vamp"})


def known(table, seat):
    """By true title, what that reader calls each page."""
    return {VANE if page.title == MASK else page.title: page.title for page in table.view(seat).notebook.pages}


def clock_titles(table, *seats):
    return {clock.title for seat in (SCREEN, *seats) for clock in table.view(seat).notebook.clocks}


@pytest.mark.case("C7")
@pytest.mark.parametrize("seed", range(12))
def test_a_link_is_named_for_just_those_who_know_its_card(table, ana, ben, write, pages, vane, seed):
    dice, cards = random.Random(seed), {title: write(title, text) for title, text in TEXTS.items()}
    write("Ledger")
    table.insist("set_clock", title="[[Cornelius Vane]] burns [[Boathouse]]", segments=4, shown=True)
    steps = [(verb, card) for card in (*cards.values(), vane) for verb in ("tell", "pass", "pass")]
    steps += [("stage", vane), ("stage", vane), ("add", cards["Tide chart"])]
    npc, kept_back, common = None, None, dict[str, dict[str, str]]()
    for verb, card in dice.sample(steps, len(steps)):
        own = table.state.story.notebook.cards
        tellers = [seat for seat in (ana, ben) if card in own.get(seat, {}) and card not in own.get(SCREEN, {})]
        if verb == "stage" and npc:
            table.insist("reveal", character=npc, facets=["name"])
        elif verb == "stage":
            (npc,) = table.insist("bring_on", note=card).created
        elif verb == "add" and any(card in held for held in own.values()):
            table.gm("write_note", note=(kept_back := card), text=TEXTS["Tide chart"] + " It is forged.")
        elif verb == "pass" and tellers:
            other = ben if tellers[0] == ana else ana
            table.send(tellers[0], "pass_on", note=card, seat=dice.choice([other, other, None]))
        elif card != kept_back:
            table.insist("tell_note", note=card, seat=(hearer := dice.choice([ana, ben, ana, ben, None])))
            if hearer is None:
                # New words for everyone also name what each player holds.
                common[card] = dict(known(table, ana).items() & known(table, ben).items())
        for seat in (ana, ben, SCREEN):
            for title, page in ((title, page) for title, page in pages(seat).items() if title in TEXTS):
                called = common.get(cards[title], {}) | known(table, seat)
                links = [link["name"] for link in LINK.finditer(page.text)]
                assert links == [called[name] for name in LINKS[title] if name in called]
                assert all(word in links for word in (*TEXTS, "Ledger", VANE, MASK, "forged") if word in page.text)
        called = known(table, SCREEN)
        place = called.get("Boathouse", "something")
        assert clock_titles(table, ana, ben) == {f"{called.get(VANE, 'Someone')} burns {place}"}


@pytest.mark.parametrize("shown_at", range(2))
def test_a_shown_clock_goes_back_with_an_undo(table, ana, vane, shown_at):
    def show(step):
        if step == shown_at:
            table.insist("set_clock", title="[[Cornelius Vane]] sets sail", segments=4, shown=True)

    show(0)
    arrival = table.gm("bring_on", note=vane)
    show(1)
    unmasking = table.gm("reveal", character=arrival.created[0], facets=["name"])
    assert clock_titles(table, ana) == {f"{VANE} sets sail"}
    table.insist("undo", entry=unmasking.number)
    assert clock_titles(table, ana) == {f"{MASK} sets sail"}
    table.insist("undo", entry=arrival.number)
    assert clock_titles(table, ana) == {"Someone sets sail"}


@pytest.mark.case("C8")
def test_a_new_disguise_does_not_take_the_old_ones_place(table, ana, ben, write, pages, vane):
    (npc,) = table.gm("bring_on", note=vane).created
    table.gm("tell_note", note=(clue := write("Boathouse", TEXTS["Boathouse"])), seat=ana)
    table.gm("set_clock", title="[[Cornelius Vane]] sets sail", segments=4, shown=True)
    table.gm("move", character=npc, place="backstage")
    table.insist("write_note", note=vane, alias="The Moth")
    table.insist("move", character=npc, place="scene")
    table.send(ana, "pass_on", note=clue, seat=ben)
    assert "The Moth" in pages(ana)
    assert {pages(seat)["Boathouse"].text for seat in (ana, ben)} == {f"[[{MASK}]] rents it."}
    assert clock_titles(table, ana) == {f"{MASK} sets sail"}


def test_a_vague_link_follows_its_card_through_new_titles(table, ana, write, pages):
    boathouse = write("Boathouse")
    table.gm("tell_note", note=write("Net loft", TEXTS["Net loft"]))
    for title in ("Slipway", "Dry dock"):
        table.gm("tell_note", note=boathouse, title=title)
        assert pages(ana)["Net loft"].text == f"It faces [[{title}]]."


def test_undoing_one_telling_leaves_the_link_that_a_later_one_named(table, ana, write, pages):
    table.gm("tell_note", note=write("Map", "[[Pier]] faces [[Mill]]."))
    first, _ = (table.gm("tell_note", note=write(title, topic="Places")) for title in ("Pier", "Mill"))
    table.insist("undo", entry=first.number)
    assert pages(ana)["Map"].text == "A certain place faces [[Mill]]."


def test_a_link_that_is_filled_in_is_no_news_to_pass_back(table, ana, ben, write, pages):
    boathouse, clue = write("Boathouse"), write("Net loft", TEXTS["Net loft"])
    table.gm("tell_note", note=clue, seat=ben)
    table.send(ben, "pass_on", note=clue, seat=ana)
    table.gm("tell_note", note=boathouse)
    assert (pages(ana)["Net loft"].up_to_date, pages(ben)["Net loft"].up_to_date) == ((ben,), (ana,))
    table.send(ana, "pass_on", note=clue, seat=ben)
    assert (pages(ana)["Net loft"].passed_by, pages(ben)["Net loft"].passed_by) == ((ben,), ())


def test_an_unmasking_tells_the_gm_only_what_a_clock_read_before_and_now(table, ana, write, vane):
    clock = {"title": f"[[{VANE}]] waits", "segments": 4, "shown": True}
    assert "[[Name|someone]]" in str(table.refused("gm", "set_clock", **clock))
    table.insist("set_clock", **clock)
    (npc,) = table.insist("bring_on", note=vane).created
    for card in (vane, write("Boathouse", TEXTS["Boathouse"])):
        table.insist("tell_note", note=card)
    table.insist("reveal", character=npc, facets=["name"])
    assert table.told()[-1] == f"Players now read the clock “{MASK} waits” as “{VANE} waits”."
    assert not table.view().desk.outdated
