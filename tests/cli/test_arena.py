import json
from statistics import fmean, stdev

import pytest

from bot.cli import main
from bot.games.record import read_record, referee


@pytest.fixture
def arena(capsys):
    def run(command, *more):
        assert main(["arena", "--jobs", "1", *command.split(), *map(str, more), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def games_in(path):
    records = [read_record(line) for line in path.read_bytes().splitlines()]
    return [(record, referee(record)) for record in records]


def test_each_deck_is_played_with_the_first_player_in_every_seat(arena, tmp_path):
    path = tmp_path / "deals.jsonl"
    arena("steady random random --deals 2 --rule ace=high --rule sevens_first=true --records", path)
    games = games_in(path)

    assert [record.players.index("steady") for record, _ in games] == [0, 1, 2, 0, 1, 2]
    decks = [match.log[0].deck for _, match in games]
    assert decks == [decks[0]] * 3 + [decks[3]] * 3
    assert decks[0] != decks[3]
    for _, match in games:
        assert len(match.scores) == 1
        assert (match.rules.ace, match.rules.sevens_first) == ("high", True)


@pytest.mark.parametrize(("game", "sign"), [("satti", -1), ("satamataks", 1)])
def test_the_figures_follow_from_the_records(arena, tmp_path, game, sign):
    path = tmp_path / "deals.jsonl"
    result = arena(f"steady random random --game {game} --deals 4 --records", path)

    wins, margins = [], []
    for record, match in games_in(path):
        merits = [sign * total for total in match.totals]
        own = merits.pop(record.players.index("steady"))
        wins.append((own >= max(merits)) / (1 + merits.count(own)))
        margins.append(own - fmean(merits))
    for name, figures in (("win_rate", wins), ("margin", margins)):
        by_deck = [fmean(figures[start : start + 3]) for start in range(0, 12, 3)]
        expected = {"mean": fmean(figures), "error": 1.96 * stdev(by_deck) / 2}
        assert result["players"][0][name] == pytest.approx(expected, rel=1e-3)
    assert (result["deals"], result["played"]) == (4, 12)


def test_a_sparring_partner_never_digs(arena, tmp_path):
    path, rules = tmp_path / "deals.jsonl", "--rule pile=any --rule hand_for_two=13"
    arena(f"steady steady-top --game satamataks {rules} --deals 3 --records", path)
    diggers = {
        record.players[deal.turn]
        for record, match in games_in(path)
        for deal, move in zip(match.positions(0), record.deals[0].moves, strict=False)
        if move.startswith("draw discard ")
    }
    assert diggers == {"steady"}


def test_sattis_styles_can_be_seated(arena):
    styles = ["shedder", "hoarder", "runner", "follower"]
    players = arena(f"{' '.join(styles)} --deals 1")["players"]
    assert [each["name"] for each in players] == styles


def test_equal_players_come_out_exactly_level(arena):
    for player in arena("steady steady steady steady --deals 3")["players"]:
        assert player["win_rate"] == {"mean": 0.25, "error": 0}
        assert player["margin"]["mean"] == pytest.approx(0)


def test_matches_are_played_to_their_end(arena, tmp_path):
    path = tmp_path / "matches.jsonl"
    result = arena("steady random --matches 2 --rule deals=3 --records", path)
    games = games_in(path)

    assert [len(match.scores) for _, match in games] == [3] * 4
    shares = [(r.players.index("steady") in m.winners) / len(m.winners) for r, m in games]
    assert result["players"][0]["win_rate"]["mean"] == pytest.approx(fmean(shares))


def test_the_seed_decides_the_result_and_the_number_of_jobs_does_not(arena):
    alone = arena("steady random --deals 6 --seed 7")
    assert arena("steady random --deals 6 --seed 7 --jobs 2") == alone
    assert arena("steady random --deals 6 --seed 8")["players"] != alone["players"]


@pytest.mark.parametrize(("deals", "intervals"), [(1, 0), (5, 4)])
def test_the_table_goes_to_stdout_and_progress_to_stderr(capsys, deals, intervals):
    assert main(["arena", "steady", "random", "--deals", str(deals), "--jobs", "1"]) == 0
    out, err = capsys.readouterr()
    assert [line.split()[0] for line in out.splitlines()[1:]] == ["Player", "steady", "random"]
    assert out.count("±") == intervals
    assert err.endswith(f"{deals} of {deals} played\n")


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("steady", "takes 2 to 10 players, not 1"),
        ("steady random --rule ace", "expected NAME=VALUE"),
        ("steady random --rule jokers=2", "naming one of opening, ace"),
        ("steady random --rule ace=middle", "'low' or 'high'"),
        ("steady random --rule deals=99", "less than or equal to 20"),
        ("steady random --rule limit=5", "0 for none, or from 10 to 500"),
        ("steady steady-top", "steady-top does not play satti"),
        ("steady random --game satamataks --rule hand_for_two=11", "10 or 13"),
        ("steady random --records missing/deals.jsonl", "Cannot write"),
    ],
)
def test_a_bad_request_is_explained(capsys, monkeypatch, tmp_path, command, complaint):
    monkeypatch.chdir(tmp_path)
    assert main(["arena", *command.split()]) == 2
    assert complaint in capsys.readouterr().err


@pytest.mark.parametrize("command", ["wizard steady", "steady steady --deals 0"])
def test_a_bad_argument_is_refused(command):
    with pytest.raises(SystemExit) as stopped:
        main(["arena", *command.split()])
    assert stopped.value.code == 2
