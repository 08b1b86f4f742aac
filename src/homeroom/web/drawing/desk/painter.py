"""Painting the desk's page."""

from collections.abc import Iterable, Sequence

from homeroom.host.host import AnyTable
from homeroom.table.views.panels import Each, Panel
from homeroom.table.views.seat import View
from homeroom.web.addresses import Address
from homeroom.web.drawing.desk.page import Opened, desk_panels
from homeroom.web.drawing.drawings import Drawings
from homeroom.web.drawing.painter import Painter


class DeskPainter(Painter):
    """For the GM alone, so it may read the story itself."""

    has_log = False

    def __init__(self, table: AnyTable, addresses: Sequence[Address] = (), drawings: Drawings | None = None) -> None:
        super().__init__(table.game, addresses, drawings)
        self._table = table

    def parts(self, view: View) -> Iterable[Panel | Each]:
        table = self._table
        return desk_panels(table.game, view, table.state, table.latest_prep, Opened.read(self._dialog))

    def open_dialog(self, view: View) -> None:
        """What is open at the desk is among its parts."""
