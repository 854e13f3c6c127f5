"""/houserules: what a server's managers set for new tables."""

from functools import partial
from zlib import crc32

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.house_rules import RulesBySubject, option_named
from bot.games.options import Options
from bot.games.registry import GAMES
from bot.screens.language import N_
from bot.screens.screen import Verb, action
from bot.screens.settings import house_rules
from bot.screens.settings.house_rules import Section
from bot.screens.table import calls
from bot.screens.text import paragraphs
from bot.tables.options import TABLE
from cogs import server
from cogs.calls import as_shown, role_of
from cogs.support.dispatch import Question, with_request
from cogs.support.options import FIRST_GAME, Given, command_with, described, servers_only
from cogs.support.request import Request
from cogs.support.taps import route

_SUBJECTS = {
    each.name: each
    for each in (*map(house_rules.of_game, GAMES.values()), house_rules.of_table(TABLE))
}


@servers_only
@app_commands.default_permissions(manage_guild=True)
class HouseRules(app_commands.Group):
    """/houserules."""

    def __init__(self) -> None:
        super().__init__(name="houserules", description=N_("This server's house rules"))
        for subject in _SUBJECTS.values():
            description = (
                N_("Set the clock, passing, hints and language")
                if subject.name == TABLE
                else N_("Set this game's house rules")
            )
            options = described(subject.model, subject.help)
            self.add_command(
                command_with(subject.name, description, options, partial(_set, subject.name))
            )

    @app_commands.command(description=N_("Set the news channel, time zone and role to call"))
    @app_commands.describe(
        ping_role=N_("A role for those who want to hear of games"),
        channel=N_("Where I post the daily's board each morning, and each month's champions"),
        time_zone=N_("Type a country or a big city"),
    )
    @app_commands.autocomplete(time_zone=server.suggest_zones)
    @with_request
    async def server(
        self,
        request: Request,
        ping_role: discord.Role | None = None,
        channel: discord.TextChannel | None = None,
        time_zone: str | None = None,
    ) -> None:
        role_id, channel_id = (each.id if each else None for each in (ping_role, channel))
        await server.change(request, role_id, channel_id, time_zone)

    @app_commands.command(description=N_("See and change this server's house rules"))
    @with_request
    async def show(self, request: Request) -> None:
        await _show(request)

    @app_commands.command(description=N_("Go back to the standard rules"))
    @app_commands.describe(only=N_("Reset these rules and leave the others"))
    @app_commands.choices(only=[app_commands.Choice(name=name, value=name) for name in _SUBJECTS])
    @with_request
    async def reset(self, request: Request, only: str | None = None) -> None:
        await _reset(request, only or "")


async def _show(request: Request, only: str = "", *, changed: Options | None = None) -> None:
    name = only or FIRST_GAME
    (section,) = _sections(await request.app.house_rules.to_manage(request.actor, name))
    notes = [house_rules.just_set(section, changed)] if changed else []
    if name == TABLE:
        notes.append(calls.in_force(as_shown(request, await role_of(request))))
    others = (each for each in _SUBJECTS.values() if each.name != name)
    await request.show(house_rules.sheet(section, others, paragraphs(*notes)))


async def _open_rule(request: Request, _menu: int, picked: str) -> None:
    only, _space, name = picked.partition(" ")
    section, *_others = _sections(await request.app.house_rules.to_manage(request.actor, only))
    await request.show(house_rules.one_rule(section, option_named(only, name)))


async def _set(subject: str, request: Request, given: Given) -> None:
    changes = await request.app.house_rules.change(request.actor, subject, given)
    await _show(request, subject, changed=changes)


async def _set_rule(request: Request, subject: str, name: str, written: str) -> None:
    changes = await request.app.house_rules.pick(request.actor, subject, name, written)
    await _show(request, subject, changed=changes)


async def _set_preset(request: Request, _menu: int, picked: str) -> None:
    subject, _space, preset = picked.partition(" ")
    changes = await request.app.house_rules.apply_preset(request.actor, subject, preset)
    await _show(request, subject, changed=changes)


async def _reset(request: Request, only: str, agreed: int | None = None) -> None:
    """Reset the rules. `agreed` marks those asked about, so an old answer wipes no newer ones."""

    def confirm(in_force: RulesBySubject) -> None:
        changed = house_rules.changes(_sections(in_force))
        at_stake = crc32(repr([each.model_dump() for each in in_force.values()]).encode())
        if agreed != at_stake:
            confirmed = action(Verb.CONFIRM_RESET, only, at_stake)
            raise Question(house_rules.confirm_reset(changed, confirmed), in_place=True)

    await request.app.house_rules.reset(request.actor, only, confirm)
    await _show(request, only)


def _sections(in_force: RulesBySubject) -> list[Section]:
    return [Section(_SUBJECTS[name], rules) for name, rules in in_force.items()]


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
        },
    )
