"""Links and comments in the parts of a GM's own mystery."""

import pytest

from tests.support.small_case import RIGHT, TITLE, small_pack


@pytest.mark.case("C17")
def test_a_link_in_the_clock_or_a_question_gives_no_clue_away(gather):
    where = {"text": "Where is [[A ladder]] kept?", "options": ["The attic", "The pool"], "answer": "The attic"}
    evening = gather(pack=small_pack({TITLE: {"clock": "Until [[A ladder]] falls", "where": where}})).start()
    assert evening.episode.clock == "Until something falls"
    assert evening.episode.questions[2].text == "Where is something kept?"
    assert "ladder" not in evening.everything_sent_to(evening.seats[0])


@pytest.mark.case("C17")
def test_a_comment_stays_the_gms_to_the_end(gather):
    what = {"text": "What? %%MARKER%%", "options": ["A vamp", "A demon"], "answer": "A vamp"}
    changes = {TITLE: {"clock": "Soon %%MARKER%%", "what": what}, "A ladder": {"because": "Heights. %%MARKER%%"}}
    evening = gather(players=2, pack=small_pack(changes)).start()
    evening.agree("ask_hint", question="what")
    evening.rules.result = True
    evening.agree("accuse", **RIGHT)
    assert "Heights." in [proof.because for proof in evening.episode.solution.proofs]
    assert "MARKER" not in evening.everything_sent_to(evening.seats[0])


@pytest.mark.case("C17")
def test_a_link_out_of_the_mystery_names_no_secret_of_the_desk(gather):
    pack = small_pack({"Brent": {"at": "The diner"}})
    for words in ("Very tan", "The horse is gone", "Brent wanted a friend", "I was home", "A heap of them"):
        pack = pack.replace(f"{words}.", f"{words}, says [[The Senator]] of [[The gym]].")
    evening = gather(pack=pack).start()
    evening.agree("accuse", **RIGHT | {"who": "Coach"})
    sent = evening.everything_sent_to(evening.seats[0])
    assert ("Very tan, says something of The gym." in sent, "Senator" in sent) == (True, False)
