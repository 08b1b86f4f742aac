import re

import pytest


@pytest.mark.case("C23")
def test_a_forecast_that_hangs_is_given_up_when_the_line_up_changes(room):
    gm, unanswered = room.gm, []
    room.join("Ana").tap(re.compile("^Marisol"))
    gm.sees("Marisol", "#cast-players")
    gm.bring_on("Forecast")
    gm.page.route("**/preview?*", lambda route: unanswered.append(route) if is_queen(route) else route.continue_())
    foe = gm.page.get_by_role("combobox", name="Foe 1")
    with gm.page.expect_request(lambda request: "queen" in (request.post_data or "")):
        foe.select_option(label="Vamp, queen")
    with gm.page.expect_event("requestfailed", lambda request: "queen" in request.post_data):
        foe.select_option("vamp/standard")
    gm.sees(re.compile(": the party wins"))


def is_queen(route):
    return "queen" in route.request.post_data
