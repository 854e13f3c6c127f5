"""`satti hint` gives the expert's move for a record."""

import json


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
