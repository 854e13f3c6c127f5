"""Open in browser, and Sign out everywhere."""

from discord.ext import commands

from bot.screens.screen import Verb
from bot.screens.table import browser
from cogs.support.request import Request
from cogs.support.taps import route


async def open_in_browser(request: Request, table_id: int) -> None:
    table, url = await request.app.browser.link(request.actor, table_id)
    await request.tell(browser.link(table, request.actor.id, url))


async def sign_out(request: Request) -> None:
    await request.app.browser.sign_out_everywhere(request.actor)
    await request.show(browser.signed_out())


async def setup(bot: commands.Bot) -> None:
    route(bot, {Verb.BROWSER: open_in_browser, Verb.SIGN_OUT: sign_out})
