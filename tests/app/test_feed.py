"""Following a table as one viewer."""

import asyncio

from bot.tables.ending import Ending
from bot.tables.refusals import Why
from bot.tables.roster import Moment
from tests.app.room import CHANNEL, refused


async def nothing_more(subscription):
    waiting = asyncio.ensure_future(anext(subscription))
    for _ in range(5):
        await asyncio.sleep(0)
    return waiting.cancel()


async def test_a_player_gets_their_own_hand_and_a_watcher_none(room, app, game):
    table = await room.start(room.sara, room.ali, game=game)
    mine, watched = [await anext(await app.feed.subscribe(a, table)) for a in (room.ali, room.dev)]

    assert mine.view.seat.own.hand == (await room.table(table)).match.deal.hands[1]
    assert (watched.view.seat, watched.view.hands) == (None, None)
    assert watched.view.table == mine.view.table
    assert mine.played is None


async def test_each_change_brings_the_view_and_the_move(room, app, game):
    table = await room.start(room.sara, room.ali, game=game)
    subscription = await app.feed.subscribe(room.watcher, table)
    first = (await anext(subscription)).view.table
    assert await nothing_more(subscription)

    await room.move(table)
    view, played = await anext(subscription)

    assert view.table.version == first.version + 1
    assert played == ((Moment(1, 1), first.turn, view.table.public),)


async def test_changes_that_nobody_reads_merge_even_across_deals(room, app):
    table = await room.lobby(room.sara, room.ali, rules={"deals": 2})
    subscription = await app.feed.subscribe(room.sara, table)
    await anext(subscription)

    await app.lobby.start(room.sara, table)
    await room.move(await room.finish_deal(table))
    _view, played = await anext(subscription)

    log = (await room.table(table)).match.log
    assert [each.moment for each in played] == [
        (deal, made + 1) for deal in (1, 2) for made in range(len(log[deal - 1].moves))
    ]
    assert await nothing_more(subscription)


async def test_a_viewer_who_comes_back_gets_what_happened_since_their_version(room, app):
    table = await room.start(room.sara, room.ali)
    first = await app.feed.subscribe(room.sara, table)
    version = (await anext(first)).view.table.version
    first.unsubscribe()
    for _ in range(3):
        await room.move(table)

    again = await anext(await app.feed.subscribe(room.sara, table, since=version))
    assert [each.moment.moves for each in again.played] == [1, 2, 3]

    await room.restart()
    after_a_restart = await anext(await room.app.feed.subscribe(room.sara, table, since=version))
    assert (after_a_restart.played, after_a_restart.view.table.moment) == (None, (1, 3))


async def test_it_ends_with_the_table_or_on_unsubscribing(room, app):
    table = await room.start(room.sara, room.ali, rules={"deals": 1})
    staying, leaving = [await app.feed.subscribe(a, table) for a in (room.sara, room.ali)]
    await anext(leaving)
    waiting = asyncio.ensure_future(anext(leaving, "ended"))
    leaving.unsubscribe()
    assert await waiting == "ended"

    await room.finish_match(table)
    [last] = [update async for update in staying]
    assert last.view.table.result
    assert not app.feed.followed


async def test_someone_who_is_kicked_sees_the_hand_no_more(room, app):
    table = await room.start(room.sara, room.ali, room.khala)
    subscription = await app.feed.subscribe(room.ali, table)
    assert (await anext(subscription)).view.seat
    await app.seating.kick(room.sara, table, room.ali.id)
    assert (await anext(subscription)).view.seat is None


async def test_only_someone_who_may_see_a_table_can_follow_it(room, app):
    shared = await room.start(room.sara, room.ali)
    solo = (await app.solo.play(room.sara, (await room.table(shared)).setup.game)).view.table.id
    room.hide(CHANNEL, room.dev)

    with refused(Why.OUT_OF_SIGHT):
        await app.feed.subscribe(room.inside(room.dev, room.new_channel()), shared)
    with refused(Why.NO_TABLE):
        await app.feed.subscribe(room.inside(room.khala, room.new_channel(server=7)), shared)
    with refused(Why.NO_TABLE):
        await app.feed.subscribe(room.ali, solo)
    assert not app.feed.followed


async def test_a_table_of_another_process_can_be_followed(room):
    table = await room.lobby(room.sara)
    await room.restart(satti_shard_count=2, satti_shard_ids=(1,))
    assert not room.app.feed.is_in_use(table)
    subscription = await room.app.feed.subscribe(room.sara, table)
    await anext(subscription)

    await room.app.seating.join(room.ali, table)
    assert (await anext(subscription)).view.table.roster.seats == 2


async def test_a_watcher_who_loses_sight_of_the_channel_gets_no_more(room, app):
    table = await room.start(room.sara, room.ali, practice=True)
    watcher = room.inside(room.watcher, room.new_channel())
    subscription = await app.feed.subscribe(watcher, table)
    assert (await anext(subscription)).view.hands
    room.hide(CHANNEL, watcher)
    await room.move(table)
    with refused(Why.OUT_OF_SIGHT):
        await anext(subscription)
    assert not app.feed.followed


async def test_a_subscription_that_nobody_reads_goes_with_its_table(room, app):
    table = await room.start(room.sara, room.ali)
    await app.feed.subscribe(room.watcher, table)
    await app.play.end(room.sara, table)
    assert not app.feed.followed


async def test_leaving_its_block_unsubscribes(room, app):
    with await app.feed.subscribe(room.watcher, await room.lobby(room.sara)):
        assert app.feed.followed
    assert not app.feed.followed


async def test_a_viewer_of_a_quiet_table_who_reconnects_misses_nothing(room, app):
    table = await room.start(room.sara, room.ali, clock="1d")
    with await app.feed.subscribe(room.sara, table) as first:
        await room.wait(60)
        await room.wait(11 * 60)
        version = (await anext(first)).view.table.version
    await room.move(table)
    again = await anext(await app.feed.subscribe(room.sara, table, since=version))
    assert len(again.played) == 1


async def test_a_subscriber_hears_that_an_idle_table_is_parked(room, app, caplog):
    table = await room.start(room.sara, room.ali, clock="1d")
    subscription = await app.feed.subscribe(room.sara, table)
    await room.wait(20 * 60)
    await anext(subscription)
    room.sql("UPDATE matches SET rules = 'x'")
    with refused(Why.PARKED):
        await app.play.hand(room.ali, table)
    caplog.clear()
    assert (await asyncio.wait_for(anext(subscription), 1)).view.table.ending is Ending.PARKED


async def test_a_viewer_can_come_back_from_any_of_the_latest_versions(room, app):
    table = await room.start(room.sara, room.ali, rules={"deals": 3})
    following, moments = await app.feed.subscribe(room.ali, table), {}
    while (now := await room.table(table)).moment < (2, 10):
        moments[now.version] = now.moment
        await room.move(table)
    moments[now.version] = now.moment

    for version in moments:
        with await app.feed.subscribe(room.sara, table, since=version) as again:
            _view, played = await anext(again)
        if now.version - version < 32:
            assert len(played) == now.version - version
            assert all(moments[version] < each.moment <= now.moment for each in played)
        else:
            assert played is None
    following.unsubscribe()
