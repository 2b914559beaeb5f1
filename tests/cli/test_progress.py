from types import SimpleNamespace

from embedeval_dagster.cli import spending


def test_a_log_gets_a_line_of_progress_every_half_minute(monkeypatch, capsys):
    clock = SimpleNamespace(monotonic=lambda: seconds)
    monkeypatch.setattr(spending, "time", clock)
    seconds = 0
    with spending.progress_bar() as on_progress:
        for seconds in range(70):
            on_progress(seconds, 1000)
    assert capsys.readouterr() == (
        "",
        "Asked and graded 30 of 1,000.\nAsked and graded 60 of 1,000.\n",
    )
