"""What one seat's page holds during an episode."""

import html
import json

from homeroom.web.drawing.painter import Painter


class Page:
    def __init__(self, evening, seat):
        self.evening, self.seat = evening, seat
        self.paint, self.panels, self.slots = Painter(evening.live.game, ()), {}, {}

    def now(self, *slots):
        """What is in those slots, or in any."""
        message = json.loads(self.paint(self.evening.view(self.seat)) or "{}")
        self.panels |= message.get("panels", {})
        self.slots |= message.get("slots", {})
        return html.unescape(
            "".join(self.panels[id] for slot in slots or self.slots for id in self.slots.get(slot, ()))
        )

    def opened(self, dialog):
        self.paint.open(dialog)
        self.now()
        return html.unescape(self.panels.get(f"panel-{dialog}", ""))
