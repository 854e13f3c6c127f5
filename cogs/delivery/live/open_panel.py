"""The panel that a player last opened or tapped, which only they can see."""

from collections.abc import Hashable
from contextlib import suppress
from functools import partial

from bot.screens.language import speaking
from bot.screens.player import panel
from bot.screens.player.panel import Follows, Framing
from bot.screens.screen import Private
from bot.tables.roster import EXPECTED
from bot.tables.views import TableView, View, Views
from cogs.delivery.live.message import LiveMessage, Subject
from cogs.delivery.live.screens import mark_of, private_screen
from cogs.delivery.transport.answer import Answer
from cogs.delivery.transport.faults import Fault, Undelivered, unless_transient
from cogs.delivery.transport.messages import Message
from cogs.delivery.transport.outbox import Priority


class OpenPanel(LiveMessage[Views, TableView]):
    """The private answer with a player's hand, which is edited for as long as its token lasts.

    Whenever the table is posted anew, a copy is sent beneath it. Someone may be about to tap the
    first, so both are kept up to date until one is tapped.
    """

    def __init__(self, subject: Subject[Views, TableView], user: int) -> None:
        super().__init__(subject, user)
        self.answer: Answer | None = None
        self._copy: Answer | None = None
        self._buried = False
        self._superseded: list[Answer] = []

    @property
    def is_live(self) -> bool:
        return self.answer is not None and not self.answer.fading

    def answered(self, answer: Answer, mark: Hashable) -> None:
        """Take an answer as the panel, and fold away any other, which would go out of date."""
        for earlier in self.answer, self._copy:
            self._supersede(earlier)
        self._superseded = [
            each for each in self._superseded if each.alive and each.message != answer.message
        ]
        self.answer, self._copy, self._buried = answer, None, False
        self.note_answer(mark)

    def bring_down(self) -> None:
        here = self.answer and self.answer.channel == self.subject.channel
        reading = here and self._follows() is not Follows.THE_END
        self._buried = bool(reading and self.subject.view.roster.find(self.reader, *EXPECTED))

    def wanted(self, table: TableView) -> object:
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

    async def catch_up(self) -> None:
        # Neither is worth a second try, and a copy that was sent twice would stay.
        buried, superseded = self._buried, []
        if self.priority() is Priority.WAITING:
            superseded, self._superseded = self._superseded, []
        self._buried = False
        await super().catch_up()
        with suppress(Undelivered):
            if buried and self.answer and self.answer.alive:
                await self._come_down(self.answer)
            for answer in superseded:
                if answer.alive:
                    await self._fold(answer)

    async def deliver(self, views: Views) -> None:
        table = views.table
        answer, copy, mark = self.answer, self._copy, self.wanted(table)
        if answer is None:
            return
        view = views.of(self.reader)
        message = await self._render(view, answer)
        faults = {each: await each.edit(message) for each in (copy, answer) if each}
        # Either may have been dismissed.
        kept = [each for each, fault in reversed(faults.items()) if fault is None]
        if not kept and Fault.NOT_EDITABLE in faults.values():
            with unless_transient():
                kept = [await answer.follow_up(message)]
        if answer is not self.answer:
            # A tap was answered meanwhile.
            return
        self.answer, self._copy, *_ = *kept, None, None
        self.shown = mark
        for each in kept:
            self.services.last_panels.follow(view, each.message, partial(self._add_grade, each))

    async def _add_grade(self, answer: Answer, graded: View) -> None:
        await answer.edit(await self._render(graded, answer))

    def _follows(self) -> Follows:
        if self.services.is_on_the_page(self.subject.view, self.reader):
            return Follows.THE_END
        return Follows.EVERY_MOVE if self.is_live else Follows.NOTHING

    def _supersede(self, answer: Answer | None) -> None:
        if answer and answer.alive and answer.message:
            self._superseded.append(answer)

    async def _come_down(self, answer: Answer) -> None:
        view = self.subject.state.of(self.reader)
        copy = await answer.follow_up(await self._render(view, answer))
        self.services.last_panels.follow(view, copy.message, partial(self._add_grade, copy))
        self._supersede(self._copy)
        self._copy = copy

    async def _fold(self, answer: Answer) -> None:
        profile = await self.services.app.people.profile(self.reader)
        with speaking(profile.language_in(answer.app_language)):
            screen = panel.superseded(self.subject.id)
        await answer.edit(await self.services.renderer.render(screen))

    async def _render(self, view: View, answer: Answer) -> Message[Private]:
        services = self.services
        profile = await services.app.people.profile(self.reader)
        framing = Framing(
            profile.preferences, answer.in_dm, self._follows(), browser=services.serves_browsers
        )
        with speaking(profile.language_in(answer.app_language)):
            screen = private_screen(services.drafts, view, framing)
        return await services.renderer.render(screen, embeds=not profile.preferences.text_only)
