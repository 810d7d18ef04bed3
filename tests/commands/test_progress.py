import json
import sys

from clusterwalk_app.commands import main, progress

RUN = ["run", "pam", "ten-points", "--json"]


def test_a_short_run_says_nothing_of_its_progress(capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 1000)
    assert main(RUN) == 0
    assert capsys.readouterr().err == ""


def test_a_long_run_on_a_first_start_says_why_and_how_far_on_standard_error(capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "is_compiling", lambda: True)
    assert main(RUN) == 0
    out, err = capsys.readouterr()
    assert len(json.loads(out)["medoids"]) == 2
    assert "after the first start" in err and err.endswith("\nSteps computed: 0\n")


def test_a_terminal_is_left_with_a_clean_line(capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(RUN) == 0
    first, *_, last, end = capsys.readouterr().err.split("\r")
    assert (first, last.strip(), end) == ("Steps computed: 0", "", "")
