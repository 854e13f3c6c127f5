"""/referee, and Void: a server's remedies for a cheat or a pest."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.competitions.tournaments import steps
from bot.competitions.tournaments.tournament import Removal, Tournament
from bot.screens import rulings
from bot.screens.kit.paging import window
from bot.screens.language import N_
from bot.screens.screen import Verb
from bot.storage.records.ladders import LadderKey
from bot.storage.records.voids import Kind, Voidable
from bot.tables import seats
from bot.tables.refusals import Denied, Why
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.scores import scores
from cogs.support.confirming import Agreed, require_agreement
from cogs.support.dispatch import with_request
from cogs.support.lookup import table_by_id
from cogs.support.options import servers_only
from cogs.support.request import Request
from cogs.support.taps import route
from cogs.support.tournaments import refresh_tournament_of, tournament_by_id
from cogs.tournaments.entering import show_standings


@servers_only
@app_commands.default_permissions(manage_guild=True)
class Referee(app_commands.Group):
    def __init__(self) -> None:
        super().__init__(name="referee", description=N_("Bar a member, and see what is void"))

    @app_commands.command(description=N_("Take a member from this server's tables and boards"))
    @app_commands.describe(player=N_("Who"))
    @with_request
    async def bar(self, request: Request, player: discord.User) -> None:
        _require_referee(request, request.guild)
        if player.bot or player.id == request.person.id:
            raise Denied(Why.NOT_BARRABLE)
        await request.services.bars.bar(request.guild, player.id, request.services.tables.now())
        await _take_from_play(request, player.id)
        await request.tell(rulings.barred(player.id))

    @app_commands.command(description=N_("Let a barred member play again"))
    @app_commands.describe(player=N_("Who"))
    @with_request
    async def unbar(self, request: Request, player: discord.User) -> None:
        _require_referee(request, request.guild)
        was_barred = await request.services.bars.unbar(request.guild, player.id)
        await request.tell(rulings.unbarred(player.id, was_barred=was_barred))

    @app_commands.command(name="list", description=N_("See who is barred, and what is void"))
    @with_request
    async def show_list(self, request: Request) -> None:
        await list_rulings(request)


async def list_rulings(request: Request, page: int = 0) -> None:
    _require_referee(request, request.guild)
    services, shown = request.services, window(page)
    bars = [rulings.Bar(*each) for each in (await services.bars.of(request.guild)).items()]
    every: list[rulings.Bar | Voidable] = [*bars, *await services.voiding.of(request.guild)]
    on_page = [
        await _voided(request, each) if isinstance(each, Voidable) else each
        for each in every[shown.start : shown.stop]
    ]
    await request.show(rulings.listing(page, on_page, more=len(every) > shown.stop))


async def void_match(request: Request, table: Table, agreed: Agreed = None) -> None:
    _require_voidable(request, table)
    require_agreement(rulings.confirm_void_match(table_view(table)), agreed)
    await _rule_on_match(request, table, void=True)


async def restore_match(request: Request, table: Table) -> None:
    _require_voidable(request, table)
    alone = Voidable(Kind.MATCH, table.id) in await request.services.voiding.of(request.guild)
    if table.aftermath.void and not alone:
        raise Denied(Why.VOID_WITH_ITS_TOURNAMENT)
    await _rule_on_match(request, table, void=False)


async def void_tournament(request: Request, tournament: Tournament, agreed: Agreed = None) -> None:
    _require_voidable(request, tournament)
    require_agreement(rulings.confirm_void_tournament(tournament), agreed)
    await _rule_on_tournament(request, tournament, void=True)


async def restore_tournament(request: Request, tournament: Tournament) -> None:
    _require_voidable(request, tournament)
    await _rule_on_tournament(request, tournament, void=False)


async def _rule_on_match(request: Request, table: Table, *, void: bool) -> None:
    await _set_void(request, table, Kind.MATCH, void=void)
    await refresh_tournament_of(request, table)
    await scores(request, await request.services.tables.get(table.id))


async def _rule_on_tournament(request: Request, tournament: Tournament, *, void: bool) -> None:
    await _set_void(request, tournament, Kind.TOURNAMENT, void=void)
    await show_standings(request, await request.services.club.get(tournament.id), page=0)


async def _set_void(request: Request, what: Table | Tournament, kind: Kind, *, void: bool) -> None:
    services, ladder = request.services, LadderKey(request.guild, what.setup.game.name)
    await services.voiding.set_void(ladder, Voidable(kind, what.id), void, services.tables.now())
    request.saved = True


async def _voided(request: Request, voided: Voidable) -> rulings.Ruling:
    with suppress(Denied):
        if voided.kind is Kind.TOURNAMENT:
            return await tournament_by_id(request, voided.id)
        return table_view(await table_by_id(request, voided.id))
    return None


async def _take_from_play(request: Request, user: int) -> None:
    """From the server's open tournaments and tables. Doing it twice does no more."""
    services, by = request.services, request.person.id
    for tournament_id in await services.tournaments.open_for(user):
        with suppress(Denied):
            if (await services.club.get(tournament_id)).setup.place.guild == request.guild:
                step = partial(steps.remove, user=user, why=Removal.BARRED)
                await services.club.change(tournament_id, step)
    for table_id in await services.matches.open_for(user):
        with suppress(Denied):
            if (await services.tables.get(table_id)).setup.place.guild == request.guild:
                await services.tables.change(table_id, partial(seats.remove, user=user, by=by))


def _require_voidable(request: Request, what: Table | Tournament) -> None:
    _require_referee(request, what.setup.place.guild)
    if not what.voidable:
        raise Denied(Why.NOT_VOIDABLE)


def _require_referee(request: Request, guild: int) -> None:
    """Checked here too, because a server can override who is shown the command."""
    if not request.referees_in(guild):
        raise Denied(Why.REFEREES_ONLY)


async def setup(bot: commands.Bot) -> None:
    bot.tree.add_command(Referee())
    route(
        bot,
        {
            Verb.RULINGS: list_rulings,
            Verb.VOID_MATCH: void_match,
            Verb.RESTORE_MATCH: restore_match,
            Verb.VOID_TOURNAMENT: void_tournament,
            Verb.RESTORE_TOURNAMENT: restore_tournament,
        },
    )
