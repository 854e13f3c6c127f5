import json

import pytest

from bot.cli import main
from tests.decks import stacked


@pytest.fixture
def satti(capsys):
    """Runs the command line, and gives its exit status, output and errors."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def record(tmp_path):
    """Writes a record of 7♥ 7♣ 8♣, after which seat 0 is on turn, with any changes given."""

    def write(moves="7H 7C 8C", deal=None, encoding="utf-8", **changes):
        deck = [card.code for card in stacked("7H 6C 10C 7D 6H", "7C 8H 9C", "8C 7S")]
        deals = [{"dealer": 2, "deck": deck, "moves": moves.split()} | (deal or {})]
        fields = {"format": 1, "game": "satti", "players": ["Sara", "Ali", "Khala"], "deals": deals}
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.json"
        path.write_text(json.dumps(fields | changes), encoding)
        return path

    return write
