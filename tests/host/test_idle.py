import gc
import weakref

from homeroom.host.host import IDLE_MS


def test_a_table_leaves_memory_once_nobody_has_been_at_it_for_a_while_and_comes_back_whole(table):
    table.gm("set_scene", title="The mall")
    table_id, before, held = table.live.id, table.view(), weakref.ref(table.live)

    def is_held_after(milliseconds):
        table.now += milliseconds
        table.host.maintain()
        gc.collect()
        return held() is not None

    with table.live.presence.listening("gm", lambda: None):
        table.live = None
        assert is_held_after(2 * IDLE_MS)
    assert is_held_after(IDLE_MS)
    assert not is_held_after(1)
    table.live = table.host.table(table_id)
    assert table.view() == before
