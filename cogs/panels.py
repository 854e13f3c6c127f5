"""Answering with a player's panel, which then keeps itself up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.tables.table import Table
from cogs.ask import Ask
from cogs.delivery.hands import DirectMessage, OpenPanel, deal_over, mark_of, private_screen
from cogs.delivery.surface import UNKNOWN


@contextmanager
def redrawing_panel(ask: Ask, table: Table) -> Iterator[None]:
    """Wrap a change that `show_panel` will answer, so that the panel is not drawn twice."""
    surface = _surface(ask, table)
    with ask.app.courier.answering(*([surface] if surface else [])):
        yield


async def show_panel(ask: Ask, table: Table, note: str = "") -> None:
    user, surface = ask.person.id, _surface(ask, table)
    if (
        isinstance(surface, DirectMessage)
        and ask.profile.preferences.dm
        and table.turn is not None
        and surface.post.deal < table.deal_number
    ):
        # The new deal comes in a DM of its own.
        screen, mark = deal_over(table, surface.post.deal), UNKNOWN
    else:
        means, preferences = ask.app.courier.means, ask.profile.preferences
        screen = private_screen(means, table, user, preferences, in_dm=not ask.guild, note=note)
        mark = mark_of(table, user)
    with redrawing_panel(ask, table):
        answer = await ask.show(screen)
        if surface and answer:
            surface.answer, surface.shown = answer, mark


def _surface(ask: Ask, table: Table) -> OpenPanel | DirectMessage | None:
    display, user = ask.app.courier.display(table.id), ask.person.id
    if display is None:
        return None
    if ask.tapped and not ask.guild and ask.tapped.id == display.dm(user).post.message:
        return display.dm(user)
    return display.panel(user)
