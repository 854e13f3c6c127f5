"""Whether a message should offer Call players."""

from collections.abc import Collection

from bot.app.wiring import App
from bot.tables.setup import Setup
from cogs.delivery.transport.channels import Channels


async def can_call(app: App, channels: Channels, setup: Setup, there: Collection[int]) -> bool:
    """Return whether a call would mention anyone, besides those who are `there` already."""
    role, people = await app.calling.audience(setup.server, there)
    calls_people = bool(people) and not channels.is_private_thread(setup.channel)
    return calls_people or channels.has_role(setup.server, role)
