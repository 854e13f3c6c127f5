"""What an organiser does: open, start, pause, kick and end."""

from functools import partial

from pydantic import ValidationError

from bot.competitions.tournaments import steps
from bot.competitions.tournaments.pairing import seats_everybody
from bot.competitions.tournaments.tournament import Plan, Tournament
from bot.competitions.tournaments.views import TournamentView
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.screens.tournament import answers
from bot.tables.clock import TurnTime
from bot.tables.refusals import Denied, Why
from bot.tables.setup import Setup
from cogs.delivery.live.tournament import tournament_screen
from cogs.support.access import require_everything
from cogs.support.confirming import Agreed, require_agreement
from cogs.support.options import FIRST_GAME, Given
from cogs.support.request import Request
from cogs.support.setups import setup_asked

CLOCKS: tuple[TurnTime, ...] = "2m", "30s", "10m"
TOURNAMENT_GAMES = {name: game for name, game in GAMES.items() if seats_everybody(game.seats)}
_LENGTHS = {rule for game in TOURNAMENT_GAMES.values() for rule in game.round_length}


async def new(request: Request, given: Given) -> None:
    services, game = request.services, GAMES[str(given.get("game", FIRST_GAME))]
    setup, plan = await _setup(request, game, given), await _plan(request, game, given)
    await require_everything(request)
    await request.remember_language()
    with services.herald.hold(request.channel):
        tournament = await services.club.open(setup, plan, request.person)
        view = TournamentView(tournament, {})
        screen = tournament_screen(view)
        await services.openings.note("tournament", tournament.id, request.interaction.token)
        if posted := await request.announce(screen, embeds=True, otherwise=answers.opened()):
            await services.herald.adopt(view, posted)


async def _setup(request: Request, game: AnyGame, given: Given) -> Setup:
    asked = {rule: value for rule, value in given.items() if rule in _LENGTHS}
    for rule, value in asked.items():
        try:
            game.rules.model_validate({rule: value})
        except ValidationError:
            raise Denied(Why.NOT_ITS_LENGTH, game=game, wrong=rule) from None
    return await setup_asked(
        request, game, {**game.round_length, **asked}, {"clock": CLOCKS[0], **given}
    )


async def _plan(request: Request, game: AnyGame, given: Given) -> Plan:
    tables, usual = request.services.tables, Plan()
    seats = int(given.get("seats", min(max(usual.seats, game.seats[0]), game.seats[-1])))
    if seats not in game.seats:
        raise Denied(Why.NOT_ITS_SEATS, game=game, span=game.seats)
    return Plan(
        rounds=int(given.get("rounds", usual.rounds)),
        seats=seats,
        starts_at=tables.now() + 60 * int(given["starts_in"]) if "starts_in" in given else None,
        capacity=steps.capacity(game, seats, await tables.require_room(request.guild)),
    )


async def start(request: Request, tournament: Tournament) -> None:
    after = await request.services.runner.start_round(tournament.id, request.person)
    await request.show(answers.started(after, drawn=len(after.rounds) > len(tournament.rounds)))


async def pause(request: Request, tournament: Tournament) -> None:
    step = partial(steps.pause, by=request.person)
    await request.show(answers.paused(await request.services.club.change(tournament.id, step)))


async def kick(request: Request, tournament: Tournament, user: int) -> None:
    """The runner takes them from their table."""
    step = partial(steps.kick, by=request.person, user=user)
    after = await request.services.club.change(tournament.id, step)
    await request.show(
        answers.left(after, user) if user == request.person.id else answers.removed()
    )


async def end(request: Request, tournament: Tournament, agreed: Agreed = None) -> None:
    def step(tournament: Tournament, now: float) -> Tournament:
        after = steps.end(tournament, now, request.person)
        if tournament.rounds:
            require_agreement(answers.confirm_end(tournament, request.person.id), agreed)
        return after

    await request.services.club.change(tournament.id, step)
    await request.show(answers.ended())
