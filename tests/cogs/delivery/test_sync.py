"""The bot finds its own messages again, so that it never posts a table or a result twice."""

import asyncio
from contextlib import ExitStack
from unittest.mock import patch

from bot.storage.messages.posts import Posts
from bot.tables.store import Unavailable
from bot.tables.views import Views
from tests.night import moves_offered


async def test_a_message_posted_while_the_database_was_out_is_remembered_later(night):
    await night.start(night.sara, night.ali)
    await night.run(night.sara, "satti pause")
    with patch.object(Posts, "save", side_effect=Unavailable("locked")):
        await night.run(night.sara, "table")
    await night.wait(5)

    assert night.sql("SELECT message_id FROM posts WHERE kind = 'table'") == [(night.table.id,)]


async def test_a_closed_table_whose_last_message_has_been_shown_is_not_shown_again(night):
    """At a start, a match can finish showing itself just as it is picked up as left over."""
    await night.start(night.sara, night.ali)
    await night.end(night.sara)
    await night.wait(600)
    shown, app = len(night.public), night.env.bot.services
    table, before = await night.parts.tables.get(1), asyncio.all_tasks()

    app.sync.show_table(Views(table))
    while started := asyncio.all_tasks() - before:
        await asyncio.wait(started)

    assert not app.sync._subjects
    assert len(night.public) == shown


async def test_a_panel_opened_while_its_table_is_still_being_found_updates(night):
    await night.start(night.sara, night.ali)
    waiting = night.ali if night.on_turn is night.sara else night.sara
    with patch.object(Posts, "of", side_effect=Unavailable("slow")):
        await night.restart()
    panel = await night.tap(waiting, "My hand")
    await night.move()
    assert moves_offered(panel)


async def test_an_old_table_that_cannot_be_deleted_does_not_keep_back_the_new_one(night):
    await night.start(night.sara, night.ali)
    old = night.table.id
    night.env.inject_error("DELETE", "/channels/*", status=400, code=0, times=None)
    await night.run(night.sara, "table")
    assert night.table.id != old


async def test_a_hold_keeps_back_a_redraw_that_was_already_queued(night):
    await night.start(night.sara, night.ali)
    sync, before = night.env.bot.services.sync, len(night.requests())

    with night.env._bot_scope(), ExitStack() as holding:
        await sync.redraw_for(1, night.ali.id)
        holding.enter_context(sync.hold("table", 1, night.ali.id))
        await asyncio.sleep(0.15)
        assert night.requests()[before:] == []
    await night.env.settle()

    assert [request.method for request in night.requests()[before:]] == ["PATCH"]
