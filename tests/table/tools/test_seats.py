import pytest

from homeroom.host.live import JOIN_RETRY_MS
from homeroom.table.core.refusal import Refusal
from homeroom.table.tools.seats import ClaimSeat, Join


def test_a_join_sent_twice_gets_one_seat_but_an_old_id_is_no_way_in(table):
    join = Join(id="once", name="Ana")
    first = table.live.admit(table.live.invite, join)
    table.restart()
    assert table.live.admit(table.live.invite, join) == first
    table.now += 2 * JOIN_RETRY_MS
    with pytest.raises(Refusal, match="answered long ago"):
        table.live.admit(table.live.invite, join)
    assert len(table.view().seats) == 2


@pytest.mark.parametrize("change", [{"open": False}, {"renew": True}])
def test_a_closed_or_renewed_invite_lets_nobody_in(table, change):
    old = table.live.invite
    table.gm("set_invite", **change)
    with pytest.raises(Refusal, match="invite isn’t open"):
        table.live.admit(old, Join(id="late", name="Ana"))


def test_a_table_has_thirty_seats_with_different_names(table):
    for number in range(28):
        table.join(f"Player {number}")
    assert table.refused("gm", "add_seat", name="PLAYER 3").code == "name_taken"
    table.gm("add_seat", name="Joe")
    assert "at most 30 seats" in table.refused("gm", "add_seat", name="One more").message


@pytest.mark.case("C6")
@pytest.mark.parametrize("approve", [True, False])
def test_a_seat_is_handed_back_only_when_the_gm_approves(table, approve):
    ana = table.join("Ana")
    holder, _ = table.live.admit(table.live.invite, ClaimSeat(id="please", seat=ana))
    with pytest.raises(Refusal, match="hasn’t answered"):
        table.view(holder)
    table.gm("answer_claim", claim=table.prompts("claim")[0].options[0].command["claim"], approve=approve)
    winner, loser = (holder, ana) if approve else (ana, holder)
    assert table.view(winner).me.id == ana
    with pytest.raises(Refusal, match="no longer has a seat"):
        table.view(loser)


def test_nobody_can_claim_the_gms_seat_or_mark_another_player_away(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    assert table.refused(ana, "mark_away", seat=ben).code == "not_yours"
    with pytest.raises(Refusal, match="isn’t at this table"):
        table.live.admit(table.live.invite, ClaimSeat(id="sneaky", seat="gm"))
