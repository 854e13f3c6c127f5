"""Answering with a player's panel, which then keeps itself up to date."""

from collections.abc import Hashable
from contextlib import AbstractContextManager, nullcontext

from bot.screens.screen import Private
from bot.tables.hall import Step
from bot.tables.table import Table
from cogs.ask import Ask
from cogs.delivery.dm import DirectMessage
from cogs.delivery.panel import OpenPanel
from cogs.delivery.private import deal_over, mark_of, private_screen
from cogs.delivery.surface import UNKNOWN


async def change_and_show(ask: Ask, table: Table, step: Step, note: str = "") -> None:
    with _held(ask, table):
        await show_panel(ask, await ask.change(table, step), note)


async def show_panel(ask: Ask, table: Table, note: str = "") -> None:
    surface = _surface(ask, table)
    screen, mark = _screen(ask, table, surface, note)
    with _held(ask, table):
        answer = await ask.show(screen)
        if surface and answer:
            surface.answered(answer, mark)


def _screen(ask: Ask, table: Table, surface: object, note: str) -> tuple[Private, Hashable]:
    user, preferences = ask.person.id, ask.profile.preferences
    if (
        isinstance(surface, DirectMessage)
        and preferences.dm
        and table.turn is not None
        and surface.post.deal < table.deal_number
    ):
        # The new deal comes in a DM of its own.
        return deal_over(table, surface.post.deal), UNKNOWN
    screen = private_screen(
        ask.app.drafts, table, user, preferences, in_dm=not ask.guild, note=note
    )
    return screen, mark_of(table, user)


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
