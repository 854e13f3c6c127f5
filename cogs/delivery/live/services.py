"""What live messages are drawn from, and what they are sent through."""

from dataclasses import dataclass

from bot.storage.people import People
from bot.storage.posts import Posts
from bot.tables.hall import Hall
from cogs.delivery.live.drafts import Drafts
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.composer import Composer
from cogs.delivery.transport.outbox import Outbox


@dataclass(frozen=True)
class DeliveryServices:
    hall: Hall
    people: People
    posts: Posts
    drafts: Drafts
    composer: Composer
    channels: Channels
    outbox: Outbox
