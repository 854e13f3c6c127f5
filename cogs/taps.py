"""Routes each tap by its custom id alone, so every control survives a restart."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot.screens.notices import Notice
from bot.screens.screen import Verb
from bot.tables.refusals import Denied, Why
from cogs import coaching, looking, moves, personal, records, seating
from cogs.ask import Ask
from cogs.finding import table_tapped
from cogs.handling import handle

Handler = Callable[..., Awaitable[None]]


async def _cancel(ask: Ask) -> None:
    await ask.show(Notice.CANCELLED.screen)


# The first argument of these is a table's id, and the handler is given that table.
_AT_A_TABLE: dict[str, Handler] = {
    Verb.JOIN: seating.join,
    Verb.LEAVE: seating.leave,
    Verb.ADD_COMPUTER: seating.add_computer,
    Verb.REMOVE_COMPUTER: seating.remove_computer,
    Verb.PRESET: seating.choose_preset,
    Verb.LEVEL: seating.choose_level,
    Verb.START: seating.start,
    Verb.MORE: seating.more,
    Verb.PAUSE: seating.pause,
    Verb.RESUME: seating.resume,
    Verb.KICK: seating.kick,
    Verb.END: seating.end,
    Verb.CONFIRM_END: seating.confirm_end,
    Verb.REMATCH: seating.rematch,
    Verb.HAND: looking.hand,
    Verb.SORT: looking.sort,
    Verb.SCORES: looking.scores,
    Verb.RULES: looking.rules,
    Verb.MOVE: moves.tap_move,
    Verb.DRAFT: moves.tap_draft,
    Verb.HINT: coaching.hint,
    Verb.REVIEW: coaching.review,
    Verb.EXPORT: records.export,
    Verb.REPLAY: records.replay,
}
_ELSEWHERE: dict[str, Handler] = {
    Verb.LESSON: coaching.lesson,
    Verb.LEADERBOARD: records.leaderboard,
    Verb.HISTORY: records.recent,
    Verb.CONFIRM_FORGET: personal.forget,
    Verb.CANCEL: _cancel,
}


class Taps(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            data: dict[str, Any] = dict(interaction.data or {})
            words = [*data["custom_id"].split(":"), *data.get("values", ())]
            await handle(interaction, partial(_route, words))


async def _route(words: list[str], ask: Ask) -> None:
    verb, *arguments = words
    if verb in _AT_A_TABLE:
        table = await table_tapped(ask, int(arguments[0]), for_move=verb == Verb.MOVE)
        await _AT_A_TABLE[verb](ask, table, *arguments[1:])
    elif verb in _ELSEWHERE:
        await _ELSEWHERE[verb](ask, *arguments)
    else:
        raise Denied(Why.STALE)
