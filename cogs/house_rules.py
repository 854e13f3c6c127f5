"""/houserules: what a server's managers set for new tables."""

from collections.abc import Sequence
from functools import partial
from zlib import crc32

import discord
from discord import app_commands
from discord.ext import commands
from pydantic import ValidationError

from bot.games.options import Option, options_of
from bot.games.registry import GAMES
from bot.screens.language import N_
from bot.screens.screen import Verb, action
from bot.screens.settings import house_rules
from bot.screens.settings.house_rules import Section, Subject
from bot.screens.table import calls
from bot.storage.servers import TABLE
from bot.tables.refusals import Denied, Why
from cogs.calls import notifies, role_of
from cogs.support.dispatch import with_request
from cogs.support.options import Given, command_with, described, servers_only
from cogs.support.request import Request
from cogs.support.taps import route

_SUBJECTS = [*map(house_rules.of_game, GAMES.values()), house_rules.of_table(TABLE)]


@servers_only
@app_commands.default_permissions(manage_guild=True)
class HouseRules(app_commands.Group):
    def __init__(self) -> None:
        super().__init__(name="houserules", description=N_("This server's house rules"))
        for subject in _SUBJECTS:
            description = (
                N_("Set the clock, passing, hints and language")
                if subject.name == TABLE
                else N_("Set this game's house rules")
            )
            options = described(subject.model, subject.help)
            self.add_command(
                command_with(subject.name, description, options, partial(_set, subject))
            )

    @app_commands.command(description=N_("Choose the role that Call players mentions"))
    @app_commands.describe(ping_role=N_("A role for those who want to hear of games"))
    @with_request
    async def server(self, request: Request, ping_role: discord.Role | None = None) -> None:
        _require_manager(request)
        if ping_role and ping_role.id == request.guild:
            raise Denied(Why.NOT_EVERYONE)
        if ping_role:
            await request.services.calls.set_role(request.guild, ping_role.id)
        role = ping_role or await role_of(request)
        audible = bool(role and notifies(request, role))
        await request.show(calls.setting(role.name if role else None, notifies=audible))

    @app_commands.command(description=N_("See and change all of this server's house rules"))
    @with_request
    async def show(self, request: Request) -> None:
        await _show(request)

    @app_commands.command(description=N_("Go back to the standard rules"))
    @app_commands.describe(only=N_("Reset these rules and leave the others"))
    @app_commands.choices(only=[app_commands.Choice(name=s.name, value=s.name) for s in _SUBJECTS])
    @with_request
    async def reset(self, request: Request, only: str | None = None) -> None:
        await _reset(request, only or "")


async def _show(request: Request, only: str = "") -> None:
    sections, role = await _sections(request, only), await role_of(request)
    note = "" if only else calls.in_force(role.name if role else None)
    await request.show(house_rules.sheet(sections, note))


async def _clear_role(request: Request) -> None:
    _require_manager(request)
    await request.services.calls.set_role(request.guild, None)
    await request.show(calls.setting(None, notifies=False))


async def _open_rule(request: Request, _menu: int, picked: str) -> None:
    only, _space, name = picked.partition(" ")
    section, *_others = await _sections(request, only)
    await request.show(house_rules.one_rule(section, _option(section.subject, name)))


async def _set_rule(request: Request, only: str, name: str, written: str) -> None:
    subject, *_others = _named(only)
    try:
        value = _option(subject, name).read(written)
    except ValidationError:
        raise Denied(Why.RULE_GONE) from None
    await _set(subject, request, {name: value})


async def _set_preset(request: Request, _menu: int, picked: str) -> None:
    only, _space, preset = picked.partition(" ")
    subject, *_others = _named(only)
    if preset not in subject.presets:
        raise Denied(Why.RULE_GONE)
    await _set(subject, request, subject.model.with_implied(subject.presets[preset]))


async def _set(subject: Subject, request: Request, given: Given) -> None:
    _require_manager(request)
    try:
        changes = subject.model.model_validate(given)
    except ValidationError as error:
        # Discord checks a number's bounds, but knows nothing of a gap above the one for off.
        option = _option(subject, str(error.errors()[0]["loc"][0]))
        if option.span and option.default not in option.span:
            least, most = option.span[0], option.span[-1]
            raise Denied(Why.OUT_OF_SPAN, rule=option.name, least=least, most=most) from None
        raise Denied(Why.RULE_GONE) from None
    await request.services.servers.set_house_rules(request.guild, subject.name, changes)
    request.saved = True
    sections = await _sections(request, subject.name)
    await request.show(house_rules.sheet(sections, house_rules.saved(changes)))


async def _reset(request: Request, only: str, agreed: int | None = None) -> None:
    """`agreed` stands for the rules that were asked about, so an old answer wipes no newer ones."""
    changed = house_rules.changes(await _sections(request, only))
    at_stake = crc32(repr(changed).encode())
    if agreed != at_stake:
        confirmed = action(Verb.CONFIRM_RESET, only, at_stake)
        await request.show(house_rules.confirm_reset(changed, confirmed))
        return
    names = [subject.name for subject in _named(only)]
    await request.services.servers.reset_house_rules(request.guild, names)
    request.saved = True
    await _show(request, only)


async def _sections(request: Request, only: str) -> list[Section]:
    _require_manager(request)
    stored = partial(request.services.servers.house_rules, request.guild)
    return [Section(each, await stored(each.name, each.model)) for each in _named(only)]


def _named(only: str) -> Sequence[Subject]:
    """All of them, for no name."""
    if found := [subject for subject in _SUBJECTS if only in ("", subject.name)]:
        return found
    raise Denied(Why.RULE_GONE)


def _option(subject: Subject, name: str) -> Option:
    for option in options_of(subject.model):
        if option.name == name:
            return option
    raise Denied(Why.RULE_GONE)


def _require_manager(request: Request) -> None:
    """Checked here too, because a server can override who is shown the command."""
    if not request.interaction.permissions.manage_guild:
        raise Denied(Why.MANAGERS_ONLY)


async def setup(bot: commands.Bot) -> None:
    bot.tree.add_command(HouseRules())
    route(
        bot,
        {
            Verb.HOUSE_RULES: _show,
            Verb.HOUSE_RULE: _open_rule,
            Verb.SET_RULE: _set_rule,
            Verb.SET_PRESET: _set_preset,
            Verb.CONFIRM_RESET: _reset,
            Verb.NO_ROLE: _clear_role,
        },
    )
