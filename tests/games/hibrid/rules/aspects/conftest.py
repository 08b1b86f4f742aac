from types import SimpleNamespace

import pytest


@pytest.fixture
def night(table, ben):
    """They lie to the sheriff. Since then there has been narration, two clues and a clock's tick."""
    zoe = table.student("Zoë", "Temporal Jaunt")
    table.gm("start_session")
    options = [{"text": "Lie", "consequence": "He finds the boat", "session": 2}, "Tell him"]
    choice = table.gm("pose_choice", text="The sheriff asks", options=options).created[0]
    table.send(table.seat(zoe), "vote", choice=choice, option=0)
    made = table.send(table.seat(ben), "vote", choice=choice, option=0)
    ink, key = (table.gm("write_note", topic="Clues", title=title).created[0] for title in ("Green ink", "A key"))
    clock = table.gm("set_clock", title="The search", segments=4).created[0]
    return SimpleNamespace(
        zoe=zoe,
        choice=choice,
        made=made,
        said=table.gm("say", text="He drives off"),
        ink=table.gm("tell_note", note=ink, text="On his cuff"),
        key=table.gm("tell_note", note=key),
        tick=table.gm("tick_clock", clock=clock, by=2),
    )
