"""What a table says because it is a tournament's. Any other table gets nothing from here."""

from fractions import Fraction

from bot.events.points import points_for
from bot.screens import players
from bot.screens.language import _
from bot.screens.screen import Button, Call, Style, Verb, action
from bot.screens.text import channel_link, dotted, lines, mention
from bot.tables.setup import Fixture
from bot.tables.views import TableView


def table_name(fixture: Fixture) -> str:
    """And that of its thread."""
    if fixture.play_off:
        return _("Play-off")
    return _("Round {round} · Table {table}").format(round=fixture.round, table=fixture.number)


def figure(points: Fraction) -> str:
    return f"{round(float(points), 2):g}"


def standings_button(tournament: int) -> Button:
    return Button(_("Standings"), action(Verb.STANDINGS, tournament))


def join_button(tournament: int) -> Button:
    return Button(_("Join"), action(Verb.ENTER, tournament), Style.PRIMARY)


def label(table: TableView) -> str:
    return table_name(table.setup.fixture) if table.setup.fixture else ""


def call(table: TableView) -> Call | None:
    """A mention also adds them to the thread."""
    users = tuple(player.user for player in table.roster.people if player.user)
    if not (table.setup.fixture and users and table.deal_number == 1):
        return None
    text = _("Your table is ready, {names}. Tap **My hand**.")
    return Call(text.format(names=" ".join(map(mention, users))), users)


def afterwards(table: TableView) -> str:
    """What its result is worth, and where the tournament goes on."""
    fixture, places = table.setup.fixture, [each.place for each in table.result]
    if fixture is None:
        return ""
    earned = (
        f"{players.own_name(table.roster, each.player)} "
        f"**{figure(points_for(each.place, places))}**"
        for each in table.result
    )
    scored = places and not fixture.play_off
    return lines(
        _("Points for the round: {points}").format(points=dotted(*earned)) if scored else "",
        _("Anyone who left or made no move sits out until they join the tournament again.")
        if _someone_sits_out(table)
        else "",
        _("The tournament is in {channel}.").format(channel=channel_link(fixture.channel)),
    )


def controls(table: TableView) -> list[Button]:
    fixture = table.setup.fixture
    if fixture is None:
        return []
    way_back = [join_button(fixture.tournament)] if _someone_sits_out(table) else []
    return [standings_button(fixture.tournament), *way_back]


def _someone_sits_out(table: TableView) -> bool:
    fixture = table.setup.fixture
    return bool(fixture and not fixture.play_off and any(each.walked_out for each in table.result))
