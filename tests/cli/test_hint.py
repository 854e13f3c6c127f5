"""`satti hint` gives a computer's move for each record."""

import json
from random import Random

import pytest

from bot.games.game import Level
from bot.games.record import read_record, referee
from bot.games.satti import SATTI


def test_a_hint_is_a_legal_move_with_a_reason_and_follows_its_seed(satti, record):
    status, out, _ = satti("hint", record(), "--seed", 3, "--json")
    hint = json.loads(out)
    assert status == 0
    assert hint["move"] in ("6H", "6C", "7D")
    assert hint["reason"].endswith(".")
    assert satti("hint", record(), "--seed", 3, "--json")[1] == out


def test_a_record_with_no_deal_in_play_gets_no_hint(satti, record):
    status, _, err = satti("hint", record(deals=[]))
    assert status == 2
    assert "no deal is in play" in err


@pytest.mark.parametrize("level", Level)
def test_each_file_gets_a_line_with_that_levels_move_whatever_came_before(satti, record, level):
    files = record(), record(deals=[]), record("7H"), record()
    status, out, _ = satti("hint", *files, "--level", level, "--seed", 4, "--json")
    first, bad, other, again = map(json.loads, out.splitlines())

    view = referee(read_record(files[0].read_bytes())).deal.view(0)
    assert first["move"] == SATTI.computers[level](view, Random(4)).code
    assert (status, first) == (2, again)
    assert "no deal is in play" in bad["error"]
    assert other["move"] in ("7C", "8H")


def test_in_plain_text_a_line_names_its_file_only_if_there_are_several(satti, record):
    one, two = record(), record("7H")
    assert satti("hint", one, "--level", "steady")[1].startswith("Play ")
    lines = satti("hint", one, two, "--level", "steady")[1].splitlines()
    assert [line.split(": Play ")[0] for line in lines] == [str(one), str(two)]
