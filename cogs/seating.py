"""A table's life, from opening it to ending it. Commands and taps both arrive here."""

from collections.abc import Mapping
from functools import partial

import discord

from bot.games.game import AnyGame, Level
from bot.games.options import Value
from bot.screens import menus
from bot.screens.language import N_
from bot.screens.lobby import HOUSE_RULES
from bot.screens.notices import Notice
from bot.storage.posts import Post
from bot.storage.servers import TABLE
from bot.tables import lobby, play, seats
from bot.tables.hall import Step
from bot.tables.options import TableRules
from bot.tables.refusals import Denied, Why
from bot.tables.setup import Place, Setup, Stakes
from bot.tables.table import Table
from bot.tables.views import table_view
from cogs.ask import Ask
from cogs.delivery.board import public_screen
from cogs.finding import table_here
from cogs.panels import change_and_show


async def new(
    ask: Ask, game: AnyGame, *, computers: int, practice: bool, asked: Mapping[str, Value]
) -> None:
    place = Place(ask.guild, ask.channel)
    setup = Setup(place, game, game.rules(), stakes=Stakes(practice=practice), asked=asked)
    await _open(ask, setup, computers)


async def rematch(ask: Ask, table: Table) -> None:
    """The same game again. Each person taps for themselves, since joining means a DM."""
    try:
        await _open(ask, table.setup, len(table.roster.computers))
    except Denied as refusal:
        latest = await table_here(ask)
        same_lobby = latest.match is None and latest.setup.game is table.setup.game
        if refusal.why is not Why.CHANNEL_TAKEN or not same_lobby:
            raise
        await join(ask, latest)


async def _open(ask: Ask, setup: Setup, computers: int) -> None:
    _require_access(ask)
    await _note_language(ask)
    house_rules = partial(ask.app.servers.house_rules, ask.guild)
    setup = setup.under(await house_rules(setup.game.name, setup.game.rules))
    setup = setup.with_table_rules(await house_rules(TABLE, TableRules))
    permissions = ask.interaction.app_permissions
    post = Post(setup.place.channel, embeds=permissions.embed_links, files=permissions.attach_files)
    with ask.app.courier.opening(setup.place.channel):
        table = await ask.app.hall.open(setup, [ask.person], computers, ask.interaction.id)
        message = await ask.announce(
            public_screen(table, post), embeds=post.embeds, otherwise=Notice.OPENED.screen
        )
        if display := ask.app.courier.display(table.id):
            await display.board.adopt(table, post._replace(message=message))


async def join(ask: Ask, table: Table) -> None:
    await _note_language(ask)
    await change_and_show(ask, table, partial(seats.join, person=ask.person))


async def leave(ask: Ask, table: Table) -> None:
    await ask.change(table, partial(seats.leave, person=ask.person))
    await ask.show(Notice.LEFT.screen)


async def kick(ask: Ask, table: Table, user: str | int) -> None:
    await ask.change(table, partial(seats.kick, by=ask.person, user=int(user)))
    await ask.show(Notice.KICKED.screen)


async def add_computer(ask: Ask, table: Table) -> None:
    await _arrange(ask, table, partial(lobby.add_computer, by=ask.person))


async def remove_computer(ask: Ask, table: Table) -> None:
    await _arrange(ask, table, partial(lobby.remove_computer, by=ask.person))


async def choose_level(ask: Ask, table: Table, level: str) -> None:
    await _arrange(ask, table, partial(lobby.choose_level, by=ask.person, level=Level(level)))


async def choose_preset(ask: Ask, table: Table, choice: str) -> None:
    game, preset = table.setup.game, None if choice == HOUSE_RULES else choice
    house = await ask.app.servers.house_rules(ask.guild, game.name, game.rules)
    await _arrange(
        ask, table, partial(lobby.choose_preset, by=ask.person, house=house, preset=preset)
    )


async def _arrange(ask: Ask, table: Table, step: Step) -> None:
    await ask.change(table, step)
    await ask.nod()


async def start(ask: Ask, table: Table) -> None:
    _require_access(ask)
    await change_and_show(ask, table, partial(lobby.start, by=ask.person))


async def more(ask: Ask, table: Table) -> None:
    table.require_open()
    await ask.tell(menus.more(table_view(table), ask.person))


async def pause(ask: Ask, table: Table) -> None:
    await ask.change(table, partial(play.pause, by=ask.person))
    await ask.show(Notice.PAUSED.screen)


async def resume(ask: Ask, table: Table) -> None:
    if ask.guild:
        _require_access(ask)
    step = partial(play.resume, by=ask.person)
    if table.roster.find(ask.person.id):
        await change_and_show(ask, table, step)
    else:
        await ask.change(table, step)
        await ask.show(Notice.RESUMED.screen)


async def end(ask: Ask, table: Table) -> None:
    seats.require_host_or_moderator(table, ask.person)
    if table.match:
        await ask.show(menus.confirm_end(table_view(table), ask.person))
    else:
        await confirm_end(ask, table)


async def confirm_end(ask: Ask, table: Table) -> None:
    await ask.change(table, partial(play.end, by=ask.person))
    await ask.show(Notice.CLOSED.screen)


def _require_access(ask: Ask) -> None:
    """Commands can be answered where the bot may not post, but a table has to post."""
    permissions = ask.interaction.app_permissions
    needed = {N_("View Channel"): permissions.view_channel}
    if isinstance(ask.interaction.channel, discord.Thread):
        needed[N_("Send Messages in Threads")] = permissions.send_messages_in_threads
    else:
        needed[N_("Send Messages")] = permissions.send_messages
    if missing := [name for name, granted in needed.items() if not granted]:
        raise Denied(Why.CANNOT_POST, permissions=missing)


async def _note_language(ask: Ask) -> None:
    """A DM answers no interaction, so the language of the person's app has to be remembered."""
    if ask.app_language != ask.profile.app_language:
        await ask.app.people.note_app_language(ask.person.id, ask.app_language)
