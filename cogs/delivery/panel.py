"""The panel that a player last opened or tapped."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from bot.screens.language import speaking
from bot.tables.table import Table
from cogs.delivery.answer import Answer
from cogs.delivery.private import mark_of, private_screen
from cogs.delivery.surface import UNKNOWN, Surface, Urgency

if TYPE_CHECKING:
    from cogs.delivery.display import Display


class OpenPanel(Surface):
    def __init__(self, display: "Display", user: int) -> None:
        super().__init__(display)
        self.user = user
        self.answer: Answer | None = None

    def answered(self, answer: Answer, mark: Hashable) -> None:
        self.answer, self.shown = answer, mark

    def wanted(self, table: Table) -> Hashable:
        return mark_of(table, self.user) if self.answer and self.answer.alive else self.shown

    def haste(self, table: Table) -> Urgency:
        return Urgency.ON_TURN

    def metered(self) -> bool:
        return False

    async def deliver(self, table: Table) -> None:
        answer, means = self.answer, self.display.means
        if answer is None:
            return
        preferences = await means.people.preferences(self.user)
        with speaking(answer.language):
            screen = private_screen(means.drafts, table, self.user, preferences, in_dm=answer.in_dm)
        edited = await answer.edit(
            await means.composer.compose(screen, pictures=not preferences.text_only)
        )
        if answer is not self.answer:
            # A tap was answered meanwhile, and there is no telling which arrived last.
            self.shown = UNKNOWN
        elif edited:
            self.shown = mark_of(table, self.user)
        else:
            self.answer = None
