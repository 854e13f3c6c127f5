"""A table's public messages: the live table, the results that it leaves, and the reminder."""

from collections.abc import Callable, Hashable, Sequence
from datetime import timedelta
from typing import NamedTuple

from bot.screens.language import speaking
from bot.screens.screen import Public
from bot.screens.table import reminders, results
from bot.screens.table.ending import results_left
from bot.tables.ending import Ending
from bot.tables.posts import Post, PostKey
from bot.tables.setup import Channel
from bot.tables.views import TableView, Views
from cogs.delivery.live.calls import can_call
from cogs.delivery.live.message import UNKNOWN, MainMessage, Posted, Subject
from cogs.delivery.live.screens import public_screen
from cogs.delivery.transport.answer import Token
from cogs.delivery.transport.faults import Fault, Undelivered, unless_transient
from cogs.delivery.transport.messages import Message
from cogs.delivery.transport.outbox import Priority

_RENEW_AFTER = timedelta(minutes=10)


class _InChannel(Posted[Views, TableView, Public]):
    async def refused(self, error: Undelivered, table: TableView) -> None:
        """Pause the table if its channel is shut to the bot, and close it if that is gone."""
        if error.fault not in (Fault.CHANNEL_GONE, Fault.NO_ACCESS, Fault.NOT_EDITABLE):
            raise error
        gone = error.fault is Fault.CHANNEL_GONE
        if (await self.services.app.servers.shut_out(table.id, for_good=gone)).running:
            # A tournament's table plays on, and is shown as soon as it can be.
            raise error.as_transient()
        self.shown = self.wanted(table)


class Board(_InChannel, MainMessage[Views, TableView]):
    """The live table. Its `post.deal` counts the results that it has left in the channel."""

    def __init__(self, subject: Subject[Views, TableView], at_end: Callable[[], None]) -> None:
        """`at_end` is called whenever the table has become the last message in its channel."""
        super().__init__(subject)
        if not subject.channel:
            self.shown = None
        self._at_end = at_end
        self._token: Token[Public] | None = None
        self._behind_since: float | None = None

    def note_change(self) -> None:
        """Start or stop timing how long it has been out of date."""
        behind = self.shown != self.wanted(self.subject.view)
        self._behind_since = (self._behind_since or self.services.app.now()) if behind else None

    def look_again(self) -> None:
        self._token = None
        super().look_again()

    def reposted(self, called: Sequence[int]) -> None:
        # A result has the next table, or the final message, yet to come beneath it.
        if self.post.deal >= results_left(self.subject.view):
            self._at_end()

    def to_notify(self, called: Sequence[int]) -> Sequence[int]:
        """Leave out those whom their page takes to this table, or offers it to."""
        table, services = self.subject.view, self.services
        in_chat = (user for user in called if not services.is_on_the_page(table, user))
        return [user for user in in_chat if not services.app.presence.is_offered(table, user)]

    def wants_token(self, tapped: int) -> bool:
        """Whether it is worth a slower answer to be lent the token of a tap on that message."""
        token = self._usable_token()
        lacking = tapped == self.post.message and not (token and token.age < _RENEW_AFTER)
        return lacking and self.services.outbox.is_short_of_requests

    def borrow(self, token: Token[Public]) -> None:
        if token.message and token.message == self.post.message:
            self._token = token
            self.requeue()

    def wanted(self, table: TableView) -> object:
        setup, clock = table.setup, table.clock
        shut_out = table.ending is Ending.GONE or (clock.no_access and not table.ending)
        if shut_out or not setup.channel:
            return None
        return (
            (setup.preset, setup.level, setup.timing, setup.stakes, setup.invited_only),
            table.roster,
            table.ending,
            table.moment,
            (table.turn_ends_at, clock.paused_at, clock.no_access),
            (self.rechecks, self.post.embeds, self.post.files),
        )

    def metered(self) -> bool:
        return self._usable_token() is None

    async def catch_up(self) -> None:
        table, since, began = self.subject.view, self._behind_since, self.services.app.now()
        await super().catch_up()
        if since and self.shown == self.wanted(table):
            self.services.metrics.table_lag.observe(self.services.app.now() - since)
            # Any change that is still to be shown came while this one was on its way.
            self._behind_since = began
            self.note_change()

    async def deliver(self, views: Views) -> None:
        table, post, mark = views.table, self.post, self.wanted(views.table)
        if mark is None:
            self.shown = None
        elif post.deal < results_left(table):
            await self._leave_result(views)
        else:
            calling = not (table.deal_number or table.ending) and await can_call(
                self.services.app, self.services.channels, table.setup, table.roster.users
            )
            screen = public_screen(
                views,
                embeds=post.embeds,
                files=post.files,
                can_call=calling,
                in_browser=self.services.serves_browsers,
            )
            self.shown = mark if await self._draw(screen) else UNKNOWN

    def give_up(self, table: TableView) -> None:
        if self.post.deal < results_left(table):
            # A result that cannot be shown must not keep the table from being shown.
            self.post = self.post._replace(deal=self.post.deal + 1)
        else:
            super().give_up(table)

    def _usable_token(self) -> Token[Public] | None:
        """Return its token, unless that would hide that the bot has been shut out."""
        token = self._token
        usable = (
            token is not None
            and token.alive
            and token.message == self.post.message
            and not self.is_buried
            and self.services.channels.looks_open(
                Channel(self.subject.server, self.subject.channel)
            )
        )
        return token if usable else None

    async def _leave_result(self, views: Views) -> None:
        """Turn the live table into its deal's result, so that the next deal starts beneath it."""
        if await self.moved_elsewhere():
            return
        with speaking(views.table.setup.language):
            result = results.deal_result(views.deal_end(self.post.deal + 1))
        if await self._draw(result):
            await self.save(self.post._replace(message=None, deal=self.post.deal + 1))

    async def _draw(self, screen: Public) -> bool:
        """Show a screen, through a token if there is one. Returns whether it is now shown."""
        post, renderer = self.post, self.services.renderer
        message = await renderer.render(screen, embeds=post.embeds, pictures=post.files)
        if (token := self._usable_token()) is None:
            # Only the first copy notifies.
            return await self.show(message, anew=self.is_buried, notify=not post.message)
        if fault := await token.edit(message):
            self._token = None
        return fault is None


