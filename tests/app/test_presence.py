"""Who is playing on the page: a lease, which holds here at once and elsewhere soon."""

import pytest

from bot.app.presence import LEASE, Presence
from bot.tables.store import Unavailable


class Seat:
    """Sara's, as one process knows of it."""

    def __init__(self, presence, table, user):
        self.presence, self.at, self.told = presence, (table, user), []
        presence.watch(self.told.append)

    def __getattr__(self, name):
        return lambda: getattr(self.presence, name)(*self.at)


@pytest.fixture
async def here(room):
    table = await room.start(room.sara, room.ali, clock="off")
    await room.sign_in(room.sara, table)
    return Seat(room.app.presence, await room.seen(table), room.sara.id)


@pytest.fixture
async def there(room, here):
    presence = Presence(here.presence._leases, room.app.now)
    await presence.sync()
    yield Seat(presence, *here.at)
    await presence.close()


async def test_arriving_holds_for_one_person_at_one_table(room, app, here):
    table, solo = here.at[0], await room.seen(await room.solo(room.sara))
    here.arrive(), here.arrive()
    assert (here.has(), here.told) == (True, [("table", table.id)])
    assert not app.presence.has(table, room.ali.id)
    assert not app.presence.has(solo, room.sara.id)


async def test_it_lasts_while_the_page_is_read_and_no_longer(room, here):
    here.arrive()
    for _ in range(8):
        await room.wait(15)
        here.stay()
    assert (here.has(), len(here.told)) == (True, 1)
    await room.wait(LEASE + 6)
    assert (here.has(), len(here.told)) == (False, 2)
    assert room.sql("SELECT * FROM presence") == []


async def test_a_closed_page_keeps_it_just_long_enough_to_reconnect(room, here):
    here.arrive(), here.lose()
    await room.wait(6)
    here.stay()
    await room.wait(20)
    assert here.has()
    here.lose()
    await room.wait(16)
    assert not here.has()


async def test_a_page_that_nobody_reads_does_not_keep_it_by_closing_again_and_again(room, here):
    here.arrive()
    for _ in range(4):
        here.lose()
        await room.wait(5)
    assert not here.has()


async def test_going_back_to_chat_ends_it_everywhere_until_the_page_is_used(room, here, there):
    here.arrive()
    await room.wait(LEASE - 10)
    assert there.has()

    there.leave(), here.stay()
    assert not there.has()
    await room.wait(6)
    assert (here.has(), there.has()) == (False, False)

    here.arrive()
    await room.wait(6)
    assert [len(each.told) for each in (here, there) if each.has()] == [3, 3]


async def test_it_outlives_a_restart_but_not_for_long(room, here):
    here.arrive()
    await room.wait(1)
    await room.restart()
    await room.app.presence.sync()
    assert room.app.presence.has(*here.at)
    await room.wait(LEASE + 6)
    assert not room.app.presence.has(*here.at)


async def test_through_an_outage_it_holds_and_lapses_as_ever(room, here, there, monkeypatch):
    async def down(*_arguments):
        raise Unavailable

    here.arrive()
    with monkeypatch.context() as outage:
        outage.setattr(here.presence._leases, "save", down)
        await room.wait(10)
        assert (here.has(), there.has()) == (True, False)
    await room.wait(11)
    assert there.has()

    for use in "save", "all":
        monkeypatch.setattr(here.presence._leases, use, down)
    await room.wait(LEASE)
    assert (here.has(), there.has()) == (False, False)


async def test_in_a_tournament_it_holds_at_my_next_table(room, app, club):
    [first] = await club.start(rounds=2)
    await club.next_round()
    app.presence.arrive(await room.seen(first), room.sara.id)
    [second] = await club.in_play()
    assert app.presence.has(await room.seen(second), room.sara.id)
