"""What is kept about a person and about a server: preferences, names, and what is deleted when."""

import re
from dataclasses import replace

import pytest

from bot.screens.settings import personal
from bot.tables.ending import Ending
from bot.tables.refusals import Why
from tests.app.reader import Shown
from tests.app.room import DAY, SERVER, refused


def called(room, name, handle):
    actor = room.person(name)
    room.actors[actor.id] = replace(actor, person=replace(actor.person, handle=handle))
    return room.actors[actor.id]


async def test_preferences_are_kept_for_the_person(room, app):
    await room.prefer(room.sara, pings=False)
    await room.restart()
    profiles = [await app.people.profile(actor.id) for actor in (room.sara, room.ali)]
    assert [profile.preferences.pings for profile in profiles] == [False, True]


@pytest.mark.parametrize(
    ("handles", "shown"),
    [
        (("sam.k", "samira"), ["Sam (@sam.k)", "SAM\u200b (@samira)"]),
        (("sam", "sam"), ["Sam #1", "SAM\u200b #2"]),
    ],
)
async def test_two_people_called_sam_are_told_apart_everywhere(room, read, handles, shown):
    sams = [called(room, *names) for names in zip(("Sam", "SAM\u200b"), handles, strict=True)]
    table = await room.start(room.sara, *sams)
    await room.restart()
    assert [each.label for each in (await read.more(table, room.sara)).choices("Kick")] == shown
    screens = [await read.table(table)]
    await room.end(await room.finish_deal(table), room.sara)
    screens += await read.leaderboard(), await read.sheet(table)
    assert all(name in screen.replace("\\", "") for name in shown for screen in screens)
    history = (await read.history()).replace("\\", "")
    assert any(f"**{name}**" in history for name in shown)


async def test_nobody_can_pass_for_a_computer(room, read):
    shown = await read.table(await room.lobby(called(room, "🐯 Tiger Bot", "joker"), computers=1))
    assert "`1` 🐯 Tiger Bot (\\@joker) · host\n`2` 🐯 Tiger Bot · Steady" in shown


async def test_a_new_name_shows_everywhere_in_its_server_and_one_from_a_dm_nowhere(room, app, read):
    await room.end(await room.finish_deal(await room.start(room.sara, room.ali)), room.sara)
    table = await room.start(room.sara, room.ali)

    await app.people.note_name(SERVER, replace(room.ali.person, name="Alibaba"))
    await app.people.note_name(0, room.ali.person)

    for screen in await read.table(table), await read.leaderboard(), await read.history():
        assert "Alibaba" in screen


async def test_the_name_of_someone_who_has_only_watched_is_not_stored(room, app, read):
    table = await room.start(room.sara, room.ali)
    await app.people.note_name(SERVER, room.watcher.person)
    await read.sheet(table, room.watcher)
    assert "Watcher" not in room.everything_stored


async def test_forgetting_removes_the_person_and_leaves_others_whole(room, app, read):
    await room.prefer(room.ali, four_colour=True)
    over = await room.finish_match(await room.start(room.sara, room.ali, rules={"deals": 1}))
    table, in_dm = await room.start(room.sara, room.ali), room.in_dm(room.ali)
    await app.play.hand(in_dm, table)
    saras_stats, marks = await read.stats(room.sara), f"{room.ali.id}|Ali|{in_dm.here.id}"
    assert len(set(re.findall(marks, room.everything_stored))) == 3

    assert not any(await room.forget(room.ali))
    await room.move(table)
    await room.restart()

    assert not re.search(marks, room.everything_stored)
    assert await read.stats(room.sara) == saras_stats
    assert "`2` 🐯 Tiger Bot" in await read.table(table)
    assert await room.hand(table, room.sara)
    sheet = await read.sheet(over, room.sara)
    assert "Former player" in sheet
    assert "Download record" in sheet.buttons


async def test_it_does_not_let_a_kicked_player_back_in(room, app):
    table = await room.kick(await room.start(room.sara, room.ali, room.khala), room.sara, room.ali)
    assert (await room.forget(room.ali)).kicked
    await room.restart()

    assert str(room.ali.id) not in room.everything_stored
    with refused(Why.KICKED):
        await app.seating.join(room.ali, table)
    assert (await app.seating.join(room.watcher, table)).table.roster.waiting
    await room.end(table, room.sara)
    assert room.sql("SELECT barred FROM matches") == [("",)]


@pytest.mark.parametrize(
    ("left", "said"),
    [
        ("kicked", "keeps you out"),
        ("barred", "has barred you keeps your id"),
        ("played_today", "six-digit code"),
    ],
)
def test_it_says_what_still_holds(left, said):
    nothing = {"kicked": False, "barred": False, "played_today": False}
    assert said in Shown(personal.forgotten(**nothing | {left: True}))
    assert said not in Shown(personal.forgotten(**nothing))


async def test_a_servers_tables_close_on_removal_and_its_data_goes_after_30_days(room, app):
    await room.house_rules("satti", ace="high")
    table = await room.finish_deal(await room.start(room.sara, computers=7))
    await app.servers.removed(SERVER)
    assert await room.ending(table) is Ending.GONE

    await room.restart(down_for=29 * DAY)
    await app.servers.tidy(lambda _server: False)
    assert len(room.sql("SELECT * FROM scores")) == 8
    await room.restart(down_for=DAY)
    await app.servers.tidy(lambda _server: False)
    assert str(SERVER) not in room.everything_stored
    assert room.moves == room.sql("SELECT * FROM players") == []


async def test_a_server_that_has_taken_the_bot_back_keeps_its_data(room, app):
    await room.house_rules("satti", ace="high")
    room.sql("INSERT INTO departures VALUES (?, 0)", SERVER)
    await app.servers.tidy(lambda _server: True)
    assert room.sql("SELECT * FROM departures") == []
    assert room.sql("SELECT * FROM house_rules")


async def test_a_server_with_only_the_commands_keeps_its_data_while_it_plays(room, app):
    async def kept_after(days):
        await room.restart(down_for=days * DAY)
        await app.servers.tidy(lambda _server: False)
        return str(SERVER) in room.everything_stored

    await room.house_rules("satti", ace="high")
    assert await kept_after(0)
    assert await kept_after(29)
    await app.servers.used_without_the_bot(SERVER)
    assert await kept_after(2)
    assert not await kept_after(29)
