"""One-line answers to things that went as asked."""

from enum import Enum

from bot.screens.language import N_, _
from bot.screens.screen import Private


class Notice(Enum):
    """A fixed answer of one line."""

    OPENED = N_("Your table is open.")
    KICKED = N_("They have been removed from the table.")
    HANDED_OVER = N_("They are the host now.")
    PAUSED = N_("You paused the match. The table shows whether it still is.")
    RESUMED = N_("You resumed the match.")
    CLOSED = N_("The table is closed.")
    CANCELLED = N_("Nothing was changed.")
    TOO_SLOW = N_("That took me too long. Please try again.")
    COMING_DOWN = N_("Here comes the table.")
    TOURNAMENT_COMING_DOWN = N_("Here comes the tournament.")

    @property
    def screen(self) -> Private:
        return Private(_(self.value))
