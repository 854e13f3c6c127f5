"""simcord, fitted for play. The demo relies on its internals, hence the exact pin."""

from base64 import b64decode
from datetime import UTC, datetime
from typing import Any

import discord
import simcord
from simcord import _clock, _dpy_internals, _runtime
from simcord.backend.models import Interaction


class _WallClock(_clock.Clock):
    def now(self) -> datetime:
        return datetime.now(UTC)


class Simulator(simcord.Env):
    """simcord steps a bot through virtual time. Here the bot runs freely, in real time."""

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot, shard_count=1)
        self.backend.clock = _WallClock()
        self.backend.bot_user.name = "Satti"

    @property
    def revision(self) -> int:
        """Grows with everything that anyone does."""
        return len(self.backend.transcript)

    @property
    def latest_interaction(self) -> Interaction:
        """The bot fills it in as it answers."""
        return next(reversed(self.backend.interactions.values()))

    def emoji_picture(self, emoji_id: int) -> bytes | None:
        """simcord discards an emoji's picture, but keeps the request that uploaded it."""
        if emoji := self.backend.application_emojis.get(emoji_id):
            for request in reversed(self.http_requests):
                upload = request.method == "POST" and request.path.endswith("/emojis")
                if upload and request.json and request.json["name"] == emoji.name:
                    return b64decode(request.json["image"].partition(",")[2])
        return None

    def _capture_errors(self) -> None:
        """The last step before the login. Errors stay in the log, and timers go back to asyncio."""
        _runtime._restore_loop(self)
        _dpy_internals.release_clocks(self)

    async def _settle_internal(self, **_: Any) -> None:
        """Nobody's tap waits for the bot to fall idle, so several people can act at once."""
