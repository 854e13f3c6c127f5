"""The panel that a player last opened or tapped."""

from collections.abc import Hashable
from contextlib import suppress

from bot.screens.language import speaking
from bot.screens.player import panel
from bot.screens.player.panel import Follows, Framing
from bot.screens.screen import Private
from bot.tables.roster import EXPECTED
from bot.tables.views import TableView, Views
from cogs.delivery.live.message import UNKNOWN, Feed, LiveMessage
from cogs.delivery.live.screens import mark_of, private_screen
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.transport.answer import Answer
from cogs.delivery.transport.faults import Fault, Undelivered
from cogs.delivery.transport.messages import Message
from cogs.delivery.transport.outbox import Priority


class OpenPanel(LiveMessage):
    """Whenever the table is posted anew, a copy of the panel is sent beneath it.

    Someone may be about to tap the first, so both are kept up to date until one is tapped.
    """

    def __init__(self, feed: Feed, services: DeliveryServices, user: int) -> None:
        super().__init__(feed, services, user)
        self.answer: Answer | None = None
        self._copy: Answer | None = None
        self._buried = False
        self._superseded: list[Answer] = []

    @property
    def is_live(self) -> bool:
        return self.answer is not None and not self.answer.fading

    def answered(self, answer: Answer, mark: Hashable) -> None:
        """Any other panel of theirs is folded away, as it would go out of date."""
        for earlier in self.answer, self._copy:
            self._supersede(earlier)
        self._superseded = [
            each for each in self._superseded if each.alive and each.message != answer.message
        ]
        self.answer, self.shown, self._copy, self._buried = answer, mark, None, False

    def bring_down(self) -> None:
        here = self.answer and self.answer.channel == self.feed.table.setup.channel
        self._buried = bool(here and self.feed.table.roster.find(self.reader, *EXPECTED))

    def wanted(self, table: TableView) -> Hashable:
        if self.answer is None or not self.answer.alive:
            return self.shown
        return mark_of(table, self.reader, self._follows())

    def priority_for(self, table: TableView) -> Priority:
        if table.awaited == self.reader:
            return Priority.ON_TURN
        only_others = mark_of(table, self.reader, self._follows()).same_for_me(self.shown)
        return Priority.WAITING if only_others else Priority.TABLE

    def priority(self) -> Priority | None:
        priority = super().priority()
        if self._buried:
            return min(priority or Priority.TABLE, Priority.TABLE)
        return priority or (Priority.WAITING if self._superseded else None)

    def metered(self) -> bool:
        return False

    async def catch_up(self, views: Views) -> None:
        # Neither is worth a second try, and a copy that was sent twice would stay.
        buried, superseded = self._buried, []
        if self.priority() is Priority.WAITING:
            superseded, self._superseded = self._superseded, []
        self._buried = False
        await super().catch_up(views)
        with suppress(Undelivered):
            if buried and self.answer and self.answer.alive:
                await self._come_down(views, self.answer)
            for answer in superseded:
                if answer.alive:
                    await self._fold(answer)

    async def deliver(self, views: Views) -> None:
        table = views.table
        answer, copy, mark = self.answer, self._copy, self.wanted(table)
        if answer is None:
            return
        message = await self._render(views, answer)
        faults = {each: await each.edit(message) for each in (copy, answer) if each}
        # Either may have been dismissed.
        kept = [each for each, fault in reversed(faults.items()) if fault is None]
        if not kept and Fault.NOT_EDITABLE in faults.values():
            kept = await self._send_anew(answer, message)
        if answer is not self.answer:
            # A tap was answered meanwhile, and there is no telling which arrived last.
            self.shown = UNKNOWN
            return
        self.answer, self._copy, *_ = *kept, None, None
        self.shown = mark

    async def _send_anew(self, answer: Answer, message: Message[Private]) -> list[Answer]:
        """Return the panel that replaces one which Discord will not edit, if it takes that."""
        try:
            return [await answer.follow_up(message)]
        except Undelivered as error:
            if error.fault is Fault.TRANSIENT:
                raise
            return []

    def _follows(self) -> Follows:
        return Follows.EVERY_MOVE if self.is_live else Follows.NOTHING

    def _supersede(self, answer: Answer | None) -> None:
        if answer and answer.alive and answer.message:
            self._superseded.append(answer)

    async def _come_down(self, views: Views, answer: Answer) -> None:
        copy = await answer.follow_up(await self._render(views, answer))
        self._supersede(self._copy)
        self._copy = copy
        if answer is not self.answer:
            self.shown = UNKNOWN

    async def _fold(self, answer: Answer) -> None:
        profile = await self.services.people.profile(self.reader)
        with speaking(profile.language_in(answer.app_language)):
            screen = panel.superseded(self.feed.table.id)
        await answer.edit(await self.services.renderer.render(screen))
        if self.answer and self.answer.message == answer.message:
            # It was tapped meanwhile.
            self.shown = UNKNOWN

    async def _render(self, views: Views, answer: Answer) -> Message[Private]:
        services = self.services
        profile = await services.people.profile(self.reader)
        framing = Framing(profile.preferences, answer.in_dm, self._follows())
        with speaking(profile.language_in(answer.app_language)):
            screen = private_screen(services.drafts, views.of(self.reader), framing)
        return await services.renderer.render(screen, embeds=not profile.preferences.text_only)
