"""What waits for its time or stays the GM's: a consequence, a secret tie, and the name behind a new mask."""

import pytest


def test_a_consequence_waits_for_the_session_that_it_names(table, ana):
    options = ["Keep quiet", {"text": "Tell her", "consequence": "She goes to the police.", "session": 3}]
    table.send(ana, "vote", choice=table.gm("pose_choice", text="Well?", options=options).created[0], option=1)
    waiting = {}
    for _ in range(2):
        table.insist("end_session")
        table.insist("start_session")
        waiting[table.state.story.session] = len(table.prompts("consequence"))
    assert waiting == {2: 0, 3: 1}


@pytest.mark.case("C20")
def test_a_choice_is_made_without_a_player_who_is_away(table, ana, ben):
    table.gm("mark_away", seat=ben)
    (choice,) = table.gm("pose_choice", text="Well?", options=["Stay", "Run"]).created
    table.send(ana, "vote", choice=choice, option=1)
    assert table.state.story.choices[choice].chosen == 1


@pytest.mark.case("C7")
@pytest.mark.parametrize(("type", "fields"), [("set_tie", {"secret": False}), ("drop_tie", {})])
def test_a_player_cannot_open_or_drop_the_gms_secret_tie_of_their_character(table, ana, ben, type, fields):
    hers, his = (table.state.story.own_character(seat).id for seat in (ana, ben))
    (tie,) = table.gm("set_tie", source=hers, words="is the twin of", target=his, secret=True).created
    assert table.refused(ana, type, tie=tie, **fields).code == "no_such_tie"


@pytest.mark.case("C7")
def test_someone_who_takes_a_new_name_and_a_mask_gives_away_neither_in_an_old_thread(table, ana, write):
    card = write("Theo", topic="NPCs")
    table.gm("tell_note", note=card)
    table.gm("say", text="Hi", to=ana, speaker=card)
    table.gm("write_note", note=card, title="Teddy", alias="The Mascot")
    table.gm("say", text="Still me", to=table.view().threads[0].id, speaker=card)
    sent = table.everything_sent_to(ana)
    assert [words in sent for words in ("Still me", "Teddy", "Mascot")] == [True, False, False]
