"""What live messages are drawn from, and what they are sent through."""

from dataclasses import dataclass

from bot.app.wiring import App
from bot.storage.messages.openings import Kind, Openings
from bot.storage.messages.posts import Posts
from bot.storage.people.profiles import People
from cogs.delivery.live.drafts import Drafts
from cogs.delivery.live.first_dms import FirstDms
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.metrics import Metrics
from cogs.delivery.transport.outbox import Outbox
from cogs.delivery.transport.renderer import MessageRenderer


@dataclass(frozen=True)
class DeliveryServices:
    app: App
    people: People
    posts: Posts
    openings: Openings
    drafts: Drafts
    renderer: MessageRenderer
    channels: Channels
    first_dms: FirstDms
    outbox: Outbox
    metrics: Metrics

    async def opening_message(self, kind: Kind, opened: int) -> int | None:
        """An answer takes no nonce, so one that went unrecorded has to be looked for."""
        token = await self.openings.token_of(kind, opened)
        return await self.channels.public_answer(token) if token else None
