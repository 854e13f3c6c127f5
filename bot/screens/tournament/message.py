"""The one public message that is a tournament, from its first entry to its podium."""

from itertools import accumulate

from bot.competitions.tournaments import steps
from bot.competitions.tournaments.points import deciding_play_off, standings
from bot.competitions.tournaments.tournament import (
    MOST_ENTRANTS,
    Finish,
    Sitting,
    Stage,
    Start,
    TableProgress,
    Tournament,
    TournamentView,
)
from bot.screens import refusals
from bot.screens.game import screens_of
from bot.screens.language import N_, _, all_of, ngettext
from bot.screens.screen import Button, Call, Public, Row, Style, Tone, Verb, action, rows_of
from bot.screens.table import calls
from bot.screens.table.ending import void
from bot.screens.table.terms import CLOCK_NAMES, deal_after
from bot.screens.table.wording import fixtures
from bot.screens.text import (
    aside,
    channel_link,
    date_and_time,
    dotted,
    lines,
    mention,
    paragraphs,
    time_of_day,
    under,
)
from bot.screens.tournament import nights, words
from bot.screens.tournament.standings import download_button, leaders
from bot.tables.refusals import Denied
from bot.tables.setup import Fixture

# Of an embed's 4,096 characters.
_ROOM_FOR_NAMES = 1500
_MOST_TABLES_WITH_NAMES = 6

_WHY_EARLY = {
    Finish.SHORT: N_("Only one player was left, so it ended early."),
    Finish.DESERTED: N_("Everyone has left, so there is no title."),
    Finish.ENDED: N_("It was ended early, so there is no title."),
    Finish.LAPSED: N_("It waited too long to be started, so there is no title."),
    Finish.GONE: N_("Its channel is gone, so there is no title."),
}


def message(view: TournamentView, *, can_call: bool) -> Public:
    """Show a tournament. `can_call` is whether Call players would mention anyone."""
    tournament = view.tournament
    if tournament.ending:
        return podium(tournament)
    if tournament.rounds:
        so_far = leaders(tournament, standings(tournament)) if tournament.scored_rounds else ""
        text = paragraphs(_tables(view), so_far, what_next(tournament))
    else:
        text = paragraphs(_entrants(tournament), _terms(tournament), _welcome(tournament))
    setup = tournament.setup
    return Public(
        title=words.title(tournament),
        text=paragraphs(words.heading(tournament), text),
        footer=dotted(
            _("Friendly, unrated") if setup.stakes.friendly else "",
            screens_of(setup.game).rules_line(setup.rules),
        ),
        tone=Tone.QUIET if tournament.paused or tournament.blocker else Tone.FELT,
        rows=_controls(tournament, can_call=can_call),
        call=_nudge(tournament),
    )


def what_next(tournament: Tournament) -> str:
    """Say what a tournament that has started is waiting for."""
    if tournament.blocker:
        cause = refusals.worded(Denied(tournament.blocker), None)
        return _("⚠️ Some tables are waiting for a thread. {cause} I keep trying.").format(
            cause=cause
        )
    if tournament.stage is Stage.BREAK:
        return _in_the_break(tournament)
    if not tournament.paused:
        return ""
    if tournament.rounds_to_come:
        return _("⏸️ These tables will finish, and then it waits for the organiser.")
    return _("⏸️ These tables will finish. A play-off, if there is one, waits for the organiser.")


def _in_the_break(tournament: Tournament) -> str:
    at, goes_on = tournament.next_round_at, steps.can_go_on(tournament)
    if at is None:
        line = _("⏸️ **Paused** until the organiser taps **Start**. It can wait until {date}.")
        too_few = _("Too few are left to play on, so that will end it unless someone joins.")
        return lines(
            line.format(date=date_and_time(tournament.lapses_at)), "" if goes_on else too_few
        )
    if not goes_on:
        line = _("⏳ Too few are left to play on. It ends at {time}, unless someone joins.")
    elif tournament.rounds_to_come:
        line = _("⏳ The next round starts at {time}.")
    else:
        line = _("⏳ The lead is tied. A play-off for the title starts at {time}.")
    return line.format(time=time_of_day(at))


def _entrants(tournament: Tournament) -> str:
    names, others = _names_that_fit(tournament)
    if not names:
        return _("Nobody has entered.")
    count = ngettext("{count} player", "{count} players", len(names) + others)
    rest = _("… and {count} more. **Standings** opens at your own line.")
    return lines(
        f"**{count.format(count=len(names) + others)}**",
        ", ".join(names),
        aside(rest.format(count=others)) if others else "",
    )


def _names_that_fit(tournament: Tournament) -> tuple[list[str], int]:
    """Return the entrants' names that fit, and how many do not."""
    names = [words.who(tournament, tournament.entrants[n]) for n in tournament.playing]
    fit = sum(length <= _ROOM_FOR_NAMES for length in accumulate(len(n) + 2 for n in names))
    return names[:fit], len(names) - fit


def _terms(tournament: Tournament) -> str:
    plan = tournament.plan
    limited = _("Room for {most} players, within this server's limit on tables.")
    return lines(
        dotted(
            ngettext("{count} round", "{count} rounds", plan.rounds).format(count=plan.rounds),
            _("tables of about {seats}").format(seats=plan.seats),
            _(CLOCK_NAMES[tournament.setup.timing.turn]),
        ),
        _("Organiser: {name}").format(name=words.who(tournament, tournament.organiser)),
        _planned(tournament),
        limited.format(most=plan.capacity) if plan.capacity < MOST_ENTRANTS else "",
    )


