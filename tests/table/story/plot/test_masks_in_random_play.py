"""Whatever a GM does to a masked person, short of unmasking them, no player is sent a name that they have had."""

from contextlib import closing, suppress
from random import Random

import pytest

from homeroom.table.core.readers import SCREEN
from homeroom.table.core.refusal import Refusal
from tests.support.cove import CoveTable
from tests.support.valley import ValleyTable

TRUE_NAME = "Xanthe"
STEPS = 120


class Plotter:
    """Writes only of the masked person, always by a link, to a name that may have changed since."""

    def __init__(self, table, seed):
        self.table, self.chance, self.entries, self.names = table, Random(seed), [], [f"{TRUE_NAME} 0"]
        self.ana, self.ben = table.join("Ana"), table.join("Ben")
        if not table.state.story.in_session:
            table.gm("start_session")
        self.card = table.gm("write_note", topic="NPCs", title=self.names[0], alias="The Moth", text="Pale.").created[0]

    def new_name(self):
        self.names.append(f"{TRUE_NAME} {len(self.names)}")
        return self.names[-1]

    def commands(self):
        story, pick = self.table.state.story, lambda things: self.chance.choice([*things] or ["none"])
        link, npc, seat = f"[[{pick(self.names[-2:])}]] waits", pick(story.cast), pick([self.ana, None])
        choice = {"text": link, "options": [{"text": link, "consequence": link, "session": story.session}, "No"]}
        return [
            ("write_note", {"note": self.card, "title": self.new_name}),
            ("write_note", {"note": self.card, "alias": f"The Moth {len(self.entries)}", "text": link}),
            ("write_note", {"topic": pick(["Clues", "Threads", "Places"]), "title": f"Of {link}", "text": link}),
            ("edit_character", {"character": npc, "name": self.new_name}),
            ("bring_on", {"note": self.card}),
            ("move", {"character": npc, "place": pick(["scene", "backstage"])}),
            ("delete_character", {"character": npc}),
            ("delete_note", {"note": pick(story.notes)}),
            ("tell_note", {"note": pick(story.notes), "seat": seat}),
            ("tell_note", {"note": self.card, "seat": seat}),
            ("close_thread", {"note": pick(story.notes)}),
            ("say", {"text": link, "speaker": pick([self.card, npc, None]), "to": seat}),
            ("say", {"text": link, "speaker": self.card, "to": self.ana, "unknown": "Unknown number"}),
            ("set_tie", {"source": pick([self.card, npc]), "target": pick(story.notes), "words": link}),
            ("set_clock", {"title": link, "segments": 2, "words": [link, link], "shown": pick([True, False])}),
            ("set_clock", {"clock": pick(story.clocks), "shown": True}),
            ("tick_clock", {"clock": pick(story.clocks)}),
            ("answer_cue", {"cue": pick(story.cues), "tell": True}),
            ("pose_choice", choice),
            ("close_choice", {"choice": pick(story.choices), "option": 0}),
            ("settle_consequence", {"choice": pick(story.choices), "tell": True}),
            ("prepare_scene", {"title": link, "read_aloud": link, "cards": [self.card], "choices": [choice]}),
            ("start_scene", {"scene": pick(story.scenes)}),
            ("end_session" if story.in_session else "start_session", {}),
            ("edit_recap", {"session": story.session, "text": link}),
            ("star", {"entry": pick(self.entries[-5:] or [0])}),
            *[("undo", {"entry": pick(self.entries[-8:] or [0])})] * 3,
        ]

    def do_something(self):
        name, fields = self.chance.choice(self.commands())
        given = {field: value() if callable(value) else value for field, value in fields.items() if value is not None}
        with suppress(Refusal):
            self.entries.append(self.table.insist(name, **given).number)
        return name, given


@pytest.mark.case("C7")
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", [ValleyTable, CoveTable])
def test_no_true_name_reaches_a_player_or_the_tv(kind, seed):
    with closing((table := kind(None)).host):
        gm = Plotter(table, seed)
        for _ in range(STEPS):
            done = gm.do_something()
            for seat in (gm.ana, SCREEN):
                sent = table.view(seat).model_dump_json()
                assert TRUE_NAME not in sent, (done, sent[max(0, sent.find(TRUE_NAME) - 200) :][:300])
        for session in range(len(table.live.log.sessions())):
            assert TRUE_NAME not in table.live.recap(gm.ana, session).model_dump_json()
        assert len(gm.entries) > STEPS / 5
