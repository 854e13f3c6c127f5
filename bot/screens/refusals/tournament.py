"""The ways in which a tournament, or one of its tables, says no."""

from bot.screens.language import N_
from bot.tables.refusals import Why

DENIALS = {
    Why.TOURNAMENT_TABLE: N_(
        "This is a tournament's table, and takes nobody else. The tournament is in {channel}."
    ),
    Why.HOSTLESS: N_("A tournament's table has no host. It runs by itself."),
    Why.OUTSIDERS_ONLY: N_(
        "Only the tournament's organiser or a moderator can do that and, once it has begun, only "
        "if they have not played in it. Ask a moderator who hasn't."
    ),
    Why.REMOVED: N_("You were removed from this tournament. You can enter the next one."),
    Why.HAS_RULED: N_(
        "You have kicked a player or ended a table in this tournament, so you can't also play in "
        "it. You can enter the next one."
    ),
    Why.NOT_AN_ENTRANT: N_("That person hasn't entered this tournament. Pick one who has."),
    Why.ORGANISER_OR_MODERATOR: N_("Only the tournament's organiser or a moderator can do that."),
    Why.RESUME_AFTER_ORGANISER: N_("A player can't resume just yet. You can from {time}."),
    Why.NO_TOURNAMENT: N_("There's no tournament here. Open one with `/tournament new`."),
    Why.TOURNAMENT_HERE: N_(
        "This channel already has a tournament. Enter it with `/tournament join`, or open yours "
        "in another channel."
    ),
    Why.TOO_MANY_TOURNAMENTS: N_(
        "You are organising {most} tournaments in this server, which is the limit. End one first, "
        "with `/tournament end` in its channel."
    ),
    Why.TOURNAMENT_OVER: N_(
        "That tournament is over. `/tournament new` opens another, and `/history` looks back."
    ),
    Why.TOURNAMENT_PARKED: N_(
        "That tournament's saved rounds are damaged, so it was set aside. `/tournament new` "
        "opens another."
    ),
    Why.TOURNAMENT_FULL: N_("This tournament is full, with {most} players. You can watch."),
    Why.TOO_LATE_TO_ENTER: N_(
        "The last round has been drawn, so entries are closed. You can watch."
    ),
    Why.NOT_ENTERED: N_("You aren't playing in this tournament, so there is nothing to leave."),
    Why.TOO_FEW_ENTRANTS: N_("It takes {least} to play. Wait for someone to tap **Join**."),
    Why.TOURNAMENT_NOT_STARTED: N_(
        "The tournament hasn't started, so there is nothing to pause. It waits for "
        "`/tournament start`."
    ),
    Why.TOURNAMENT_PAUSED: N_("The tournament is paused already. `/tournament start` carries on."),
    Why.ROUND_IN_PLAY: N_("A round is in play. It goes on by itself when its last table ends."),
    Why.LAST_ROUND: N_("Nothing comes after the play-off, so there is no round to hold back."),
    Why.NO_FINISHED_ROUND: N_("No round has finished, so there are no standings to download."),
    Why.NOT_ITS_SEATS: N_("A table of {title} seats {span}. Ask for that many `seats`."),
    Why.NOT_ITS_LENGTH: N_(
        "{title} has no such `{wrong}`. Leave it out, or choose another `game`."
    ),
}