class _ReminderMark(NamedTuple):
    turn: Hashable
    deadline: float | None
    """Only the last warning gives it."""


class Reminder(_InChannel):
    """A new message that pings whoever is on turn, where they play from, as an edit pings nobody.

    Its `post.deal` says which of the turn's reminders it is.
    """

    def __init__(self, subject: Subject[Views, TableView]) -> None:
        super().__init__(subject, PostKey("reminder"))
        if self.post.message is None:
            self.shown = None

    def wanted(self, table: TableView) -> _ReminderMark | None:
        reminders = table.clock.reminders
        if table.turn is None or not (reminders and table.awaited):
            return None
        if self.services.is_on_the_page(table, table.awaited):
            return None
        # Names the turn without its clock, which moves when downtime is given back.
        others = len(table.movers) - table.movers.count(table.turn)
        turn = table.turn, table.deal_number, others, reminders
        return _ReminderMark(turn, table.turn_ends_at if reminders > 1 else None)

    def note_failure(self) -> None:
        """Keep its mark, as nothing else says which turn it was sent for."""

    def priority_for(self, table: TableView) -> Priority:
        return Priority.ON_TURN if self.wanted(table) else Priority.TABLE

    async def deliver(self, views: Views) -> None:
        table = views.table
        wanted, shown = self.wanted(table), self.shown
        sent = self.post.message and self.post.deal >= table.clock.reminders
        if not (wanted and table.awaited):
            await self._withdraw()
        elif not sent or (isinstance(shown, _ReminderMark) and shown.turn != wanted.turn):
            await self._withdraw()
            await self._ping(table, table.awaited)
        elif wanted.deadline:
            in_dm = self.post.channel != table.setup.channel
            await self.edit(await self._render(table, table.awaited, in_dm=in_dm))
        self.shown = wanted

    async def _withdraw(self) -> None:
        if self.post.message:
            await self.delete(self.post)
            await self.save(Post())

    async def _ping(self, table: TableView, user: int) -> None:
        profile = await self.services.app.people.profile(user)
        if not profile.preferences.pings:
            return
        if profile.dm_channel and profile.preferences.dm and user in self.subject.state.in_dm:
            with unless_transient():
                await self._send(table, user, profile.dm_channel)
                return
        await self._send(table, user, table.setup.channel)

    async def _send(self, table: TableView, user: int, channel: int) -> None:
        number = table.clock.reminders
        key = user, f"{table.deal_number}.{table.movers.count(table.turn or 0)}", number
        message = await self._render(table, user, in_dm=channel != table.setup.channel)
        await self.save(Post(channel, await self.send(channel, message, key, [user]), number))

    async def _render(self, table: TableView, user: int, *, in_dm: bool) -> Message[Public]:
        profile = await self.services.app.people.profile(user)
        with speaking(profile.language if in_dm else table.setup.language):
            screen = reminders.reminder(table, user, in_dm=in_dm)
        return await self.services.renderer.render(screen)
