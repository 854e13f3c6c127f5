"""A match of one's own."""

from bot.screens.language import _
from bot.screens.screen import Button, Style, Verb, action
from bot.screens.table.wording.ordinary import TableWording
from bot.tables.views import TableView


class SoloWording(TableWording):
    def where(self) -> str:
        return _("Solo")

    def whereabouts(self) -> str:
        return _("your solo match of {game}").format(game=self.name())

    def rules_title(self) -> str:
        return _("Rules of my solo match")

    def controls(self, table: TableView) -> list[Button]:
        return self.what_next(table)

    def closed(self) -> str:
        line = _("That match is over. `/solo game:{game}` deals another.")
        return line.format(game=self.setup.game.name)

    def what_next(self, table: TableView) -> list[Button]:
        """Against the same computers."""
        again = action(Verb.NEW_MATCH, table.id, len(table.roster.computers), self.setup.level)
        return [Button(_("New match"), again, Style.SUCCESS)]
