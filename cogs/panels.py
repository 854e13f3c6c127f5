"""Answering with a player's panel, which then keeps itself up to date."""

import asyncio
from collections.abc import Hashable
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from bot.screens.screen import Private
from bot.tables.hall import Step
from bot.tables.table import Table
from cogs.ask import Ask
from cogs.delivery.dm import DirectMessage
from cogs.delivery.messages import Message
from cogs.delivery.panel import OpenPanel
from cogs.delivery.private import deal_over, mark_of, private_screen
from cogs.delivery.surface import UNKNOWN


class _Ready(NamedTuple):
    message: Message[Private]
    mark: Hashable


async def change_and_show(ask: Ask, table: Table, step: Step) -> None:
    """The panel is drawn while the change is being committed, and sent once it has been."""
    early: list[tuple[Table, asyncio.Task[_Ready]]] = []

    def draw(after: Table) -> None:
        early.append((after, asyncio.create_task(_draw(ask, after))))

    with _held(ask, table):
        try:
            table = await ask.change(table, step, meanwhile=draw)
            drawing = next((task for drawn, task in early if drawn is table), None)
            await _send(ask, table, await (drawing or _draw(ask, table)))
        finally:
            for _drawn, task in early:
                task.cancel()


async def show_panel(ask: Ask, table: Table, note: str = "") -> None:
    with _held(ask, table):
        await _send(ask, table, await _draw(ask, table, note))


async def _draw(ask: Ask, table: Table, note: str = "") -> _Ready:
    user, preferences, surface = ask.person.id, ask.profile.preferences, _surface(ask, table)
    if (
        isinstance(surface, DirectMessage)
        and preferences.dm
        and table.turn is not None
        and surface.post.deal < table.deal_number
    ):
        # The new deal comes in a DM of its own.
        return _Ready(await ask.compose(deal_over(table, surface.post.deal)), UNKNOWN)
    screen = private_screen(
        ask.app.drafts, table, user, preferences, in_dm=not ask.guild, note=note
    )
    return _Ready(await ask.compose(screen), mark_of(table, user))


async def _send(ask: Ask, table: Table, ready: _Ready) -> None:
    surface = _surface(ask, table)
    answer = await ask.show(ready.message)
    if surface and answer:
        surface.answered(answer, ready.mark)


def _held(ask: Ask, table: Table) -> AbstractContextManager[None]:
    surface = _surface(ask, table)
    return surface.held() if surface else nullcontext()


def _surface(ask: Ask, table: Table) -> OpenPanel | DirectMessage | None:
    display, user = ask.app.courier.display(table.id), ask.person.id
    if display is None:
        return None
    if ask.tapped and not ask.guild and ask.tapped.id == display.dm(user).post.message:
        return display.dm(user)
    return display.panel(user)
