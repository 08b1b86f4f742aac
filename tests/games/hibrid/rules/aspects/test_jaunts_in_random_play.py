"""Jaunts, undos and redos in any order: the GM is asked about all that falls, and no masked name can be read."""

from contextlib import suppress
from random import Random

import pytest

from homeroom.table.core.events import Told
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.phrases import read
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.rewind import Struck
from tests.support.jaunts import jaunt
from tests.support.recaps import next_session

pytestmark = [pytest.mark.rule("V16"), pytest.mark.case("C7")]


@pytest.fixture
def vane(table, night):
    card = table.gm("write_note", topic="NPCs", title="Cornelius Vane", alias="The Lamplighter").created[0]
    table.gm("bring_on", note=card)
    return next(one.id for one in table.state.story.cast.values() if one.is_npc)


def carefully(table, command, **fields):
    """Say yes to every question. It gives the entry, and all that was listed."""
    confirm, items = [], []
    while True:
        try:
            return table.gm(command, confirm=confirm, **fields), items
        except Refusal as question:
            if not question.confirm:
                raise
            confirm.append(question.confirm)
            items += question.items


def standing(table):
    entries = table.live.log.entries(0, backwards=False)
    return {mark: fact for entry in entries for mark, fact in entry.marked() if mark[1] not in entry.struck}


def test_a_jaunt_stands_while_undoing_it_would_bring_back_a_name_that_is_masked_again(table, night, vane):
    words = ["[[Cornelius Vane]] loads the boat."]
    clock = table.gm("set_clock", title="The boat", segments=2, words=words, shown=True).created[0]
    unmasking, tick = table.gm("reveal", character=vane, facet="name"), table.gm("tick_clock", clock=clock)
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    approval = jaunt(table, night, tick)
    table.gm("delete_note", note=next(card.id for card in table.state.story.notes.values() if card.alias))
    table.undo(unmasking)
    with pytest.raises(Refusal, match=r"Unmask the Lamplighter first.*Cornelius Vane loads the boat"):
        table.undo(approval)


def test_so_too_if_only_the_notebook_would_have_it(table, night, ben, vane):
    unmasking = table.gm("reveal", character=vane, facet="name")
    approval = jaunt(table, night, table.gm("say", text="Evening.", speaker=vane))
    table.undo(unmasking)
    with pytest.raises(Refusal, match="Unmask the Lamplighter first"):
        table.undo(approval)
    table.gm("reveal", character=vane, facet="name")
    table.undo(approval)


def all_read_by(table, seat):
    recaps = (table.live.recap(seat, session) for session in range(1, table.state.story.session + 1))
    return table.everything_sent_to(seat) + "".join(recap.model_dump_json() for recap in recaps)


@pytest.mark.parametrize("jaunts", [False, True])
def test_a_linked_name_leaves_clocks_cards_and_headings_after_one_question_at_most(table, night, ben, vane, jaunts):
    clock = table.insist("set_clock", title="[[Cornelius Vane]] rows", segments=4, shown=True).created[0]
    card = table.gm("write_note", topic="Clues", title="Oar", text="Dropped by [[Cornelius Vane]].").created[0]
    unmasking = table.gm("reveal", character=vane, facet="name")
    table.undo(table.gm("set_scene", title="After [[Cornelius Vane]]"))
    table.gm("tick_clock", clock=clock)
    since = table.gm("tick_clock", clock=clock), table.gm("tell_note", note=card)
    if jaunts:
        jaunt(table, night, *since)
    table.insist("delete_note", note=next(card.id for card in table.state.story.notes.values() if card.alias))
    confirm = [table.refused("gm", "undo", entry=unmasking.number).confirm] if jaunts else []
    table.gm("undo", entry=unmasking.number, confirm=confirm)
    for seat in (table.seat(ben), table.seat(night.zoe), SCREEN):
        assert "Vane" not in all_read_by(table, seat)


@pytest.mark.parametrize("how", ["reveal", "edit_character"])
def test_a_name_that_came_out_off_the_stage_is_guarded_too(table, night, ben, vane, how):
    table.gm("move", character=vane, place="backstage")
    unmasking = table.insist(how, character=vane, **({"facet": "name"} if how == "reveal" else {"alias": ""}))
    entrance = table.insist("move", character=vane, place="scene")
    with pytest.raises(Refusal, match="still read the true name of the Lamplighter"):
        table.undo(unmasking)
    table.undo(entrance)
    table.undo(unmasking)
    assert "Vane" not in all_read_by(table, table.seat(ben))


def test_a_recap_names_a_clock_once_and_by_one_title(table, night, vane):
    clock = table.insist("set_clock", title="[[Cornelius Vane]] rows", segments=4, words=["Fog."], shown=True)
    table.gm("tick_clock", clock=clock.created[0])
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    table.gm("tick_clock", clock=clock.created[0])
    for seat, name in ((GM, "Cornelius Vane"), (SCREEN, "The Lamplighter")):
        told = table.live.recap(seat, 1).account[-1].text
        assert f"This comes of the clock “{name} rows”: Fog. That clock now stands at 2 of 4." in told


def test_the_gms_recap_has_a_clocks_own_title_whatever_players_read_when_its_words_were_told(table, night):
    card = table.gm("write_note", topic="NPCs", title="Orla Voss", alias="The Potter").created[0]
    clock = table.insist("set_clock", title="[[Orla Voss]] rows", segments=4, words=["Fog."], shown=True).created[0]
    table.gm("tick_clock", clock=clock)
    orla = table.gm("bring_on", note=card).created[0]
    table.gm("answer_cue", cue=next(iter(table.state.story.cues)), tell=True)
    table.gm("reveal", character=orla, facet="name")
    assert "Potter rows" not in table.live.recap(GM, 1).model_dump_json()


