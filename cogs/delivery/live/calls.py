"""Whether a message should offer Call players."""

from collections.abc import Collection

from bot.app.wiring import App
from cogs.delivery.transport.channels import Channels


async def can_call(app: App, channels: Channels, server: int, there: Collection[int]) -> bool:
    """Return whether a call would mention anyone, besides those who are `there` already."""
    role, people = await app.calling.audience(server, there)
    return bool(people) or channels.has_role(server, role)
