"""What a tournament's screens have in common."""

from bot.competitions.tournaments.tournament import Entrant, Tournament
from bot.screens.kit.names import told_apart
from bot.screens.language import _
from bot.screens.screen import Button, Style, Verb, action
from bot.screens.table.wording.fixtures import tournament_name
from bot.screens.text import dotted, literal


def who(tournament: Tournament, entrant: Entrant) -> str:
    return literal(told_apart(entrant, tournament.entrants))


def stage(tournament: Tournament) -> str:
    if tournament.ending:
        return _("Over")
    if not tournament.rounds:
        return _("Who's in?")
    if tournament.rounds[-1].play_off:
        return _("Play-off")
    finished = tournament.rounds[-1].finished
    line = _("After round {round} of {rounds}") if finished else _("Round {round} of {rounds}")
    return line.format(round=len(tournament.rounds), rounds=tournament.plan.rounds)


def title(tournament: Tournament) -> str:
    return dotted(tournament_name(tournament.setup.game), stage(tournament))


def more_button(tournament: Tournament) -> Button:
    return Button(_("More"), action(Verb.TOURNAMENT_MORE, tournament.id))


def leave_button(tournament: Tournament) -> Button:
    return Button(_("Leave"), action(Verb.WITHDRAW, tournament.id))


def start_button(tournament: Tournament) -> Button:
    return Button(_("Start"), action(Verb.START_ROUND, tournament.id), Style.SUCCESS)
