"""Opening a tournament, entering it, and who runs it."""

import re

import pytest

from bot.app.tournaments import NewTournament
from bot.competitions.tournaments.service import MOST_TOURNAMENTS_EACH
from bot.competitions.tournaments.tournament import Finish, Stage
from bot.games.satti import SATTI
from bot.screens.tournament import answers
from bot.tables.refusals import Why
from tests.app.reader import Shown
from tests.app.room import CHANNEL, DAY, HOUR, refused


async def test_its_tables_keep_the_rules_that_it_opened_with(room, read, club):
    await club.open(2, game="satamataks", length={"target": 75}, clock="30s", hints=True)
    await room.house_rules("satamataks", go_out="any")
    await club.do("start", room.sara)
    [table] = await club.in_play()
    assert await room.time_left(table) == 30
    for fact in "Round 1 · Table 1", "Friendly", "playing to 75", "discard to go out":
        assert fact in await read.table(table)


@pytest.mark.parametrize(
    ("asked", "why", "said"),
    [
        ({"game": "satamataks", "seats": 9}, Why.NOT_ITS_SEATS, "seats 2 to 8"),
        ({"game": "satamataks", "length": {"deals": 2}}, Why.NOT_ITS_LENGTH, "no such `deals`"),
        ({"length": {"target": 100}}, Why.NOT_ITS_LENGTH, "no such `target`"),
    ],
)
async def test_options_that_do_not_fit_the_game(room, club, asked, why, said):
    with refused(why, said):
        await club.open(**asked)
    assert room.sql("SELECT * FROM tournaments") == []


async def test_the_servers_limit_on_tables_is_named_as_it_opens_and_never_stops_it(room, app, club):
    await room.restart(satti_tables_per_server=2)
    await room.lobby(room.watcher)
    await club.open(4, seats=3)
    assert "Room for 4 players" in await club.message()
    with refused(Why.TOURNAMENT_FULL, most=4):
        await club.do("join", room.admin)
    await room.lobby(room.inside(room.admin, room.new_channel(CHANNEL.id)))

    await club.do("start", room.sara)

    assert len(await club.in_play()) == 1
    with refused(Why.TOO_MANY_TABLES):
        await app.tournaments.open(room.inside(room.ali, room.new_channel()), NewTournament(SATTI))


async def test_nobody_organises_in_every_channel(room, app):
    asked = NewTournament(SATTI)
    saras = [room.inside(room.sara, room.new_channel()) for _ in range(MOST_TOURNAMENTS_EACH + 2)]
    await room.at_once(*(app.tournaments.open(each, asked) for each in saras))
    assert room.sql("SELECT COUNT(*) FROM tournaments") == [(MOST_TOURNAMENTS_EACH,)]
    with refused(Why.TOO_MANY_TOURNAMENTS, "End one first"):
        await app.tournaments.open(room.sara, asked)
    assert (await app.tournaments.open(room.ali, asked)).organiser.name == "Ali"


async def test_only_the_organiser_or_a_moderator_runs_it(room, app, club):
    await club.open(1)
    with refused(Why.TOO_FEW_ENTRANTS, least=2):
        await club.do("start", room.sara)
    await club.do("join", room.ali)
    for use_case in "start", "pause", "end":
        with refused(Why.ORGANISER_OR_MODERATOR):
            await club.do(use_case, room.ali)
    more = Shown(
        answers.more(*await club.do("get", room.ali), room.now, can_call=True, manager=False)
    )
    assert "End tournament" not in more.buttons
    await room.at_once(*(app.tournaments.start(by, club.id) for by in (room.moderator, room.sara)))
    assert len(room.threads) == 1


async def test_the_organiser_may_leave_the_play_and_still_run_it_and_its_tables(room, app, club):
    await club.open(3)
    assert "still run it" in Shown(answers.left(await club.do("leave", room.sara), room.sara.id))
    await club.do("start", room.sara)
    [table] = await club.in_play()
    assert set(await club.seated_at(table)) == {room.ali, room.khala}
    for use_case, paused in (
        (app.play.pause, True),
        (app.play.resume, False),
        (app.play.pause, True),
    ):
        assert (await use_case(room.sara, table)).table.clock.is_paused is paused