def _planned(tournament: Tournament) -> str:
    if tournament.plan.night_at:
        return nights.schedule(tournament)
    at = tournament.plan.starts_at
    return _("🕒 Planned for {date}").format(date=date_and_time(at)) if at else ""


def _welcome(tournament: Tournament) -> str:
    if tournament.plan.start is Start.BY_ITSELF:
        return aside(
            _(
                "Once it starts, I mention you at your table in each round, and DM you your hand. "
                "New here? Try `/learn`."
            )
        )
    return aside(
        _(
            "Once the organiser taps **Start**, I mention you at your table in each round, and "
            "DM you your hand. New here? Try `/learn`."
        )
    )


def _tables(view: TournamentView) -> str:
    tournament, listed = view.tournament, []
    tables = tournament.latest_tables if tournament.stage is Stage.ROUND else {}
    for fixture, sitting in tables.items():
        where = (
            channel_link(sitting.venue.thread) if sitting.venue else fixtures.table_name(fixture)
        )
        listed.append(
            dotted(where, _state(tournament, fixture, sitting, view.progress.get(fixture)))
        )
        if len(tables) <= _MOST_TABLES_WITH_NAMES:
            names = (words.who(tournament, tournament.entrants[n]) for n in sitting.entrants)
            listed.append(under(", ".join(names)))
    return lines(*listed)


def _state(
    tournament: Tournament, fixture: Fixture, sitting: Sitting, progress: TableProgress | None
) -> str:
    if sitting.venue is None:
        return _("opening")
    if sitting.places or progress is None:
        return _("✅ finished") if sitting.places else ""
    if progress.paused:
        return _("⏸️ Paused")
    return deal_after(tournament.setup_at(fixture, sitting.venue.thread), progress.scores)


def _nudge(tournament: Tournament) -> Call | None:
    organiser = tournament.organiser.user
    if tournament.rounds or tournament.plan.night_at or not (tournament.nudged and organiser):
        return None
    text = _("{name}, it's time. Tap **Start** when everyone is in.")
    return Call(text.format(name=mention(organiser)), (organiser,))


def _controls(tournament: Tournament, *, can_call: bool) -> tuple[Row, ...]:
    join, start = fixtures.join_button(tournament.id), words.start_button(tournament)
    table, more = fixtures.standings_button(tournament.id), words.more_button(tournament)
    if not tournament.rounds:
        call = [calls.button(Verb.CALL_ENTRANTS, tournament.id)] if can_call else []
        _names, others = _names_that_fit(tournament)
        listing = [table] if others else []
        # A slip of the organiser's thumb would start a night days early.
        by_hand = [] if tournament.plan.start is Start.BY_ITSELF else [start]
        leave = words.leave_button(tournament)
        return rows_of(join, leave, *by_hand, *call, *listing, more, width=3)
    first = start
    if tournament.stage is Stage.ROUND:
        first = Button(_("My table"), action(Verb.MY_TABLE, tournament.id), Style.PRIMARY)
    too_few = tournament.stage is Stage.BREAK and not steps.can_go_on(tournament)
    late = [Button(join.label, join.action)] if tournament.rounds_to_come or too_few else []
    return rows_of(first, table, *late, more)


def podium(tournament: Tournament) -> Public:
    scored, found = tournament.scored_rounds, standings(tournament)
    buttons = [fixtures.standings_button(tournament.id)] if scored else []
    again = _("`/tournament new` opens another.")
    return Public(
        title=words.title(tournament),
        text=paragraphs(
            words.heading(tournament),
            verdict(tournament),
            leaders(tournament, found) if scored else "",
            nights.what_follows(tournament) if tournament.plan.weekly else again,
        ),
        footer=ngettext("{count} round", "{count} rounds", len(scored)).format(count=len(scored))
        if scored
        else "",
        tone=Tone.YOUR_TURN if tournament.has_title else Tone.QUIET,
        rows=rows_of(*buttons, *download_button(tournament)),
    )


def verdict(tournament: Tournament) -> str:
    if tournament.void:
        return void()
    if (date := words.when(tournament)) and tournament.ending is Finish.ENDED:
        return _("The night of {date} was called off.").format(date=date)
    if date and tournament.ending is Finish.LAPSED and tournament.plan.start is Start.BY_ITSELF:
        return _("Too few came on {date}, so it wasn't played.").format(date=date)
    why = _WHY_EARLY.get(tournament.ending or Finish.PLAYED)
    return lines(_champions(tournament), _(why) if why else "")


def _champions(tournament: Tournament) -> str:
    names = [f"**{words.who(tournament, each)}**" for each in tournament.entrants if each.champion]
    if not names:
        return (
            _why_no_title(tournament) if tournament.ending in (Finish.PLAYED, Finish.SHORT) else ""
        )
    line = ngettext("🏆 {names} takes the title!", "🏆 {names} share the title!", len(names))
    play_off = _("The lead was tied, so it went to a play-off.")
    return lines(
        line.format(names=all_of(names)), play_off if deciding_play_off(tournament) else ""
    )


def _why_no_title(tournament: Tournament) -> str:
    if deciding_play_off(tournament):
        return _("Nobody stayed for the play-off, so there is no title.")
    return _("Too few played for the title, so there is none.")
