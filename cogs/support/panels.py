"""Answering with a player's panel, which then keeps itself up to date."""

import asyncio
from collections.abc import Hashable
from typing import NamedTuple

from bot.screens.screen import Private
from bot.tables.service import Step
from bot.tables.table import Table
from cogs.delivery.sync import Viewer
from cogs.delivery.transport.messages import Message
from cogs.support.dailies import final_screen
from cogs.support.request import Request


class _Ready(NamedTuple):
    message: Message[Private]
    mark: Hashable


async def change_and_show(request: Request, table: Table, step: Step, *, note: str = "") -> None:
    """The panel is drawn while the change is being committed, and sent once it has been."""
    early: list[tuple[Table, asyncio.Task[_Ready]]] = []

    def draw(after: Table) -> None:
        # A rating, or a place on a board, is known only once the ending is stored.
        if not after.ending:
            early.append((after, asyncio.create_task(_draw(request, after, note))))

    try:
        table = await request.change(table, step, meanwhile=draw)
        drawing = next((task for drawn, task in early if drawn is table), None)
        await _send(request, table, await (drawing or _draw(request, table, note)))
    finally:
        for _drawn, task in early:
            task.cancel()


async def show_panel(request: Request, table: Table, note: str = "") -> None:
    request.hold_redraws(table, request.person.id)
    await _send(request, table, await _draw(request, table, note))


async def _draw(request: Request, table: Table, note: str) -> _Ready:
    screen, mark = request.services.sync.panel_for(table, _viewer(request), note)
    return _Ready(await request.render(await final_screen(request, table) or screen), mark)


async def _send(request: Request, table: Table, ready: _Ready) -> None:
    sync, user = request.services.sync, request.person.id
    if request.tapped and sync.wants_token(table.id, request.tapped.id):
        # The panel then comes as a follow-up, which leaves the tap's token to the table.
        await request.acknowledge()
    if answer := await request.show(ready.message):
        sync.keep_live(table.id, user, answer, ready.mark)


def _viewer(request: Request) -> Viewer:
    return Viewer(request.person.id, request.profile.preferences, request.in_dm, request.replacing)
