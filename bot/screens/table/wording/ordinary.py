"""What an ordinary table in a channel says."""

from dataclasses import dataclass

from bot.screens.game import title_of
from bot.screens.kit.buttons import play_with_friends
from bot.screens.language import N_, _
from bot.screens.screen import Button, Call, Style, Verb, action
from bot.screens.text import channel_link, lines
from bot.tables.ending import Ending, Grade
from bot.tables.result import Finisher
from bot.tables.roster import Player, Status
from bot.tables.setup import Setup
from bot.tables.views import TableView

WALKED_OUT = N_("You gave up a seat earlier in this match, so you can't win it.")

Proposal = tuple[str, list[Button]]


@dataclass(frozen=True)
class TableWording:
    """The words and buttons of an ordinary table. Other kinds override what differs."""

    setup: Setup

    # What it is called

    def name(self) -> str:
        return title_of(self.setup.game)

    def label(self) -> str:
        """Return what tells it from others of that name, in a footer or a list."""
        return ""

    def badge(self) -> str:
        """Name its kind, for a title that has no room for its name."""
        return ""

    def where(self) -> str:
        """Say where it is, in a list of a person's tables."""
        return channel_link(self.setup.channel)

    def whereabouts(self) -> str:
        """Say where it is, in a sentence."""
        return self.where()

    def rules_title(self) -> str:
        return _("Rules at this table")

    def rules_preface(self) -> str:
        return ""

    # While it is played

    def call(self, table: TableView) -> Call | None:
        """Return the mention that goes above the table, once cards are dealt."""
        return None

    def controls(self, table: TableView) -> list[Button]:
        """Return its own buttons, which go under More."""
        return []

    def cost_of_ending(self, ended: TableView, user: int) -> str:
        """Return what it would mean to a person if the table were `ended` like that."""
        result = ended.result
        own = next((each for each in result if each.player.user == user), None)
        if own is None and ended.ending is Ending.STOPPED:
            return _("No deal has finished, so it will count for nothing.")
        if own is None:
            return _("Nobody will be rated.") if ended.rated and not result else ""
        if own.won and all(each.walked_out for each in result if each is not own):
            return _("Everyone else has walked out, so you will win.")
        if own.won:
            shared = sum(each.won for each in result) > 1
            return _("You will share the win.") if shared else _("You will win.")
        if own.conceded and own.place == result[-1].place:
            rated = _is_rated(ended, own.player)
            return _("You will be rated last.") if rated else _("You will come last.")
        if not (ended.scores or own.conceded):
            return _("No deal has finished, so it will count for nothing to you.")
        place = _("You will take place {place} of {places}.")
        no_gain = own.place == 1 or own.withheld or own.conceded
        return lines(
            place.format(place=own.place, places=len(result)),
            _("You will take no win or gain from it.") if no_gain else "",
        )

    def cost_of_a_kick(self) -> str:
        return _("They stay in the result, in the place where their seat finishes.")

    def cost_of_leaving(self, table: TableView, player: Player) -> str:
        """Say what leaving costs a player, and how to undo it."""
        sitters = table.roster.sitters
        others = [each for each in sitters if each.status is Status.LEFT and each != player]
        if any(each.user == player.user for each in others):
            cost = _(WALKED_OUT)
        elif not _is_rated(table, player):
            cost = _("Unless you come back, you can't win.")
        elif others:
            cost = _("Unless you come back, you are rated below everyone who stays.")
        else:
            cost = _("Unless you come back, you are rated last.")
        return lines(cost, _("**Join** gives you your seat again, until someone else takes it."))

    def also_leaving(self) -> str:
        """Return what else someone leaves with the table."""
        return ""

    def after_a_kick(self) -> tuple[str, list[Button]]:
        """Return what is still open to the one who was kicked."""
        return "", []

    # Once it is over

    def closed(self) -> str:
        """Tell someone who tries to go on with it that it is over."""
        line = _("That table has closed. Open a new one in a server's channel with `/{game} new`.")
        return line.format(game=self.setup.game.name)

    def how_it_went(self, table: TableView, own: Finisher | None) -> str:
        if own is None or not (table.scores or own.conceded):
            return ""
        shared = sum(each.place == own.place for each in table.result) > 1
        if own.won and not table.aftermath.void:
            return _("🏆 You share the win!") if shared else _("🏆 You win!")
        line = (
            _("You share place **{place}** of {places}.")
            if shared
            else _("You took place **{place}** of {places}.")
        )
        return line.format(place=own.place, places=len(table.result))

    def afterwards(self, table: TableView) -> str:
        """Return what its result is worth elsewhere."""
        return ""

    def cost_of_voiding(self) -> str:
        """Say what voiding takes back, beyond its wins and ratings."""
        return ""

    def what_next(self, table: TableView) -> list[Button]:
        if table.ending in (Ending.GONE, Ending.PARKED):
            return []
        if not table.deal_number:
            return [play_with_friends()]
        return [Button(_("Rematch"), action(Verb.REMATCH, table.id), Style.SUCCESS)]

    def next_step(self, table: TableView, own: Finisher, grade: Grade | None) -> Proposal:
        """Propose what a player who was placed could take on next."""
        return "", []

    def back_from_the_sheet(self, table: TableView) -> list[Button]:
        return []


def _is_rated(table: TableView, player: Player) -> bool:
    """Return whether a player is rated, which a substitute never is."""
    return table.rated and player.from_deal == 1
