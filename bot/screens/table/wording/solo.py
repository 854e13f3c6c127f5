"""A solo match, and the step up that its last panel proposes."""

from bot.games.game import AnyGame, Level
from bot.screens.language import N_, _
from bot.screens.screen import Button, Style, Verb, action
from bot.screens.table.terms import LEVEL_NAMES
from bot.screens.table.wording.daily import play
from bot.screens.table.wording.ordinary import Proposal, TableWording
from bot.tables.ending import Grade
from bot.tables.result import Finisher
from bot.tables.views import TableView

_STEPS_UP = {
    Level.RANDOM: (
        Level.STEADY,
        N_("⬆️ Next step: computers that play with a plan."),
        N_("Play steady"),
    ),
    Level.STEADY: (
        Level.EXPERT,
        N_("⬆️ Next step: the expert, who looks ahead."),
        N_("Play the expert"),
    ),
}


class SoloWording(TableWording):
    """What a solo match says differently."""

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
        """Offer a new match, against the same computers or others."""
        computers = len(table.roster.computers)
        again = action(Verb.NEW_MATCH, table.id, computers, self.setup.level)
        rivals = action(
            Verb.RIVALS, "open", rivals_value(self.setup.game, computers, self.setup.level)
        )
        return [Button(_("New match"), again, Style.SUCCESS), Button(_("Change opponents"), rivals)]

    def next_step(self, table: TableView, own: Finisher, grade: Grade | None) -> Proposal:
        if not own.won:
            line = (
                _("⬆️ Next step: **Practise** your mistakes, and then beat this level, {level}.")
                if grade and grade.mistakes
                else _("⬆️ Next step: beat this level, {level}. **New match** deals again.")
            )
            return line.format(level=_(LEVEL_NAMES[self.setup.level])), []
        if grade and grade.hinted:
            return _("⬆️ Next step: win at this level with no hints."), []
        if self.setup.level not in _STEPS_UP:
            line = _("⬆️ Next step: the daily, where you and the expert play the same cards.")
            return line, [play(self.setup.game, _("Daily"))]
        level, line, label = _STEPS_UP[self.setup.level]
        harder = action(Verb.NEW_MATCH, table.id, len(table.roster.computers), level)
        return _(line), [Button(_(label), harder, Style.PRIMARY)]


def rivals_value(game: AnyGame, computers: int, level: Level) -> str:
    """Write a choice of opponents as one word of an action."""
    return f"{game.name} {computers} {level}"
