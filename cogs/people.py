"""What is a person's own: /games, /preferences and /forgetme."""

from discord import app_commands
from discord.ext import commands

from bot.app.people import preference_from
from bot.games.registry import GAMES
from bot.screens.language import N_, speaking
from bot.screens.player import my_tables
from bot.screens.screen import Verb
from bot.screens.settings import personal
from bot.screens.settings.personal import PREFERENCE_HELP, preferences
from bot.tables.options import Preferences
from cogs.support.dispatch import Question, with_request
from cogs.support.options import Given, command_with, described
from cogs.support.request import Request
from cogs.support.taps import route


async def prefer(request: Request, chosen: Given) -> Preferences:
    """Store some preferences, and have the person's messages follow them."""
    request.profile, changed, tables = await request.app.people.prefer(request.actor, chosen)
    for table_id in tables:
        await request.services.sync.redraw_for(table_id, request.actor.id)
    return changed


async def _set(request: Request, given: Given) -> None:
    if given:
        await request.app.people.note_language(request.actor)
    changed = await prefer(request, given)
    with speaking(request.language):
        await request.show(preferences(request.profile.preferences, changed))


async def show_preferences(request: Request, page: str = "") -> None:
    await request.show(preferences(request.profile.preferences, Preferences(), GAMES.get(page)))


async def list_tables(request: Request) -> None:
    app, actor = request.app, request.actor
    found, open_seats = await app.find.every(actor), await app.calling.open_seats(actor)
    await request.show(my_tables.games(actor.id, found, *open_seats))


async def ask_to_forget(request: Request) -> None:
    mark = await request.app.people.mark(request.actor)
    await request.show(personal.confirm_forget(mark, again=False))


async def _pick(request: Request, picked: str) -> None:
    name, _space, written = picked.partition(" ")
    await _set(request, preference_from(name, written))


async def forget(request: Request, agreed: int = 0) -> None:
    """Erase a person. `agreed` marks the matches asked about; release 1.0's button has none."""

    def confirm(mark: int) -> None:
        if agreed != mark:
            raise Question(personal.confirm_forget(mark, again=True), in_place=True)

    left = await request.app.people.forget(request.actor, confirm)
    await request.show(personal.forgotten(**left._asdict()))


class People(commands.Cog):
    """/games and /forgetme."""

    @app_commands.command(description=N_("List your tables, and this server's open seats"))
    @with_request
    async def games(self, request: Request) -> None:
        await list_tables(request)

    @app_commands.command(description=N_("Delete what I have stored about you"))
    @with_request
    async def forgetme(self, request: Request) -> None:
        await ask_to_forget(request)


async def setup(bot: commands.Bot) -> None:
    options = described(Preferences, PREFERENCE_HELP)
    bot.tree.add_command(
        command_with("preferences", N_("See or change your own settings"), options, _set)
    )
    await bot.add_cog(People())
    route(
        bot,
        {
            Verb.MY_TABLES: list_tables,
            Verb.PREFERENCES: show_preferences,
            Verb.PREFER: _pick,
            Verb.FORGET: ask_to_forget,
            Verb.CONFIRM_FORGET: forget,
        },
    )
