"""Sheets that end while somebody still has a turn to come."""

import io

import pytest

from tui.cli import main


@pytest.mark.parametrize(("answers", "result"), [("no\n9\nend\n", "Ben wins"), ("yes\n", "Anna wins")])
def test_plain_asks_before_a_sheet_is_closed_in_mid_round(answers, result, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"5\nend\n{answers}"))
    assert main(["sheet", "zettel", "--players", "Anna,Ben", "--plain"]) == 0
    said = capsys.readouterr().out
    assert said.count("Ben still has a turn to come") == 1
    assert result in said
