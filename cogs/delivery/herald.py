"""Watches the tournament service, and keeps each tournament's message in step with it."""

from collections import Counter
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress

from bot.competitions.tournaments.views import TournamentView
from bot.storage.competitions.tournaments import Tournaments
from bot.tables.store import Unavailable
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.live.tournament import TournamentMessage


class Herald:
    def __init__(self, store: Tournaments, services: DeliveryServices) -> None:
        self._store = store
        self._services = services
        self._by_channel: dict[int, dict[int, TournamentMessage]] = {}
        """A podium may still be on its way when the next tournament opens."""
        self._holds: Counter[int] = Counter()
        services.app.feed.watch_tournaments(self._show)

    @contextmanager
    def hold(self, channel: int) -> Iterator[None]:
        """Meanwhile an answer is on its way that may itself be a new tournament's message."""
        self._holds += Counter([channel])
        try:
            yield
        finally:
            self._holds -= Counter([channel])
            for message in self._in(channel):
                self._requeue(message)

    async def adopt(self, view: TournamentView, posted: int) -> None:
        tournament = view.tournament
        if message := self._by_channel.get(tournament.setup.channel, {}).get(tournament.id):
            message.adopt(view, posted)
        # If this fails, the next redraw records it.
        with suppress(Unavailable):
            await self._store.note_message(tournament.id, posted, final=False)

    def note_chat(self, channel: int) -> None:
        for message in self._in(channel):
            message.chat += 1

    def note_deleted(self, channel: int, deleted: Container[int]) -> None:
        for message in self._in(channel):
            if message.posted in deleted:
                message.look_again()

    def note_blanked(self, channel: int, blanked: int) -> None:
        for message in self._in(channel):
            if message.posted == blanked:
                message.bring_down()

    def open_in(self, channel: int) -> TournamentMessage | None:
        return next((each for each in self._in(channel) if not each.view.tournament.ending), None)

    def _in(self, channel: int) -> list[TournamentMessage]:
        return list(self._by_channel.get(channel, {}).values())

    def _show(self, view: TournamentView) -> None:
        tournament, channel = view.tournament, view.tournament.setup.channel
        messages = self._by_channel.setdefault(channel, {})
        if tournament.id not in messages:
            messages[tournament.id] = TournamentMessage(
                view,
                self._store,
                self._services,
                lambda: channel in self._holds,
                self._requeue,
            )
        messages[tournament.id].update(view)
        self._requeue(messages[tournament.id])

    def _requeue(self, message: TournamentMessage) -> None:
        outbox, tournament = self._services.outbox, message.view.tournament
        outbox.consider(message)
        if tournament.ending and outbox.is_done_with(message):
            channel = tournament.setup.channel
            messages = self._by_channel.get(channel, {})
            messages.pop(tournament.id, None)
            if not messages:
                self._by_channel.pop(channel, None)
