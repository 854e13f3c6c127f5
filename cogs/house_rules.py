"""/houserules: what a server's managers set for new tables."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple
from zlib import crc32

from discord import app_commands
from discord.ext import commands

from bot.games.options import Options
from bot.games.registry import GAMES
from bot.screens import settings
from bot.screens.game import screens_of
from bot.screens.language import N_
from bot.screens.screen import Verb, action
from bot.storage.servers import TABLE
from bot.tables.options import TableRules
from bot.tables.refusals import Denied, Why
from cogs.support.dispatch import with_request
from cogs.support.options import Given, command_with, described, servers_only
from cogs.support.request import Request
from cogs.support.taps import route


class _Subject(NamedTuple):
    name: str
    model: type[Options]
    description: str
    help: Mapping[str, str]


_SUBJECTS = [
    *(
        _Subject(name, game.rules, N_("Set this game's house rules"), screens_of(game).option_help)
        for name, game in GAMES.items()
    ),
    _Subject(
        TABLE, TableRules, N_("Set the clock, passing, hints and language"), settings.TABLE_HELP
    ),
]


@servers_only
@app_commands.default_permissions(manage_guild=True)
class HouseRules(app_commands.Group):
    def __init__(self) -> None:
        super().__init__(name="houserules", description=N_("This server's house rules"))
        for subject in _SUBJECTS:
            options = described(subject.model, subject.help)
            self.add_command(
                command_with(subject.name, subject.description, options, partial(_set, subject))
            )

    @app_commands.command(description=N_("See all of this server's house rules"))
    @with_request
    async def show(self, request: Request) -> None:
        _require_manager(request)
        await _show(request, *_SUBJECTS)

    @app_commands.command(description=N_("Go back to the standard rules"))
    @app_commands.describe(only=N_("Reset these rules and leave the others"))
    @app_commands.choices(only=[app_commands.Choice(name=s.name, value=s.name) for s in _SUBJECTS])
    @with_request
    async def reset(self, request: Request, only: str | None = None) -> None:
        await _reset(request, only or "")


async def _reset(request: Request, only: str, agreed: int | None = None) -> None:
    """`agreed` stands for the rules that were asked about, so an old answer wipes no newer ones."""
    _require_manager(request)
    subjects = [subject for subject in _SUBJECTS if only in ("", subject.name)]
    changed = settings.changes(await _sections(request, subjects))
    at_stake = crc32(repr(changed).encode())
    if agreed != at_stake:
        confirmed = action(Verb.CONFIRM_RESET, only, at_stake)
        await request.show(settings.confirm_reset(changed, confirmed))
        return
    names = [subject.name for subject in subjects]
    await request.services.servers.reset_house_rules(request.guild, names)
    await _show(request, *subjects)


async def _set(subject: _Subject, request: Request, given: Given) -> None:
    _require_manager(request)
    changes = subject.model.model_validate(given)
    await request.services.servers.set_house_rules(request.guild, subject.name, changes)
    await _show(request, subject)


async def _show(request: Request, *subjects: _Subject) -> None:
    await request.show(settings.house_rules(*await _sections(request, subjects)))


async def _sections(request: Request, subjects: Sequence[_Subject]) -> list[settings.Section]:
    return [
        settings.Section(
            f"houserules {name}",
            await request.services.servers.house_rules(request.guild, name, model),
            help,
        )
        for name, model, _description, help in subjects
    ]


def _require_manager(request: Request) -> None:
    """Checked here too, because a server can override who is shown the command."""
    if not request.interaction.permissions.manage_guild:
        raise Denied(Why.MANAGERS_ONLY)


async def setup(bot: commands.Bot) -> None:
    bot.tree.add_command(HouseRules())
    route(bot, {Verb.CONFIRM_RESET: _reset})
