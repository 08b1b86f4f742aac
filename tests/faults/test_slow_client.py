import socket

from tests.support.servers import views_until

COMMANDS = 150


def test_a_client_that_stops_reading_holds_nobody_up_and_skips_to_the_newest_view(server):
    gm = server.new_table()
    asleep, awake = gm.invites("Asleep"), gm.invites("Awake")
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16384)
    narrow.connect(("127.0.0.1", server.port))
    with asleep.watching(sock=narrow, max_queue=1) as stalled, awake.watching() as reading:
        # The views come to about 30 MB, far more than the system's buffers hold.
        for turn in range(COMMANDS):
            gm.do("say", text=(text := f"{turn} " + "🧛" * 1900))
            views_until(reading, text)
        assert len(views_until(stalled, text)) < COMMANDS / 2
