"""The Director reads true names, and each player the name that they knew."""

import pytest

from homeroom.table.core.refusal import Refusal
from homeroom.table.story.plot.recaps.markdown import as_markdown
from tests.support.tables import GM

pytestmark = pytest.mark.case("C7")


def recap_for(table, seat):
    return "".join(as_markdown(table.live.recap(seat, session)) for session in range(table.state.story.session + 1))


def test_someone_backstage_is_named_to_the_director_alone(table, ben):
    zoe = table.student("Zoë", "Temporal Jaunt")
    lurker = table.adult("Mr. {Voss}", backstage=True, aspect="Read Thoughts", stun=50)
    table.gm("set_order", characters=[lurker, zoe, ben])
    table.gm("call_for_roll", characters=[lurker, zoe], difficulty=5)
    table.gm("allow_aspect", use=table.use(lurker, target=ben, actions=2), text="Homesick")
    table.by(lurker, "attempt", using="STR", target=ben, damage="3", what="{a} shove", face=20)
    blow = table.answer("oppose", "oppose", table.seat(ben), face=1)
    recaps = {seat: recap_for(table, seat) for seat in (GM, table.seat(zoe), table.seat(ben))}
    table.insist("approve_jaunt", use=table.use(zoe, entry=blow.number), outcome="success")
    log = {seat: "".join(entry.model_dump_json() for entry in table.log(seat)) for seat in (GM, table.seat(zoe))}
    assert "Something unseen" not in log[GM] + recaps[GM]
    for words in ("Mr. {Voss} attacks Ben, “{a} shove”", "asks Mr. {Voss} for a roll", "back to: Mr. {Voss} attacks"):
        assert words in log[GM]
    assert "back to: Something unseen attacks Ben" in log[table.seat(zoe)]
    assert "Mr. {Voss} attacks Ben" in recaps[GM]
    for seat in (table.seat(zoe), table.seat(ben)):
        assert "Something unseen attacks Ben" in recaps[seat]
        assert "Voss" not in table.everything_sent_to(seat) + recaps[seat]


def test_a_reading_of_someone_backstage_has_their_name_for_the_director_alone(table):
    wren, lurker = table.student("Wren", "Read Thoughts", RSIL=2), table.adult(backstage=True)
    table.gm("allow_aspect", use=table.gm("use_aspect", character=wren, target=lurker).created[0], text="Smoke")
    titles = [table.play(seat).readings[0].title for seat in (GM, table.seat(wren))]
    assert titles == ["Mr. Voss’s surface thoughts", "Something unseen’s surface thoughts"]


def test_a_players_account_keeps_the_name_that_they_knew_and_the_lists_have_one_name(table, ana):
    adult = table.adult("The janitor")
    for name in ("Mr. Voss", "Odell Voss"):
        table.by(ana, "attempt", using="STR", target=adult, damage="Something harmless")
        table.set(adult, name=name)
    assert "Ana attacks Odell Voss (× 2)" in recap_for(table, GM)
    assert "You attack the janitor" in recap_for(table, table.seat(ana))
    assert "Ana attacks Odell Voss (× 2)" in recap_for(table, table.seat(ana))
    assert "Mr. Voss now goes by Odell Voss." in recap_for(table, table.seat(ana))


def test_an_overruling_has_the_true_name(table, ana):
    voss = table.adult(alias="The janitor")
    table.set(voss, stun=0)
    entry = table.insist("attempt", character=voss, using="STR", difficulty=10)
    assert [line.text for line in entry.lines if "Overruled" in line.text] == [
        "Overruled: Mr. Voss is unconscious and bleeding."
    ]


def test_the_directors_recap_has_todays_name_for_whoever_was_behind_an_unknown_sender(table, ana):
    adult = table.adult("Vera Crowe")
    table.gm("say", to=table.seat(ana), speaker=adult, unknown="Unknown number", text="Come alone.")
    table.set(adult, name="Vera Nightshade")
    assert "Vera Nightshade, as Unknown number, writes to Ana" in recap_for(table, GM)
    assert "An unknown number writes to you" in recap_for(table, table.seat(ana))


def test_taking_away_the_alias_of_someone_met_asks_first_and_unmasks_them(table, ben):
    voss = table.adult(alias="The man in the slicker")
    with pytest.raises(Refusal, match=r"everyone learns that this is Mr\. Voss"):
        table.gm("edit_character", character=voss, alias="")
    cleared = table.insist("edit_character", character=voss, alias="")
    assert [line.text for line in table.log(GM)[-1].lines] == [
        "Mr. Voss now has no alias.",
        "The man in the slicker turns out to be Mr. Voss.",
    ]
    table.undo(cleared)
    assert "Voss" not in table.everything_sent_to(table.seat(ben))
