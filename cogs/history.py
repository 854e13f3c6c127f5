"""/history: the server's latest matches and tournaments."""

from contextlib import suppress

from discord import app_commands
from discord.ext import commands

from bot.competitions.tournaments.tournament import Tournament
from bot.screens.kit.paging import window
from bot.screens.language import N_
from bot.screens.records import history
from bot.screens.screen import Verb
from bot.screens.tournament import history as of_tournaments
from bot.storage.audience import Audience
from bot.tables.refusals import Denied
from bot.tables.views import table_view
from cogs.support.access import audience_of
from cogs.support.dispatch import with_request
from cogs.support.options import servers_only
from cogs.support.request import Request
from cogs.support.taps import route

_TOURNAMENTS_ABOVE = 3


async def recent(request: Request, page: int = 0) -> None:
    matches, shown, audience = request.services.matches, window(page), await audience_of(request)
    ended = await matches.history(audience, len(shown) + 1, shown.start)
    latest = list(ended)[: len(shown)]
    loaded = await matches.load_many(latest) if latest else {}
    found = [(table_view(loaded[each]), ended[each]) for each in latest if each in loaded]
    tournaments = [] if page else await _tournaments(request, audience, _TOURNAMENTS_ABOVE, 0)
    if tournaments and not found:
        await recent_tournaments(request)
    else:
        await request.show(history.recent(page, found, tournaments, more=len(ended) > len(shown)))


async def recent_tournaments(request: Request, page: int = 0) -> None:
    shown = window(page)
    found = await _tournaments(request, await audience_of(request), len(shown) + 1, shown.start)
    await request.show(
        of_tournaments.recent(page, found[: len(shown)], more=len(found) > len(shown))
    )


async def _tournaments(
    request: Request, audience: Audience, most: int, skipping: int
) -> list[Tournament]:
    found = []
    for tournament_id in await request.services.tournaments.history(audience, most, skipping):
        with suppress(Denied):
            found.append(await request.services.club.get(tournament_id))
    return found


class History(commands.Cog):
    @app_commands.command(name="history", description=N_("Look back at this server's matches"))
    @servers_only
    @with_request
    async def show_history(self, request: Request) -> None:
        await recent(request)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(History())
    route(bot, {Verb.HISTORY: recent, Verb.TOURNAMENTS: recent_tournaments})
