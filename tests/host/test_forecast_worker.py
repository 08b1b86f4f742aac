"""Forecasts that never end by themselves, against the deadline and against each other."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from homeroom.host import forecast_worker
from homeroom.host.forecast_worker import ForecastRequest, ForecastWorker
from homeroom.table.core.commands import Preview
from homeroom.table.core.refusal import Refusal
from tests.support.processes import eventually

pytestmark = pytest.mark.case("C23")

TOILING = partial(exec, "while True: pass")


def test_work_past_its_deadline_is_refused_in_words_and_the_next_is_done():
    with closing(ForecastWorker(seconds=0.3)) as forecasts:
        with pytest.raises(Refusal, match="takes too long to forecast"):
            forecasts.run(TOILING, ForecastRequest("A"))
        assert forecasts.run(Preview, ForecastRequest("A")) == Preview()


def test_a_tables_forecast_waits_for_no_other_tables_and_gives_way_to_its_own_next(monkeypatch, tmp_path):
    def ask(table, work):
        return forecasts.run(work, ForecastRequest(table))

    begun = tmp_path / "begun"
    endless = partial(exec, f"open({str(begun)!r}, 'w').close(); import time; time.sleep(900)")
    with ThreadPoolExecutor() as threads, closing(ForecastWorker()) as forecasts:
        first = threads.submit(ask, "A", endless)
        eventually(begun.exists)
        assert threads.submit(ask, "B", Preview).result() == Preview()
        monkeypatch.setattr(forecast_worker, "MOST_RUNNING", 1)
        assert (threads.submit(ask, "B", Preview).exception().code, first.done()) == ("forecasts_busy", False)
        assert threads.submit(ask, "A", Preview).result() == Preview()
        assert first.exception().code == "forecast_replaced"
