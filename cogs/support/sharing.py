"""Share: posting something to the channel in a person's name."""

import time
from collections.abc import Callable, Hashable

import discord
from cachetools import TTLCache

from bot.screens.language import speaking
from bot.screens.screen import Public
from bot.screens.standings import sharing
from cogs.support.request import Request

_SHARE_AGAIN_AFTER = 60


class Sharing:
    """Posts to a channel for people who may post there themselves."""

    def __init__(self) -> None:
        self._just_shared = TTLCache[Hashable, bool](10_000, _SHARE_AGAIN_AFTER, time.monotonic)

    async def share(self, request: Request, what: Hashable, build: Callable[[], Public]) -> None:
        """Post what `build` makes, in the tables' language if any, unless it was just posted."""
        rules = await request.app.house_rules.of_tables(request.actor)
        with speaking(rules.language if request.has_the_bot else request.language):
            screen = sharing.credited(build(), request.actor.person)
        key = request.actor.person.id, request.actor.here.id, what
        if not request.may_post:
            await request.tell(sharing.may_not_share())
        elif _is_forced_private(request.interaction):
            await request.tell(sharing.only_in_private())
        elif key in self._just_shared:
            await request.tell(sharing.already_shared())
        else:
            # Noted before it is posted, as the second tap of a double one does not wait.
            self._just_shared[key] = True
            embeds = request.interaction.app_permissions.embed_links
            otherwise = sharing.too_late_to_share()
            if not await request.announce(screen, embeds=embeds, otherwise=otherwise):
                self._just_shared.pop(key, None)


def _is_forced_private(interaction: discord.Interaction) -> bool:
    """Whether it comes by a person's own install, in a server that lets those post nothing."""
    own_install = interaction.is_user_integration() and not interaction.is_guild_integration()
    return (
        bool(own_install and interaction.guild_id) and not interaction.permissions.use_external_apps
    )