async def test_two_hours_after_its_start_time_it_lapses(room, club):
    await club.open(2, starts_in=30)
    assert f"<t:{int(room.now) + 1800}:" in await club.message()
    await room.wait(1801)
    assert (await club.message()).screen.call.users == (room.sara.id,)
    await room.restart()
    await room.wait(7100)
    assert (await club.stored()).stage is Stage.ENTRY
    await room.wait(101)
    assert (await club.stored()).ending is Finish.LAPSED


async def test_with_no_start_time_it_lapses_two_hours_after_the_last_entry(room, club):
    await club.open(1)
    await room.wait(HOUR)
    await club.do("join", room.ali)
    await room.wait(7199)
    assert "Who's in?" in await club.message()
    await room.wait(2)
    assert "waited too long" in await club.message()
    club.people = [room.ali]
    await club.open(1)
    assert "Organiser: Ali" in await club.message()


@pytest.mark.parametrize("starts_in", [None, 10])
@pytest.mark.parametrize("asleep", [True, False])
async def test_it_gets_downtime_back(room, club, starts_in, asleep, monkeypatch):
    # With no real second passing, it is the next heartbeat that notices a sleep.
    monkeypatch.setattr("bot.tables.scheduler.HEARTBEAT", 600)
    await room.restart()
    await club.open(starts_in=starts_in)
    await room.wait(HOUR)
    if asleep:
        room.set_clock(4 * DAY)
    else:
        await room.restart(down_for=4 * DAY)
    await room.wait(HOUR - 60)
    assert "Start" in (await club.message()).buttons
    await room.wait(25 * 60)
    assert (await club.stored()).ending is Finish.LAPSED


async def test_before_it_begins_a_playing_organiser_can_kick(room, club):
    await club.open()
    await club.do("kick", room.sara, room.ali.id)
    assert "Ali" not in await club.message()


@pytest.mark.parametrize("barred", [False, True])
async def test_the_earliest_entrant_takes_over_from_an_organiser_who_has_gone(
    room, app, club, barred
):
    await club.open()
    await (app.referee.bar(room.admin, room.sara.id) if barred else room.forget(room.sara))
    await room.restart()
    assert "Organiser: Ali" in await club.message()
    await club.do("start", room.ali)
    assert await club.in_play()


async def test_with_nobody_left_the_next_to_enter_takes_over(room, club):
    await club.open(1)
    await room.forget(room.sara)
    await club.do("join", room.khala)
    assert "Organiser: Khala" in await club.message()


async def test_everyone_finds_their_own_line_among_120_with_long_names(room, app, club):
    await club.open(1)
    everyone = [room.person(f"{n:03}" + "_" * 29) for n in range(119)]
    await room.at_once(*(app.tournaments.join(each, club.id) for each in everyone[:-1]))
    await club.do("join", everyone[-1])
    assert "**120 players**" in await club.message()
    assert "more. **Standings** opens" in await club.message()
    with refused(Why.TOURNAMENT_FULL, most=120):
        await club.do("join", room.watcher)

    page = await club.standings(everyone[-1])

    assert re.search(r"\*\*118.+\*\* 👈", page)
    assert "Page 12 of 12" in page
    assert page.actions["Previous"] == f"standings:{club.id}:10"
    assert "Page 11 of 12" in await club.standings(everyone[-1], 10)


async def test_it_cannot_be_reached_from_another_server(room, club):
    await club.open(2)
    with refused(Why.NO_TOURNAMENT):
        await club.do("get", room.in_another_server(room.ali))


async def test_an_entrant_who_can_no_longer_see_its_channel_cannot_come_back(room, club):
    await club.start(3)
    await club.do("leave", room.ali)
    room.hide(CHANNEL, room.ali)
    with refused(Why.OUT_OF_SIGHT):
        await club.do("join", room.in_dm(room.ali))
