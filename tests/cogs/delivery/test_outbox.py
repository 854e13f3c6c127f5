"""When requests are scarce, redraws merge and whoever is on turn goes first."""

import asyncio
from contextlib import ExitStack

from cogs.delivery.transport.outbox import Outbox, Priority
from tests.cogs.delivery.backlog import restart_behind
from tests.decks import stacked
from tests.night import moves_offered, text


async def test_the_player_on_turn_is_served_first_and_a_burst_of_moves_is_one_edit(night):
    people = night.sara, night.ali, night.khala, night.dev
    await night.start(*people, deck=stacked("7H", "6H", "5H", "4H"))
    # Ten seconds between requests, of which the first few are spent on catching up.
    await restart_behind(night, satti_request_rate=0.1)
    before = len(night.requests())
    for person, card in zip(people[:3], ("7H", "6H", "5H"), strict=True):
        await night.run(person, "play", card=card)
    await night.wait(100)

    edits = (request for request in night.requests()[before:] if request.method == "PATCH")
    channels = [int(request.path.split("/")[2]) for request in edits]
    on_turn, *others = (person.user.dm_channel.id for person in people[::-1])
    assert channels.count(night.channel.id) == 1
    assert channels.index(on_turn) < channels.index(night.channel.id) < channels.index(others[-1])
    assert "Khala played 5♥" in text(night.table)


async def test_the_dms_of_those_who_play_in_the_channel_go_last_even_on_their_turn(night):
    sara, ali, khala = people = night.sara, night.ali, night.khala
    await night.start(*people, deck=stacked("7H", "6H", "5H"), clock="1d")
    await restart_behind(night, satti_request_rate=0.1)
    await night.run(ali, "hand")
    before = len(night.requests())
    await night.run(sara, "play", card="7H")
    await night.wait(100)

    order = [int(request.path.split("/")[2]) for request in night.requests()[before:]]
    assert order[:2] == [night.channel.id, khala.user.dm_channel.id]
    assert "6♥" in moves_offered(night.dms(ali)[-1]), "late, but not left out"


async def test_a_busy_bot_redraws_the_next_players_panel_first_and_the_rest_in_the_end(
    night, monkeypatch
):
    await night.start(night.sara, night.ali, night.khala, deck=stacked("7H", "6H", "5H"))
    khala, ali = [await night.run(person, "hand") for person in (night.khala, night.ali)]
    shown_while_busy = set()

    async def no_lull():
        await asyncio.sleep(0)
        shown_while_busy.add(tuple("played 7♥" in text(each) for each in (ali, night.table, khala)))
        return False

    monkeypatch.setattr("cogs.delivery.transport.outbox.lull", no_lull)
    await night.run(night.sara, "play", card="7H")

    assert {(True, False, False), (True, True, False)} <= shown_while_busy
    assert all(flags == tuple(sorted(flags, reverse=True)) for flags in shown_while_busy)
    assert "played 7♥" in text(khala)


async def test_a_token_does_not_make_a_busy_bots_table_wait_for_a_lull(night, monkeypatch):
    await night.start(night.sara, night.ali, deck=stacked("7H", "6H"))
    shown_while_busy = []

    async def late_lull():
        await asyncio.sleep(0)
        shown_while_busy.append("played 7♥" in text(night.table))
        return len(shown_while_busy) > 500

    monkeypatch.setattr("cogs.delivery.transport.outbox.lull", late_lull)
    monkeypatch.setattr("cogs.delivery.transport.outbox._MOST_TURNS_WAITED", 1000)
    before = len(night.requests())
    await night.run(night.sara, "play", card="7H")

    assert any(shown_while_busy[:500])
    assert not any(str(night.channel.id) in each.path for each in night.requests()[before:])


async def test_a_table_that_is_held_as_its_turn_comes_does_not_go_to_the_back(night):
    channels = [night.guild.create_text_channel("table") for _ in range(11)]
    for channel in channels:
        await night.sara.slash(channel, "satti new")
    await night.restart(satti_request_rate=0.1)
    for channel in channels:
        await night.ali.slash(channel, "satti join")
    del channels[:3]  # These were redrawn at once, which leaves the rest to queue.
    [(first,)] = night.sql("SELECT id FROM matches WHERE channel_id = ?", channels[0].id)
    before = len(night.requests())

    answering = ExitStack()
    with night.env._bot_scope():
        answering.enter_context(night.env.bot.services.sync.hold("table", first))
    await night.wait(30)
    with night.env._bot_scope():
        answering.close()
    await night.wait(100)

    order = [int(request.path.split("/")[2]) for request in night.requests()[before:]]
    assert 0 < order.index(channels[0].id) < order.index(channels[-1].id)


async def test_the_news_waits_behind_every_redraw():
    outbox, order = Outbox(request_limit=200), []

    async def take(priority):
        await outbox.wait_for_turn(priority)
        order.append(priority)

    turns = [asyncio.create_task(take(each)) for each in (*reversed(Priority), Priority.TABLE)]
    await asyncio.sleep(0)
    turns.pop().cancel()
    await asyncio.gather(*turns)
    await outbox.close()
    assert order == [*Priority]
    assert order[-1] is Priority.NEWS
