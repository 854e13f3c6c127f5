"""Playing a private match a deal at a time, in a way that the daily's expert can repeat."""

from random import Random

from bot.games.game import Level
from bot.tables import play
from bot.tables.roster import Person
from bot.tables.views import view_on_turn


def steadily(table):
    return table.setup.game.computers[Level.STEADY](view_on_turn(table), table.seeded_rng())


def at_random(table):
    return Random(table.moment.moves).choice(table.setup.game.legal(view_on_turn(table)))


def played_by(choose):
    """A step that plays the rest of the deal, with `choose` for the person."""

    def rest_of_deal(table, now):
        while table.turn is not None:
            if table.awaited:
                table = play.person_moves(table, now, Person(table.awaited, ""), choose(table))
            else:
                table = play.make_move(table, now, steadily(table))
        return table

    return rest_of_deal
