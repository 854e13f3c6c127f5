"""What one person is told, or asked, about a tournament."""

from collections.abc import Sequence

from bot.competitions.tournaments import steps, weekly
from bot.competitions.tournaments.tournament import Stage, Start, Tournament
from bot.screens.kit.confirmation import confirm_outcome
from bot.screens.kit.paging import MARKS
from bot.screens.language import _
from bot.screens.screen import Button, Private, Style, Verb, action, rows_of
from bot.screens.table import calls
from bot.screens.table.wording import fixtures
from bot.screens.text import channel_link, dotted, lines, paragraphs
from bot.screens.tournament import message, nights, words
from bot.screens.tournament.standings import download_button
from bot.tables.roster import Person


def opened() -> Private:
    return Private(_("Your tournament is open."))


def whereabouts(tournament: Tournament, user: int, *, kicked: bool) -> Private:
    """Say where they play now or next. They may have been `kicked` from this round's table."""
    standings = fixtures.standings_button(tournament.id)
    if tournament.ending:
        return Private(message.verdict(tournament), rows=rows_of(standings))
    if not tournament.is_playing(user):
        way_in = [] if steps.obstacle(tournament, user) else [fixtures.join_button(tournament.id)]
        return Private(_("You aren't playing in this tournament."), rows=rows_of(*way_in))
    sitting = None if kicked else tournament.sitting_of(user)
    if sitting and sitting.venue:
        text = _("Your table is in {channel}.")
        return Private(text.format(channel=channel_link(sitting.venue.thread)))
    if sitting:
        return Private(_("Your table is being opened. I'll mention you there."))
    if (date := words.when(tournament)) and not tournament.nudged:
        text = _("You're in for {date}. I'll mention you at your table when it starts.")
        return Private(text.format(date=date))
    if not tournament.rounds:
        return Private(_("You're in. I'll mention you at your table when it starts."))
    return Private(
        lines(_still_to_play(tournament), message.what_next(tournament)),
        rows=rows_of(standings, words.more_button(tournament)),
    )


def _still_to_play(tournament: Tournament) -> str:
    if tournament.rounds_to_come:
        text = _("You're in for round {round}. I'll mention you at your table.")
        return text.format(round=len(tournament.rounds) + 1)
    if tournament.rounds[-1].play_off:
        return _("Only the play-off for the title is left.")
    return _("You have no more rounds to play, unless you are in a play-off for the title.")


def confirm_leave(tournament: Tournament, *, at_a_table: bool) -> Private:
    question = (
        _(
            "**Leave the tournament?** A computer will play your cards, and you will be last at "
            "your table, with no points for it. You keep those of earlier rounds."
        )
        if at_a_table
        else _("**Leave the tournament?** You will have no part in any play-off for the title.")
    )
    return confirm_outcome(question, _("Leave"), action(Verb.CONFIRM_WITHDRAW, tournament.id))


def left(tournament: Tournament, user: int) -> Private:
    running = _("You still run it.") if tournament.organiser.user == user else ""
    return Private(
        lines(_("You have left the tournament."), running),
        rows=rows_of(fixtures.join_button(tournament.id)),
    )


def removed() -> Private:
    return Private(_("They are out of the tournament, and can't enter it again."))


def started(tournament: Tournament, *, drawn: bool) -> Private:
    """Answer Start, which has either `drawn` a round or taken back a pause."""
    if tournament.ending:
        return Private(message.verdict(tournament))
    if drawn:
        return Private(_("I'm opening the tables. From here on it runs by itself."))
    return Private(_("The pause is taken back. It goes on by itself."))


def paused(tournament: Tournament) -> Private:
    """Answer Pause, in words that stay true once it is over."""
    text = _("You paused the tournament. Tables in play finish, and **Start** carries on.")
    return Private(text, rows=rows_of(words.start_button(tournament)))


def confirm_end(tournament: Tournament, user: int) -> Private:
    confirmed = action(Verb.CONFIRM_END_TOURNAMENT, tournament.id)
    goes_on = weekly.goes_on(tournament)
    follows = _("The next weekly night opens at once, unless an admin stops the series.")
    if not tournament.rounds:
        question = _("**Call off the night of {date}?**").format(date=words.when(tournament))
        return confirm_outcome(
            lines(question, follows if goes_on else ""), _("Call it off"), confirmed
        )
    question = _(
        "**End the tournament for everyone?** The standings of its finished rounds stay, and "
        "nobody takes the title."
    )
    in_play = _("The round in play is called off.") if tournament.stage is Stage.ROUND else ""
    forfeits = tournament.rated and tournament.sitting_of(user)
    cost = _("You will forfeit your own table, which is rated.") if forfeits else ""
    question = lines(question, in_play, cost, follows if goes_on else "")
    return confirm_outcome(question, _("End tournament"), confirmed)


def ended(tournament: Tournament) -> Private:
    follows = nights.what_follows(tournament) if tournament.plan.weekly else ""
    said = message.verdict(tournament) if words.when(tournament) else _("The tournament is closed.")
    return Private(lines(said, follows))


def which(choices: Sequence[tuple[Tournament, str]]) -> Private:
    """Ask which tournament is meant. Each comes with the action that carries on there."""
    marked = list(zip(MARKS, choices, strict=False))
    listed = (
        dotted(f"`{mark}` {words.name(each)}", words.stage(each), words.when(each))
        for mark, (each, _action) in marked
    )
    buttons = (Button(mark, carry_on, Style.PRIMARY) for mark, (_each, carry_on) in marked)
    return Private(paragraphs(_("Which tournament?"), lines(*listed)), rows=rows_of(*buttons))


def more(
    tournament: Tournament, person: Person, now: float, *, can_call: bool, manager: bool
) -> Private:
    """Offer everything that has a command, for those who would rather tap."""
    number, in_charge = tournament.id, tournament.is_run_by(person)
    playing = tournament.is_playing(person.id)
    anyones = [Button(_("Rules"), action(Verb.TOURNAMENT_RULES, number))]
    anyones += download_button(tournament)
    if can_call and tournament.rounds and tournament.rounds_to_come and (playing or in_charge):
        anyones.append(calls.button(Verb.CALL_ENTRANTS, number))
    organisers = [words.leave_button(tournament)] if playing else []
    managers = nights.managers_buttons(tournament) if manager else []
    if in_charge and (manager or not tournament.is_for_managers(now)):
        if tournament.paused:
            organisers.append(words.start_button(tournament))
        elif not tournament.rounds and tournament.plan.start is Start.BY_ITSELF:
            organisers.append(Button(_("Start now"), action(Verb.START_ROUND, number)))
        elif tournament.rounds and not tournament.rounds[-1].play_off:
            organisers.append(Button(_("Pause"), action(Verb.PAUSE_ROUNDS, number)))
        # Before a weekly night begins, ending it is skipping it.
        if tournament.rounds or not managers:
            ending = action(Verb.END_TOURNAMENT, number)
            organisers.append(Button(_("End tournament"), ending, Style.DANGER))
    return Private(
        lines(
            f"**{words.title(tournament)}**",
            words.heading(tournament),
            _("Organiser: {name}").format(name=words.who(tournament, tournament.organiser)),
            _(
                "A round gives 12 points for first place at your table and 0 for last, in even "
                "steps. From round 2 the leaders sit together."
            ),
        ),
        rows=(
            *rows_of(*anyones),
            *rows_of(*organisers),
            *rows_of(*managers),
        ),
    )
