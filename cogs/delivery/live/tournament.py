"""A tournament's public message."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.competitions.tournaments.views import TournamentView
from bot.screens.language import speaking
from bot.screens.screen import Public
from bot.screens.tournament.message import message
from bot.storage.competitions.tournaments import Tournaments
from bot.tables.store import Unavailable
from cogs.delivery.live.board import BURIED_AFTER
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.transport.faults import Fault, Undelivered
from cogs.delivery.transport.messages import Message
from cogs.delivery.transport.outbox import Priority

log = logging.getLogger(__name__)


def tournament_screen(view: TournamentView) -> Public:
    with speaking(view.tournament.setup.language):
        return message(view)


class TournamentMessage:
    def __init__(
        self,
        view: TournamentView,
        store: Tournaments,
        services: DeliveryServices,
        held: Callable[[], bool],
        requeue: Callable[["TournamentMessage"], None],
    ) -> None:
        self.view = view
        self.posted: int | None = None
        self.chat = 0
        """Messages beneath it. Discord adds one for each thread."""
        self.is_held = held
        self._store = store
        self._services = services
        self._requeue = requeue
        self._shown: TournamentView | None = None
        self._nudging = False

    def __str__(self) -> str:
        tournament = self.view.tournament
        return f"server={tournament.setup.server} tournament={tournament.id} message"

    def adopt(self, shown: TournamentView, posted: int) -> None:
        self._shown, self.posted = shown, posted

    def update(self, view: TournamentView) -> None:
        # Only a new message notifies.
        self._nudging |= view.tournament.nudged and not self.view.tournament.nudged
        self.view = view

    def look_again(self) -> None:
        self._shown = None
        self._requeue(self)

    def bring_down(self) -> None:
        self.chat = BURIED_AFTER
        self.look_again()

    def priority(self) -> Priority | None:
        return None if self._shown == self.view else Priority.TABLE

    def metered(self) -> bool:
        return True

    def redrawn(self) -> None:
        self._requeue(self)

    async def redraw(self) -> None:
        view, tournament = self.view, self.view.tournament
        stored, final = await self._store.message_of(tournament.id)
        # Another process may have posted since, or ours may have gone unrecorded.
        self.posted = max(stored or 0, self.posted or 0) or None
        try:
            if not final:
                self.posted = self.posted or await self._services.opening_message(
                    "tournament", tournament.id
                )
                await self._show(view)
        except Undelivered as error:
            shut_out = error.fault is Fault.NO_ACCESS and not tournament.ending
            if shut_out or error.fault is Fault.TRANSIENT:
                raise
        except Unavailable:
            raise
        except Exception:
            log.exception("%s: not delivered", self)
        if not final and (tournament.ending or self.posted != stored):
            await self._store.note_message(
                tournament.id, self.posted, final=bool(tournament.ending)
            )
        self._shown = view

    async def _show(self, view: TournamentView) -> None:
        tournament, channels, old = view.tournament, self._services.channels, self.posted
        channel, screen = tournament.setup.channel, tournament_screen(view)
        rendered = await self._services.renderer.render(screen)
        called = screen.call.users if screen.call and self._nudging else ()
        buried = self.chat >= BURIED_AFTER and not tournament.opening_tables
        if old and tournament.has_title:
            await self._post_podium(channel, old, rendered)
            return
        if old and not (buried or called) and await channels.edit(channel, old, rendered) is None:
            return
        if old:
            # Deleted first, so that not even a crash can leave two live copies.
            await channels.delete(channel, old)
        pinged = await self._services.people.wanting_pings(called)
        await self._send(channel, rendered, pinged)
        self.chat, self._nudging = 0, self._nudging and not called

    async def _post_podium(self, channel: int, old: int, podium: Message[Public]) -> None:
        """Beneath the threads' notices. The old message becomes one first, in case this fails."""
        await self._services.channels.edit(channel, old, podium)
        await self._send(channel, podium)
        with suppress(Undelivered):
            await self._services.channels.delete(channel, old)

    async def _send(
        self, channel: int, rendered: Message[Public], ping: Sequence[int] = ()
    ) -> None:
        key = "tournament", self.view.tournament.id, channel, self.posted
        channels = self._services.channels
        self.posted = await channels.send(channel, rendered, key=key, ping=ping)
