"""Who is winning, and what has been played: /stats, /leaderboard and /history."""

from datetime import timedelta

import discord
from discord import app_commands
from discord.ext import commands

from bot.games.record import record_of
from bot.games.registry import GAMES
from bot.screens import history, standings
from bot.screens.language import ENGLISH, N_, speaking
from bot.screens.paging import PAGE
from bot.screens.players import plain_name
from bot.screens.standings import Ranking
from bot.tables.refusals import Denied, Why
from bot.tables.table import Table
from bot.tables.views import past_position, table_view
from cogs.ask import Ask
from cogs.delivery.private import look_of
from cogs.handling import handled
from cogs.options import FIRST_GAME, GAME_CHOICES, servers_only

_TONIGHT = timedelta(hours=12)


async def leaderboard(ask: Ask, game: str, by: str, page: str = "0") -> None:
    ranking, now = Ranking(by), discord.utils.utcnow()
    window = PAGE + 1, int(page) * PAGE
    if ranking is Ranking.RATING:
        found = await ask.app.standings.by_rating(ask.guild, game, *window)
    else:
        month = now.replace(day=1, hour=0, minute=0, second=0, microsecond=0)
        since = now - _TONIGHT if ranking is Ranking.TONIGHT else month
        found = await ask.app.standings.by_wins(ask.guild, game, since.timestamp(), *window)
    await ask.show(standings.leaderboard(GAMES[game], ranking, int(page), found))


async def recent(ask: Ask, page: str = "0") -> None:
    latest = await ask.app.matches.history(ask.guild, PAGE + 1, int(page) * PAGE)
    loaded = await ask.app.matches.load_many(latest) if latest else {}
    found = [table_view(loaded[table_id]) for table_id in latest if table_id in loaded]
    await ask.show(history.recent(int(page), found))


async def export(ask: Ask, table: Table) -> None:
    match = table.require_match()
    if not match.scores:
        raise Denied(Why.NO_FINISHED_DEAL)
    with speaking(ENGLISH):
        names = [plain_name(table.roster.as_of(1), seat) for seat in range(match.seats)]
    await ask.tell(history.download(table_view(table), record_of(match, names)))


async def replay(ask: Ask, table: Table, step: str, _control: str, deal: str) -> None:
    position = past_position(table, int(deal), int(step))
    await ask.show(history.replay(position, look_of(ask.profile.preferences)))


class Records(commands.Cog):
    @app_commands.command(description=N_("See a player's record in this server"))
    @app_commands.describe(player=N_("Who"))
    @servers_only
    @handled
    async def stats(self, ask: Ask, player: discord.User | None = None) -> None:
        whose = player or ask.interaction.user
        records = await ask.app.standings.stats(ask.guild, whose.id)
        await ask.tell(standings.stats(whose.display_name, records))

    @app_commands.command(name="leaderboard", description=N_("See who is winning in this server"))
    @app_commands.describe(game=N_("Which game"), by=N_("Rating, or wins tonight or this month"))
    @app_commands.choices(
        game=GAME_CHOICES, by=[app_commands.Choice(name=by.value, value=by.value) for by in Ranking]
    )
    @servers_only
    @handled
    async def show_leaderboard(
        self, ask: Ask, game: str = FIRST_GAME, by: str = Ranking.RATING.value
    ) -> None:
        await leaderboard(ask, game, by)

    @app_commands.command(name="history", description=N_("Look back at this server's matches"))
    @servers_only
    @handled
    async def show_history(self, ask: Ask) -> None:
        await recent(ask)
