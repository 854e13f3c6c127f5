"""A tournament's table, and the words and buttons that the tournament's screens share with it."""

from dataclasses import dataclass
from fractions import Fraction

from bot.competitions.tournaments.points import points_for
from bot.games.game import AnyGame
from bot.screens.game import title_of
from bot.screens.language import _
from bot.screens.screen import Button, Call, Style, Verb, action
from bot.screens.table import players
from bot.screens.table.wording.ordinary import TableWording
from bot.screens.text import channel_link, dotted, lines, mention
from bot.tables.ending import Ending
from bot.tables.roster import Player
from bot.tables.setup import Fixture
from bot.tables.views import TableView


@dataclass(frozen=True)
class FixtureWording(TableWording):
    """What a tournament's table says differently."""

    fixture: Fixture

    def label(self) -> str:
        return table_name(self.fixture)

    def call(self, table: TableView) -> Call | None:
        """Mention the players at the first deal, which also adds them to the thread."""
        users = tuple(player.user for player in table.roster.people if player.user)
        if not (users and table.deal_number == 1):
            return None
        text = _("Your table is ready, {names}. Tap **My hand**.")
        return Call(text.format(names=" ".join(map(mention, users))), users)

    def controls(self, table: TableView) -> list[Button]:
        way_back = [join_button(self.fixture.tournament)] if self._someone_sits_out(table) else []
        return [standings_button(self.fixture.tournament), *way_back]

    def cost_of_ending(self, ended: TableView, user: int) -> str:
        if ended.roster.has_played(user):
            return _("You will be last, with no points.")
        return _("Places will go by the totals so far, and count in the tournament.")

    def cost_of_a_kick(self) -> str:
        return _("They will be last at this table, with no points.")

    def cost_of_leaving(self, table: TableView, player: Player) -> str:
        return _("Unless you tap **Join** before this match ends, you are last, with no points.")

    def also_leaving(self) -> str:
        return _("You also leave the tournament, until you join it again.")

    def after_a_kick(self) -> tuple[str, list[Button]]:
        way_back = _(
            "Unless you were removed from the tournament too, **Join** enters its next round."
        )
        return way_back, [join_button(self.fixture.tournament)]

    def afterwards(self, table: TableView) -> str:
        places = [each.place for each in table.result]
        earned = (
            f"{players.own_name(table.roster, each.player)} "
            f"**{figure(points_for(each.place, places, gone=each.walked_out))}**"
            for each in table.result
        )
        # A table is forfeited only as its tournament is ended.
        counted = not (table.aftermath.void or table.ending is Ending.FORFEITED)
        scored = places and counted and not self.fixture.play_off
        return lines(
            _("Points for the round: {points}").format(points=dotted(*earned)) if scored else "",
            _("Anyone who left or made no move sits out until they join the tournament again.")
            if self._someone_sits_out(table)
            else "",
            _("The tournament is in {channel}.").format(channel=channel_link(self.fixture.channel)),
        )

    def cost_of_voiding(self) -> str:
        return _("So are its points in the tournament, whose title is worked out again.")

    def what_next(self, table: TableView) -> list[Button]:
        return self.controls(table)

    def _someone_sits_out(self, table: TableView) -> bool:
        return not self.fixture.play_off and any(each.walked_out for each in table.result)


def tournament_name(game: AnyGame) -> str:
    return _("{game} tournament").format(game=title_of(game))


def table_name(fixture: Fixture) -> str:
    """Name a tournament's table, and so its thread."""
    if fixture.play_off:
        return _("Play-off")
    return _("Round {round} · Table {table}").format(round=fixture.round, table=fixture.number)


def figure(points: Fraction) -> str:
    return f"{round(float(points), 2):g}"


def standings_button(tournament: int) -> Button:
    return Button(_("Standings"), action(Verb.STANDINGS, tournament))


def join_button(tournament: int) -> Button:
    return Button(_("Join"), action(Verb.ENTER, tournament), Style.PRIMARY)