def test_a_second_answer_leaves_the_recap_when_a_later_session_undoes_its_jaunt(table, night):
    approval = jaunt(table, night)
    table.gm("close_choice", choice=night.choice, option=1)
    next_session(table)
    table.undo(approval)
    told = " ".join(chapter.text for chapter in table.live.recap(SCREEN, 1).account)
    assert ["Lie" in told, "Tell him" in told, "taken back" in told] == [True, False, False]


def test_undoing_a_jaunt_lists_the_new_votes_and_answer_and_redoing_it_lists_the_old(table, night, ben):
    approval = jaunt(table, night, night.said)
    for voter in (night.zoe, ben):
        table.send(table.seat(voter), "vote", choice=night.choice, option=1)
    undo, items = carefully(table, "undo", entry=approval.number)
    assert {"Zoë picks: Tell him", "Ben picks: Tell him", "The sheriff asks: Tell him"} <= {*items}
    old = ["The sheriff asks: Lie", "The consequence of “Lie”", "He drives off"]
    assert carefully(table, "undo", entry=undo.number)[1] == old


def own_lines(fact):
    """Less those that only repeat for the GM what their entry did."""
    is_an_aside = fact.cause and isinstance(fact.event, Told) and all(line.audience == () for line in fact.lines)
    return [] if is_an_aside else [line for line in fact.lines if line.reaches(GM)]


def is_listed(line, question):
    words = "The consequence of" if line.text == "This will have consequences." else unlinked(read(line.text, GM))
    return words in question


class Meddler:
    def __init__(self, table, night, ben, vane, seed):
        self.table, self.night, self.vane, self.chance, self.entries = table, night, vane, Random(seed), []
        link = "[[Cornelius Vane]] rows"
        self.clock = table.insist("set_clock", title=link, segments=9, words=[link] * 9, shown=True).created[0]
        self.card = table.gm("write_note", topic="Clues", title="Oar", text=link).created[0]
        # Chance alone would seldom get as far as a struck line that has the name, and that Zoë doesn't remember.
        self.turning_points = [table.gm("reveal", character=vane, facet="name").number]
        whisper = table.gm("say", text="[[Cornelius Vane]] bows.", to=table.seat(ben))
        self.turning_points.append(jaunt(table, night, whisper).number)

    def pick(self, things):
        return self.chance.choice([*things] or [0])

    def step(self):
        story, choice = self.table.state.story, self.night.choice
        command, fields = self.pick(
            [
                ("reveal", {"character": self.vane, "facet": "name"}),
                ("say", {"text": f"[[Cornelius Vane]] waits for {len(self.entries)} hours."}),
                ("say", {"text": f"It is {len(self.entries)} o’clock.", "speaker": self.vane}),
                ("tick_clock", {"clock": self.clock}),
                ("tell_note", {"note": self.card}),
                ("set_scene", {"title": "After [[Cornelius Vane]]"}),
                ("move", {"character": self.vane, "place": self.pick(["scene", "backstage"])}),
                ("answer_cue", {"cue": str(self.pick(story.cues)), "tell": True}),
                (
                    "vote",
                    {
                        "choice": choice,
                        "option": self.pick([0, 1]),
                        "seat": self.pick(self.table.state.table.players).id,
                    },
                ),
                ("close_choice", {"choice": choice, "option": 0}),
                ("approve_jaunt", {}),
                ("start_session" if self.chance.random() < 0.5 else "end_session", {}),
                *[("undo", {"entry": self.pick(self.entries[-6:])})] * 3,
                *[("undo", {"entry": self.pick(self.turning_points)})] * 2,
            ]
        )
        if command == "approve_jaunt":
            use = next(iter(story.uses), None) or self.table.use(self.night.zoe, entry=story.choices[choice].entry)
            since = self.table.state.story.uses[use].since or ()
            fields = {"use": use, "unhappen": [one.entry for one in since if self.chance.random() < 0.7]}
        before = standing(self.table)
        entry, items = carefully(self.table, command, **fields)
        self.entries.append(entry.number)
        if command in ("reveal", "approve_jaunt"):
            self.turning_points.append(entry.number)
        if command == "undo":
            self.check_all_was_listed(before, fields["entry"], items)

    def check_all_was_listed(self, before, target, items):
        """An undo's own echo needs no listing, and nor does the one entry that a redo of an undo names."""
        after, log = standing(self.table), self.table.live.log
        taken = {mark: fact for mark, fact in before.items() if mark not in after and mark[0] != target}
        taken = {mark: fact for mark, fact in taken.items() if not log.entry(mark[0]).events(Struck)}
        told = [(number, line) for (number, _), fact in taken.items() for line in own_lines(fact)]
        unlisted = {number for number, line in told if not is_listed(line, str(items))}
        assert len(unlisted) <= bool(log.entry(target).events(Struck)), (told, items)


@pytest.mark.parametrize("seed", range(6))
def test_nothing_falls_unlisted_and_no_masked_name_can_be_read_whatever_is_agreed_to(table, night, ben, vane, seed):
    gm = Meddler(table, night, ben, vane, seed)
    for _ in range(60):
        with suppress(Refusal):
            gm.step()
        if table[vane].public_name != table[vane].name:
            for seat in (table.seat(ben), table.seat(night.zoe), SCREEN):
                sent = all_read_by(table, seat)
                assert "Vane" not in sent, sent[max(0, sent.find("Vane") - 300) :][:400]
