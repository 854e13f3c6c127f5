"""What anyone can do: enter, leave, find their table, and see the standings."""

from contextlib import suppress
from functools import partial

from bot.events import steps
from bot.events.tournament import Tournament
from bot.screens.tournament import answers, standings
from bot.tables import seats
from bot.tables.refusals import Denied, Why
from cogs.support.request import Request


async def join(request: Request, tournament: Tournament) -> None:
    services, person = request.services, request.person
    await request.remember_language()
    tournament = await services.club.change(tournament.id, partial(steps.join, person=person))
    if (sitting := tournament.sitting_of(person.id)) and sitting.venue:
        # The table may be over, or have kicked them. Then they play from the next round.
        with suppress(Denied):
            await services.hall.change(sitting.venue.table, partial(seats.join, person=person))
    await request.show(answers.whereabouts(tournament, person.id))


async def ask_to_leave(request: Request, tournament: Tournament) -> None:
    """A control can be touched by accident, so it asks first where leaving has a cost."""
    user = request.person.id
    if tournament.sitting_of(user) and tournament.is_playing(user):
        await request.show(answers.confirm_leave(tournament))
    else:
        await leave(request, tournament)


async def leave(request: Request, tournament: Tournament) -> None:
    """The director takes them from their table."""
    step = partial(steps.leave, person=request.person)
    tournament = await request.services.club.change(tournament.id, step)
    await request.show(answers.left(tournament, request.person.id))


async def my_table(request: Request, tournament: Tournament) -> None:
    await request.tell(answers.whereabouts(tournament, request.person.id))


async def more(request: Request, tournament: Tournament) -> None:
    tournament.require_open()
    await request.tell(answers.more(tournament, request.person))


async def show_standings(request: Request, tournament: Tournament, page: int | None = None) -> None:
    """The first page comes beneath what was tapped, which may be a hand."""
    request.keep_dm()
    screen = standings.page(tournament, request.person.id, page)
    await (request.tell if page is None else request.show)(screen)


async def export(request: Request, tournament: Tournament) -> None:
    if not tournament.scored_rounds:
        raise Denied(Why.NO_FINISHED_ROUND)
    await request.tell(standings.download(tournament))
