"""What a tournament's screens have in common."""

from bot.competitions.tournaments.tournament import Entrant, Tournament
from bot.screens.kit.names import told_apart
from bot.screens.language import _
from bot.screens.screen import Button, Style, Verb, action
from bot.screens.table.wording.fixtures import tournament_name
from bot.screens.text import date_and_time, dotted, literal


def who(tournament: Tournament, entrant: Entrant) -> str:
    return literal(told_apart(entrant, tournament.entrants))


def name(tournament: Tournament) -> str:
    """Return the name that it was given, escaped, or else its game's."""
    return literal(tournament.plan.name) or tournament_name(tournament.setup.game)


def heading(tournament: Tournament) -> str:
    """Return its own name, if it has one. A title would not show that as it was typed."""
    return f"**{name(tournament)}**" if tournament.plan.name else ""


def when(tournament: Tournament) -> str:
    """Return the time of a night that is yet to begin."""
    at = tournament.plan.night_at
    return date_and_time(at) if at and not tournament.rounds else ""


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
