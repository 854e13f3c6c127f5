"""What live messages are drawn from, and what they are sent through."""

from dataclasses import dataclass

from bot.storage.openings import Kind, Openings
from bot.storage.people import People
from bot.storage.posts import Posts
from bot.tables.hall import Hall
from cogs.delivery.live.drafts import Drafts
from cogs.delivery.live.first_dms import FirstDms
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.composer import Composer
from cogs.delivery.transport.meters import Meters
from cogs.delivery.transport.outbox import Outbox


@dataclass(frozen=True)
class DeliveryServices:
    hall: Hall
    people: People
    posts: Posts
    openings: Openings
    drafts: Drafts
    composer: Composer
    channels: Channels
    first_dms: FirstDms
    outbox: Outbox
    meters: Meters

    async def opening_message(self, kind: Kind, opened: int) -> int | None:
        """An answer takes no nonce, so one that went unrecorded has to be looked for."""
        token = await self.openings.token_of(kind, opened)
        return await self.channels.public_answer(token) if token else None
