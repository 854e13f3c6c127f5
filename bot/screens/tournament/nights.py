"""What is said of a night: when it starts, which time was meant, and its weekly series."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.competitions.tournaments import weekly
from bot.competitions.tournaments.tournament import Start, Tournament
from bot.screens.kit.confirmation import confirm_outcome
from bot.screens.kit.times import clock, day_and_clock
from bot.screens.language import _, written
from bot.screens.screen import Button, Private, Style, Verb, action, rows_of
from bot.screens.text import dotted, lines, literal, weekday_and_time
from bot.screens.tournament import words

_A_MONDAY = datetime(2024, 1, 1)


def schedule(tournament: Tournament) -> str:
    """Say when a night that has not begun will start, and when the next ones are."""
    plan = tournament.plan
    if plan.start is Start.MISSED:
        line = _("🕒 I was offline on {date}, so it waits for the organiser to tap **Start**.")
    elif tournament.nudged:
        line = _("🕒 It was due on {date}, and starts as soon as two people are in.")
    else:
        line = _("🕒 It starts by itself on {date}, if two people are in.")
    return lines(line.format(date=weekday_and_time(plan.starts_at or 0)), _every_week(tournament))


def what_follows(over: Tournament) -> str:
    """Say whether a weekly night that is over has another after it."""
    if weekly.goes_on(over):
        return _("🔁 The next night has opened in this channel.")
    if weekly.empty_nights(over) >= weekly.MOST_EMPTY:
        return _(
            "Too few came to the last three, so the weekly night has stopped. `/tournament new` "
            "opens another."
        )
    return _("This was the last of the weekly nights. `/tournament new` opens another.")


def as_read(time: datetime) -> str:
    return dotted(day_and_clock(time), str(time.tzinfo))


def which_time(choices: Sequence[tuple[datetime, str]]) -> Private:
    """Ask which time is meant. Each comes with the action that opens the night then."""
    question = _("Which do you mean? These are by the server's time zone, {zone}.")
    buttons = (Button(day_and_clock(time), opening, Style.PRIMARY) for time, opening in choices)
    zone = literal(str(choices[0][0].tzinfo))
    return Private(question.format(zone=zone), rows=rows_of(*buttons, width=2))


def managers_buttons(tournament: Tournament) -> list[Button]:
    if not weekly.goes_on(tournament):
        return []
    skip = Button(_("Skip this one"), action(Verb.SKIP_NIGHT, tournament.id))
    stop = Button(_("Stop the series"), action(Verb.STOP_SERIES, tournament.id), Style.DANGER)
    return [stop] if tournament.rounds else [skip, stop]


def confirm_start(tournament: Tournament) -> Private:
    question = _("**Start it now?** Those who have joined are expecting it on {date}.")
    starting = action(Verb.START_ROUND, tournament.id)
    return confirm_outcome(question.format(date=words.when(tournament)), _("Start now"), starting)


def confirm_skip(tournament: Tournament) -> Private:
    question = _(
        "**Skip the night of {date}?** The following week's opens at once, and everyone joins that "
        "afresh."
    )
    skipping = action(Verb.SKIP_NIGHT, tournament.id)
    return confirm_outcome(question.format(date=words.when(tournament)), _("Skip it"), skipping)


def confirm_stop(tournament: Tournament) -> Private:
    this_one = (
        _("This one is played to its end, and none follows it.")
        if tournament.rounds
        else _("The night of {date} is called off too.").format(date=words.when(tournament))
    )
    question = lines(_("**Stop the weekly night?**"), this_one)
    return confirm_outcome(question, _("Stop the series"), action(Verb.STOP_SERIES, tournament.id))


def stopped() -> Private:
    return Private(_("The weekly night has stopped. `/tournament new` opens another."))


def _every_week(tournament: Tournament) -> str:
    series = tournament.plan.weekly
    if series is None or series.stopped:
        return ""
    at = _A_MONDAY + timedelta(days=series.weekday, hours=series.hour, minutes=series.minute)
    line = _("🔁 Every {weekday} at {time}, {zone}")
    return line.format(weekday=written(at, "EEEE"), time=clock(at), zone=literal(series.zone))
