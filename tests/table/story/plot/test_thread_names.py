"""A private thread follows the names that its readers have learned, and no others."""

import pytest

from tests.support.tables import GM
from tests.support.valley import ValleyTable

pytestmark = pytest.mark.case("C7")


@pytest.fixture
def table(either_game):
    return either_game


def people(table, seat):
    return [(page.title, page.earlier_names) for page in table.view(seat).notebook.pages]


def senders(table, seat):
    return [end.name for thread in table.view(seat).threads for end in thread.parties if end.id not in thread.seats]


def notices(table, seat):
    return [line.text for entry in table.log(seat) for line in entry.lines if "goes by" in line.text]


def theo(table, **fields):
    return table.gm("write_note", title="Theo", topic="NPCs", **fields).created[0]


@pytest.mark.parametrize("replying", [False, True])
def test_someone_renamed_tells_only_the_player_whom_they_write_to(table, replying):
    ana, ben, card = table.join("Ana"), table.join("Ben"), theo(table)
    table.gm("tell_note", note=card)
    table.gm("say", text="Hi", to=ana, speaker=card)
    table.gm("write_note", note=card, title="Teddy")
    assert senders(table, GM) == ["Teddy"]
    assert "Teddy" not in table.everything_sent_to(ana)
    to = table.view(GM).threads[0].id if replying else ana
    first, second = (table.gm("say", text=text, to=to, speaker=card) for text in ("Dinner", "Now"))
    assert notices(table, ana) == ["Theo now goes by Teddy."]
    assert (senders(table, ana), people(table, ana)) == (["Teddy"], [("Teddy", ("Theo",))])
    assert "Teddy" not in table.everything_sent_to(ben)
    table.undo(second)
    table.undo(first)
    assert (senders(table, ana), people(table, ana)) == (["Theo"], [("Theo", ())])


def test_someone_met_and_renamed_backstage_can_still_be_written_to(table):
    ana, card = table.join("Ana"), theo(table)
    table.gm("tell_note", note=card)
    npc = table.gm("bring_on", note=card).created[0]
    table.gm("move", character=npc, place="backstage")
    table.gm("write_note", note=card, title="Teddy")
    table.send(ana, "say", text="Where are you?", to=npc)
    assert "Teddy" not in table.everything_sent_to(ana)
    table.gm("say", text="Home", to=ana, speaker=npc)
    assert (senders(table, ana), people(table, ana)) == (["Teddy"], [("Teddy", ("Theo",))])


def test_whoever_alone_has_their_card_is_told_when_they_come_on(table):
    ana, ben, card = table.join("Ana"), table.join("Ben"), theo(table)
    table.gm("tell_note", note=card, seat=ana)
    table.gm("write_note", note=card, title="Teddy")
    table.gm("bring_on", note=card)
    assert people(table, ana) == [("Teddy", ("Theo",))]
    assert "Theo" not in table.everything_sent_to(ben)


def test_someone_masked_keeps_their_mask(table):
    ana, card = table.join("Ana"), theo(table, alias="The Mascot")
    table.gm("tell_note", note=card)
    table.gm("say", text="Hi", to=ana, speaker=card)
    table.gm("write_note", note=card, title="Teddy")
    table.gm("say", text="Boo", to=table.view(GM).threads[0].id, speaker=card)
    assert (senders(table, GM), senders(table, ana)) == (["Teddy"], ["The Mascot"])
    assert not any(name in table.everything_sent_to(ana) for name in ("Theo", "Teddy"))


def test_a_thread_follows_an_unmasking_and_its_undo():
    table = ValleyTable(None)
    ana, card = table.join("Ana"), theo(table, alias="The Mascot")
    npc = table.gm("bring_on", note=card).created[0]
    table.gm("say", text="Hi", to=ana, speaker=npc)
    unmasking = table.gm("reveal", character=npc, facets=["name"])
    assert senders(table, ana) == ["Theo"]
    table.undo(unmasking)
    assert senders(table, ana) == ["The Mascot"]
    table.host.close()


def test_the_gm_reads_the_new_name_behind_an_unknown_number(table):
    ana, card = table.join("Ana"), theo(table)
    table.gm("say", text="Hi", to=ana, speaker=card, unknown="Unknown number")
    table.gm("write_note", note=card, title="Teddy")
    thread = table.view(GM).threads[0]
    end = next(end.id for end in thread.parties if end.id != ana)
    sent = table.gm("say", text="Boo", to=thread.id, speaker=end)
    assert table.view(GM).threads[0].behind[sent.number] == "Teddy, as Unknown number"
    assert senders(table, ana) == ["Unknown number"]
    assert "Teddy" not in table.everything_sent_to(ana)
