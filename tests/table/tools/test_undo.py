import pytest

from homeroom.store.thinning import SNAPSHOT_EVERY
from homeroom.table.core import act


def test_an_undone_entry_stays_in_the_log_and_the_undo_can_be_undone(table):
    table.gm("set_scene", title="The gym")
    last = table.gm("set_scene", title="The mall")
    for scene in ("The gym", "The mall", "The gym"):
        last = table.undo(last)
        assert table.view().scene == scene
    assert [(line.label, line.struck) for entry in table.log()[-4:] for line in entry.lines] == [
        ("", True),
        ("Undone", False),
        ("Redone", True),
        ("Undone", False),
    ]


def test_what_cannot_be_undone_says_so(table):
    ana = table.join("Ana")
    assert table.refused("gm", "undo", entry=table.log()[-1].entry).code == "cannot_be_undone"
    said = table.send(ana, "say", text="Oops")
    assert table.refused(ana, "undo", entry=said.number).code == "gm_only"
    table.undo(said)
    assert table.refused("gm", "undo", entry=said.number).code == "already_undone"
    assert table.refused("gm", "undo", entry=said.number + 1).code == "no_such_entry"


def test_a_player_asks_for_an_undo_and_the_gm_grants_or_declines_it(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    said = table.send(ana, "say", text="Oops")
    assert table.refused(ben, "ask_undo", entry=said.number).code == "no_such_entry"
    for answer in ("decline_undo", "undo"):
        table.send(ana, "ask_undo", entry=said.number)
        assert ([prompt.details[0] for prompt in table.prompts("undo")], table.prompts("undo", ben)) == (
            ["Ana: Oops"],
            [],
        )
        table.gm(answer, entry=said.number)
        assert table.prompts("undo") == []
    assert table.view(ben).log[-2].lines[0].struck
    table.gm("undo", entry=table.view().log[-1].entry)
    assert (table.view(ben).log[-3].lines[0].struck, table.prompts("undo")) == (False, [])


@pytest.mark.case("C7")
def test_undoing_a_secret_tells_other_seats_nothing(table):
    ana = table.join("Ana")
    before = table.everything_sent_to(ana)
    table.undo(table.undo(table.gm("write_note", text="The mayor did it")))
    assert table.everything_sent_to(ana) == before


def test_an_undo_from_before_the_snapshots_holds_after_a_restart(table):
    ana = table.join("Ana")
    award = table.gm("award_pops", seat=ana, pops=50)
    for _ in range(2 * SNAPSHOT_EVERY):
        table.gm("award_pops", seat=ana)
    undo = table.undo(award)
    table.undo(table.gm("award_pops", seat=ana))
    table.undo(table.live.log.entry(table.log()[150].entry))
    table.restart()
    assert table.purse(ana) == (2 + 2 * SNAPSHOT_EVERY - 1, 400)
    table.undo(undo)
    table.restart()
    assert table.purse(ana) == (2 + 2 * SNAPSHOT_EVERY - 1 + 50, 400)


@pytest.mark.case("C23")
def test_only_so_many_of_a_seats_requests_can_wait(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    *said, last = (table.send(ana, "say", text="Oops").number for _ in range(21))
    for entry in (*said, said[0]):
        table.send(ana, "ask_undo", entry=entry)
    assert table.refused(ana, "ask_undo", entry=last).code == "too_many_requests"
    table.send(ben, "ask_undo", entry=table.send(ben, "say", text="Oops").number)
    table.send(ana, "decline_undo", entry=said[0])
    table.send(ana, "ask_undo", entry=last)


def test_a_player_cannot_withdraw_anothers_request(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    said = table.send(ana, "say", text="Oops").number
    table.send(ana, "ask_undo", entry=said)
    assert table.refused(ben, "decline_undo", entry=said).code == "not_yours"


def test_an_undo_in_the_log_names_the_work_at_the_desk_that_would_go_with_it(table):
    card = table.gm("write_note", title="Bob", topic="NPCs").created[0]
    table.gm("bring_on", note=card)
    renamed = table.gm("write_note", note=card, title="Robert", secret="A page of notes")
    assert "Card changed: Robert" in " ".join(table.refused("gm", "undo", entry=renamed.number).items)


def test_the_gm_reads_an_undo_once_though_players_are_told_of_it_in_other_words(table):
    ana, ben = table.seat(table.teen("Ana")), table.seat(table.teen("Ben"))
    card = table.gm("write_note", title="The key", topic="Clues").created[0]
    told = table.gm("tell_note", note=card, seat=ana)
    table.send(ana, "pass_on", note=card, seat=ben)
    table.undo(told)
    assert [line.text for line in table.log()[-1].lines] == ["the telling of “The key”"]
    assert table.log(ben)[-1].lines[0].label == "Undone"


def test_an_undo_folds_the_log_once(table, monkeypatch):
    card, folds, rewind = table.gm("write_note", title="A key"), [], act.rewind
    monkeypatch.setattr(act, "rewind", lambda *given: folds.append(rewound := rewind(*given)) or rewound)
    table.gm("undo", entry=card.number)
    assert len(folds) == 1
