"""Load: seats that all talk at once, and remember what they were told."""

from concurrent.futures import ThreadPoolExecutor

import httpx2

from tests.support.processes import eventually

_MOST_EACH = 2000


class Chatter:
    """Each seat talks until one of its commands goes unanswered or unstored, or until the block ends."""

    def __init__(self, seats):
        self.acknowledged = {}
        """Each text, with its entry's number."""
        self.in_doubt = {}
        """Each text, with the seat that sent it."""
        self._seats, self._over = seats, False

    def __enter__(self):
        self._pool = ThreadPoolExecutor(len(self._seats))
        self._talking = [self._pool.submit(self._talk, seat) for seat in self._seats]
        return self

    def __exit__(self, *_):
        self._over = True
        self._pool.shutdown()
        for one in self._talking:
            one.result()

    def goes_on_for(self, commands):
        enough = len(self.acknowledged) + commands
        eventually(lambda: len(self.acknowledged) >= enough)

    def is_cut_off(self, seats):
        eventually(lambda: len(self.in_doubt) == seats)

    def check_nothing_is_lost_or_doubled(self, server):
        """Send what is in doubt again, and some of what isn't. Each must then be in the log once, in its order."""
        before = [
            text for seat in {seat.table: seat for seat in self._seats}.values() for text in seat.at(server).heard()
        ]
        assert set(self.acknowledged) <= set(before) <= {*self.acknowledged, *self.in_doubt}
        for seat in self._seats:
            own = [text for text in (*self.acknowledged, *self.in_doubt) if text.startswith(seat.id)]
            for text in own[-3:]:
                entry = seat.at(server).say(text).raise_for_status().json()["entry"]
                assert entry == self.acknowledged.get(text, entry)
            assert [text for text in seat.at(server).heard() if text.startswith(seat.id)] == own

    def _talk(self, seat):
        for text in (f"{seat.id}-{turn}" for turn in range(_MOST_EACH) if not self._over):
            try:
                answer = seat.say(text)
            except httpx2.TransportError:
                answer = None
            if answer is None or answer.status_code == 503:
                self.in_doubt[text] = seat
                return
            self.acknowledged[text] = answer.raise_for_status().json()["entry"]
