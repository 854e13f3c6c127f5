"""The panel that a player last opened or tapped."""

from collections.abc import Hashable

from bot.screens.language import speaking
from bot.tables.table import Table
from cogs.delivery.live.message import UNKNOWN, Feed, LiveMessage, Urgency
from cogs.delivery.live.screens import mark_of, private_screen
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.transport.answer import Answer


class OpenPanel(LiveMessage):
    def __init__(self, feed: Feed, services: DeliveryServices, user: int) -> None:
        super().__init__(feed, services, user)
        self.answer: Answer | None = None

    def answered(self, answer: Answer, mark: Hashable) -> None:
        self.answer, self.shown = answer, mark

    def wanted(self, table: Table) -> Hashable:
        return mark_of(table, self.reader) if self.answer and self.answer.alive else self.shown

    def haste(self, table: Table) -> Urgency:
        return Urgency.ON_TURN

    def metered(self) -> bool:
        return False

    async def deliver(self, table: Table) -> None:
        answer, services = self.answer, self.services
        if answer is None:
            return
        profile = await services.people.profile(self.reader)
        preferences = profile.preferences
        with speaking(profile.language_in(answer.app_language)):
            screen = private_screen(
                services.drafts, table, self.reader, preferences, in_dm=answer.in_dm
            )
        edited = await answer.edit(
            await services.composer.compose(screen, embeds=not preferences.text_only)
        )
        if answer is not self.answer:
            # A tap was answered meanwhile, and there is no telling which arrived last.
            self.shown = UNKNOWN
        elif edited:
            self.shown = mark_of(table, self.reader)
        else:
            self.answer = None
