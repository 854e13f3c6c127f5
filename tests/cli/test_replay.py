"""`satti replay` referees a record, or names what is wrong with it."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.record import BadRecord, read_record, referee

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_unfinished_record_gives_the_turn_and_the_legal_moves(satti, record, encoding):
    status, out, _ = satti(
        "replay", record(encoding=encoding, note="ignored", deal={"by": "hand"}), "--json"
    )
    assert status == 0
    assert json.loads(out) == {
        "scores": [],
        "totals": [0, 0, 0],
        "winners": [],
        "turn": 0,
        "legal": ["6H", "6C", "7D"],
    }


def test_each_file_gets_a_line_and_any_error_gives_status_2(satti, record):
    status, out, _ = satti("replay", record("7H 7C 8C 10C"), record(), "--json")
    bad, good = map(json.loads, out.splitlines())
    assert (status, good["turn"]) == (2, 0)
    assert bad == {"error": "10♣ is waiting for 9♣", "deal": 1, "move": 4}


def test_without_json_it_speaks_plainly(satti, record):
    _, out, err = satti("replay", record(), record("7H 7C 8C 10C"))
    assert "Deal 1: Sara can play 6H, 6C, 7D." in out
    assert "deal 1: move 4: 10♣ is waiting for 9♣" in err


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2, "deals": None}, "format 2 is newer"),
        ({"format": "1"}, "format: Input should be a valid integer"),
        ({"game": "poker"}, "unknown game 'poker'"),
        ({"rules": {"ace": "middle"}}, "rules.ace: Input should be 'low' or 'high'"),
        ({"rules": {"jokers": True}}, "rules.jokers"),
        ({"rules": {"deals": True}}, "rules.deals"),
        ({"players": ["Sara"]}, "2 to 10 players"),
        ({"deal": {"dealer": 3}}, "seat from 0 to 2"),
        ({"deal": {"deck": ["7H"]}}, "1 cards, not 52"),
        ({"deal": {"deck": ["7H"] * 52}}, "has 7H too often"),
        ({"deal": {"deck": ["7X"] * 52}}, "'7X'"),
        ({"moves": "7H fold"}, "'fold' is not a satti move"),
        ({"note": "x" * 1_000_000}, "over 1 MB"),
    ],
)
def test_a_damaged_record_gets_its_cause(satti, record, changes, cause):
    status, out, _ = satti("replay", record(**changes), "--json")
    assert status == 2
    assert cause in json.loads(out)["error"]


@pytest.mark.parametrize(
    ("damage", "cause", "deal"),
    [
        (lambda r: r["deals"][1].update(dealer=r["deals"][0]["dealer"]), "out of rotation", 2),
        (lambda r: r["deals"][0]["moves"].pop(), "unfinished", 2),
        (lambda r: r["deals"][0]["moves"].append("pass"), "after the deal has ended", 1),
        (lambda r: r["rules"].update(deals=1), "after the match has ended", 2),
    ],
)
def test_deals_must_follow_one_another(satti, tmp_path, damage, cause, deal):
    fields = json.loads((SAMPLES / "satti.json").read_bytes())
    damage(fields)
    (tmp_path / "r.json").write_text(json.dumps(fields))
    fault = json.loads(satti("replay", tmp_path / "r.json", "--json")[1])
    assert cause in fault["error"]
    assert fault["deal"] == deal


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON"),
        (b"\xff\x00\xfe", "not valid JSON"),
        (b"[" * 10**5, "not valid JSON"),
        (b"[]", "one JSON object"),
        (None, "cannot be read"),
    ],
    ids=["empty", "binary", "deep", "list", "missing"],
)
def test_a_file_that_is_no_record_gets_its_cause(satti, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "r.json").write_bytes(content)
    status, _, err = satti("replay", tmp_path / "r.json")
    assert status == 2
    assert cause in err


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)
move_like = st.lists(
    st.sampled_from(["draw", "meld", "layoff", "discard", "AS", "4S", "1", "0", "²", "low", ""])
).map(" ".join)


@pytest.mark.parametrize("game", ["satti", "satamataks"])
@given(data=st.data())
def test_a_record_with_any_part_replaced_is_refereed_or_refused(game, data):
    fields = json.loads((SAMPLES / f"{game}.json").read_bytes())
    deal = fields["deals"][0]
    part = data.draw(st.sampled_from([fields, fields["rules"], deal, deal["deck"], deal["moves"]]))
    key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
    part[key] = data.draw(anything | move_like)
    try:
        match = referee(read_record(json.dumps(fields).encode()))
    except BadRecord:
        return
    assert len(match.log) == len(fields["deals"])


LONG = "x" * 900_000


def test_a_long_name_is_accepted_and_cut(satti, record):
    status, out, _ = satti("replay", record(players=[LONG, "Ali", "Khala"]))
    assert (status, "xxx… can play 6H" in out) == (0, True)
    assert len(out) < 1000


@pytest.mark.parametrize("form", [["replay"], ["hint", "--json"]])
@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"game": LONG}, "the games are satti"),
        ({"rules": {LONG: 1}}, "Extra inputs"),
        ({"format": 10**4000}, "upgrade Satti"),
        ({"format": -(10**4000)}, "there is no format"),
        (
            {"game": "satamataks", "deal": {"moves": ["draw stock", "meld" + " 7H" * 53]}},
            "is not a satamataks move",
        ),
    ],
)
def test_a_fault_quotes_only_the_start_of_a_long_value(satti, record, form, changes, cause):
    status, out, err = satti(*form, record(**changes))
    assert (status, cause in out + err) == (2, True)
    assert len(out + err) < 400
