"""No absence can stall a table."""

import pytest

from bot.tables import scheduler
from tests.decks import stacked
from tests.night import buttons, hand_in, moves_offered, refused, text

DAY = 24 * 3600
# Sara opens, and then nothing of Ali's fits.
NOTHING_FITS = stacked("7H 7S 7C 7D 6H 8H", "")


@pytest.fixture(autouse=True)
def few_heartbeats(monkeypatch, request):
    if "days" in request.node.name:
        monkeypatch.setattr(scheduler, "HEARTBEAT", DAY)


async def test_when_the_clock_runs_out_a_move_is_made(night, game):
    await night.start(night.sara, night.ali, game=game)
    first = night.on_turn
    assert night.deadline == int(night.env.now().timestamp()) + 120
    await night.wait(119)
    assert night.moves == []
    await night.wait(2)
    assert night.moves
    assert night.on_turn is not first


async def test_after_two_timeouts_a_computer_holds_the_seat_until_its_owner_taps(night, game):
    await night.start(night.sara, night.ali, game=game)
    for _ in range(2):
        await night.play_until(lambda: night.on_turn is night.sara)
        await night.wait(121)

    assert "Sara · away" in text(night.table)
    assert "I'm back" in buttons(night.dms(night.sara)[-1])
    await night.move()
    assert night.on_turn is night.ali
    assert "every seat is taken" in refused(await night.run(night.watcher, f"{game} join"))
    assert "Host: Ali" in text(await night.tap(night.ali, "More"))

    await night.tap(night.sara, "My hand")
    await night.move()
    assert night.on_turn is night.sara


async def test_a_move_between_two_timeouts_keeps_the_seat(night):
    await night.start(night.sara, computers=1)
    await night.wait(121)
    await night.move()
    await night.wait(121)
    assert "away" not in text(night.table)


async def test_play_stops_while_computers_hold_every_seat(night, game):
    await night.start(night.sara, game=game, computers=1)
    await night.wait(250)
    moves = night.moves
    await night.wait(1000)
    assert night.moves == moves
    assert "Everyone is away" in text(night.table)
    await night.tap(night.sara, "My hand")
    assert night.on_turn is night.sara


async def test_a_player_who_wanders_off_gets_one_ping_which_is_tidied_away(night, game):
    await night.start(night.sara, night.ali, game=game)
    await night.move()
    person = night.on_turn
    await night.wait(100)
    await night.restart()

    [ping] = night.pings
    assert [user.id for user in ping.mentions] == [person.id]
    assert sum("it's your turn" in str(request.json) for request in night.requests()) == 1
    await night.move()
    assert night.pings == []


async def test_a_player_who_opted_out_gets_no_ping(night):
    await night.start(night.sara, night.ali)
    await night.run(night.on_turn, "preferences", pings=False)
    await night.wait(100)
    assert night.pings == []


async def test_downtime_costs_nobody_a_turn(night, game):
    await night.start(night.sara, night.ali, game=game)
    person, hand = night.on_turn, hand_in(night.dms(night.on_turn)[-1])
    await night.wait(30)

    await night.restart(down_for=3600)

    assert (night.on_turn, night.moves) == (person, [])
    assert night.deadline == int(night.env.now().timestamp()) + 90
    dm = night.dms(person)[-1]
    assert hand_in(dm) == hand
    await night.tap(person, buttons(dm)[0], dm)
    assert len(night.moves) == 1


async def test_daily_restarts_do_not_keep_a_clock_of_days_from_running_out(night):
    await night.run(night.admin, "houserules table", clock="1d")
    await night.start(night.sara, night.ali)
    for _ in range(2):
        await night.restart(down_for=10)
        await night.wait(13 * 3600)
    assert night.moves == ["7H"]


async def test_an_idle_lobby_lapses_and_frees_the_channel(night, game):
    await night.lobby(night.sara, game=game)
    await night.wait(20 * 60)
    await night.tap(night.ali, "Join")
    await night.wait(29 * 60)
    assert night.live_tables
    await night.wait(61)
    assert "Lobby closed" in text(night.table)
    await night.lobby(night.khala)
    assert "Khala · host" in text(night.table)


async def test_a_lobby_with_a_clock_of_days_waits_a_day(night):
    await night.run(night.admin, "houserules table", clock="1d")
    await night.lobby(night.sara)
    await night.restart()
    await night.wait(DAY - 60)
    assert night.live_tables
    await night.wait(61)
    assert "Lobby closed" in text(night.table)


async def test_a_match_lapses_after_three_days_and_whoever_stalled_it_comes_last(night, game):
    await night.run(night.admin, "houserules table", clock="off")
    await night.start(night.sara, night.ali, game=game)
    await night.restart()
    staller = night.on_turn
    assert "<t:" not in text(night.table)
    await night.wait(3 * DAY - 60)
    assert night.live_tables
    await night.wait(61)
    assert not night.live_tables
    assert night.sql("SELECT user_id FROM results WHERE place = 2") == [(staller.id,)]


@pytest.mark.parametrize("way_out", ["stepping out", "auto-play"])
async def test_after_stalling_for_days_a_move_made_for_me_gives_the_others_their_time(
    night, way_out
):
    await night.start(night.sara, night.ali, clock="off", deck=NOTHING_FITS)
    await night.wait(3 * DAY - 60)
    if way_out == "auto-play":
        await night.run(night.sara, "preferences", auto_play=True)
    else:
        await night.run(night.sara, "satti leave")
        await night.run(night.sara, "satti join")
    assert night.moves == ["7H"]

    await night.wait(3600)
    assert night.live_tables


@pytest.mark.parametrize(
    ("table", "own", "passing", "passes"),
    [
        (False, "table", "forced", False),
        (True, "table", "forced", True),
        (True, "off", "forced", False),
        (False, "on", "forced", True),
        (True, "on", "three", False),
    ],
)
async def test_automatic_passing_follows_the_person_then_the_table(
    night, table, own, passing, passes
):
    await night.run(night.admin, "houserules table", auto_pass=table)
    await night.run(night.admin, "houserules satti", passing=passing)
    await night.run(night.ali, "preferences", auto_pass=own)
    await night.start(night.sara, night.ali, deck=NOTHING_FITS)
    await night.move()
    assert night.moves == (["7H", "pass"] if passes else ["7H"])
    assert moves_offered(night.dms(night.ali)[-1]) == ([] if passes else ["Pass"])


async def test_computers_wait_so_that_people_can_follow(night):
    await night.restart(satti_pace=10)
    await night.start(night.sara, computers=2, deck=stacked("7H", "", ""))
    await night.move()
    for made in (1, 2, 3):
        assert len(night.moves) == made
        await night.wait(10)


async def test_a_pause_of_days_cannot_make_someone_else_lose_by_a_lapse(night):
    await night.restart()
    await night.start(night.sara, night.ali, deck=NOTHING_FITS)
    await night.move()
    await night.run(night.sara, "satti pause")
    await night.wait(3 * DAY - 30)
    await night.run(night.sara, "satti resume")
    await night.wait(60)
    assert night.on_turn is night.ali


async def test_typing_a_move_takes_back_a_seat_that_a_computer_is_holding(night):
    await night.start(night.sara, night.ali)
    for _ in range(2):
        await night.play_until(lambda: night.on_turn is night.sara)
        await night.wait(121)
    assert "isn't your turn" in refused(await night.run(night.sara, "pass"))
    assert "away" not in text(night.table)
