"""Answering with a player's panel, which then keeps itself up to date."""

import asyncio
from collections.abc import Awaitable, Hashable
from dataclasses import replace
from typing import NamedTuple

from bot.app.actor import Actor, Observer
from bot.screens.daily.result import result
from bot.screens.language import speaking
from bot.screens.player.seats import last_deal_of
from bot.screens.screen import Private
from bot.tables.views import View
from cogs.delivery.sync import Viewer
from cogs.delivery.transport.answer import Answer
from cogs.delivery.transport.messages import Message
from cogs.support.request import Request
from cogs.support.services import Services


class _Ready(NamedTuple):
    message: Message[Private]
    mark: Hashable


async def show_panel(request: Request, view: View, note: str = "") -> None:
    request.hold_redraws(view.table.id, view.user)
    await _send(request, view, await _draw(request, view, note))


async def change_and_show(request: Request, change: Awaitable[View]) -> None:
    """Draw the panel while a change is being committed, and send it once that is done."""
    early: list[tuple[View, asyncio.Task[_Ready]]] = []

    def draw(view: View) -> None:
        # A rating, or a place on a board, is known only once the ending is stored.
        if not view.table.ending:
            early.append((view, asyncio.create_task(_draw(request, view, ""))))

    request.on_committing = draw
    try:
        view = await change
        if drawing := next((task for drawn, task in early if drawn is view), None):
            await _send(request, view, await drawing)
        else:
            await show_panel(request, view)
    finally:
        request.on_committing = None
        for _drawn, task in early:
            task.cancel()


async def _draw(request: Request, view: View, note: str) -> _Ready:
    table, dm = request.services.sync.table(view.table.id), request.replacing_dm
    if table and dm and table.is_past_dm(view.user, dm):
        # It stays as its deal's result.
        request.keep_tapped()
    viewer = Viewer(request.profile.preferences, request.actor.in_dm, request.replacing)
    screen, mark = await _screen(request.services, request.actor, viewer, view, note)
    return _Ready(await request.render(screen), mark)


async def _screen(
    services: Services, actor: Actor, viewer: Viewer, view: View, note: str = ""
) -> tuple[Private, Hashable]:
    table = view.table
    screen, mark = services.sync.panel_for(view, viewer, note)
    if table.setup.daily and table.ending:
        # A panel knows no par or board, so a daily ends in a screen of its own.
        last = last_deal_of(table, view.last_deal, view.seat)
        outcome = await services.app.daily.outcome(actor, table.id)
        screen = replace(result(outcome, news=last), about=screen.about)
    return screen, mark


async def _send(request: Request, view: View, ready: _Ready) -> None:
    request.services.puzzles.pop(view.user, None)
    request.app.presence.leave(view.table, view.user)
    sync = request.services.sync
    table = sync.table(view.table.id)
    if request.tapped and table and table.main.wants_token(request.tapped.id):
        # The panel then comes as a follow-up, which leaves the tap's token to the table.
        await request.acknowledge()
    if answer := await request.show(ready.message):
        sync.keep_live(view.table.id, view.user, answer, ready.mark)
        if view.grade:
            _add_the_grade_later(request, view, answer)
    elif table and request.replacing:
        table.note_lost_answer(view.user, is_dm=bool(request.replacing_dm))


def _add_the_grade_later(request: Request, view: View, answer: Answer) -> None:
    # The request will be over by then.
    services, actor = request.services, replace(request.actor, observer=Observer())
    preferences, language = request.profile.preferences, request.language

    async def redraw(graded: View) -> None:
        with speaking(language):
            viewer = Viewer(preferences, actor.in_dm, None)
            screen, _mark = await _screen(services, actor, viewer, graded)
        await answer.edit(await services.renderer.render(screen, embeds=not preferences.text_only))

    services.last_panels.follow(view, answer.message, redraw)
