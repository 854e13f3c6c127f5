"""What anyone can do: enter, leave, find their table, and see the standings."""

from contextlib import suppress
from functools import partial

from bot.competitions.tournaments import steps
from bot.competitions.tournaments.service import Step
from bot.competitions.tournaments.tournament import Tournament
from bot.screens.tournament import answers, standings
from bot.tables import seats
from bot.tables.refusals import Denied, Why
from cogs.support.access import require_sight
from cogs.support.confirming import Agreed, require_agreement
from cogs.support.request import Request
from cogs.support.tournaments import enter, whereabouts


async def join(request: Request, tournament: Tournament) -> None:
    services, person = request.services, request.person
    request.keep_dm()
    await require_sight(request, tournament.setup.place)
    await request.remember_language()
    tournament = await enter(request, tournament.id)
    if (sitting := tournament.sitting_of(person.id)) and sitting.venue:
        # The table may be over, or have kicked them. Then they play from the next round.
        with suppress(Denied):
            await services.tables.change(sitting.venue.table, partial(seats.join, person=person))
    request.saved = True
    await request.show(await whereabouts(request, tournament))


async def ask_to_leave(request: Request, tournament: Tournament, agreed: Agreed = None) -> None:
    """A control can be touched by accident, so it asks first where leaving has a cost."""
    person = request.person

    def step(tournament: Tournament, now: float) -> Tournament:
        after = steps.leave(tournament, now, person)
        at_a_table = tournament.sitting_of(person.id) is not None
        if at_a_table or not tournament.rounds_to_come:
            require_agreement(answers.confirm_leave(tournament, at_a_table=at_a_table), agreed)
        return after

    await _leave(request, tournament, step)


async def leave(request: Request, tournament: Tournament) -> None:
    await _leave(request, tournament, partial(steps.leave, person=request.person))


async def _leave(request: Request, tournament: Tournament, step: Step) -> None:
    """The runner takes them from their table."""
    tournament = await request.services.club.change(tournament.id, step)
    await request.show(answers.left(tournament, request.person.id))


async def my_table(request: Request, tournament: Tournament) -> None:
    await request.tell(await whereabouts(request, tournament))


async def more(request: Request, tournament: Tournament) -> None:
    tournament.require_open()
    await request.tell(answers.more(tournament, request.person, in_server=bool(request.guild)))


async def show_standings(request: Request, tournament: Tournament, page: int | None = None) -> None:
    """The first page comes beneath what was tapped, which may be a hand."""
    request.keep_dm()
    referee = request.referees_in(tournament.setup.place.guild)
    screen = standings.page(tournament, request.person.id, page, referee=referee)
    await (request.tell if page is None else request.show)(screen)


async def export(request: Request, tournament: Tournament) -> None:
    if not tournament.scored_rounds:
        raise Denied(Why.NO_FINISHED_ROUND)
    await request.tell(standings.download(tournament))
