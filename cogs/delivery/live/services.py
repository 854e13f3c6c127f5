"""What live messages are drawn from, stored in, and sent through."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from bot.app.wiring import App
from bot.tables.posts import Kind, Listed, Post, PostKey, Shown
from bot.tables.store import Shard
from bot.tables.views import TableView
from cogs.delivery.live.first_dms import DmChannels, FirstDms
from cogs.delivery.live.last_panels import LastPanels
from cogs.delivery.live.screens import Drafts
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.outbox import Holds, Outbox
from cogs.delivery.transport.renderer import MessageRenderer
from cogs.delivery.transport.throttle import Metrics


class PostStore(Protocol):
    """Where the posts of one kind of subject are. A subject that is over has none once cleared."""

    async def of(self, subject: int, /) -> dict[PostKey, Post]: ...

    async def save(self, subject: int, key: PostKey, post: Post, /) -> None: ...

    async def clear(self, subject: int, /) -> None: ...


class TablePostStore(PostStore, Protocol):
    """Where tables' posts are, and which version they show."""

    async def to_keep_up(self, shard: Shard) -> list[Listed]: ...

    async def shown(self, table_id: int) -> Shown | None: ...

    def note_shown(
        self, table_id: int, version: int | None, *, until_restart: bool = False
    ) -> None:
        """Remember the version, or that it is unknown, in memory until `save_shown`.

        One that holds only `until_restart` is stored as unknown, so that a start tries again.
        """

    async def save_shown(self) -> None:
        """Write all that has been noted, in one transaction."""


class OpeningStore(Protocol):
    """The tokens of public answers. An answer takes no nonce, so only its token finds it again."""

    async def note(self, kind: Kind, opened: int, token: str) -> None: ...

    async def token_of(self, kind: Kind, opened: int) -> str | None: ...


class Recipients(DmChannels, Protocol):
    """What delivery stores or asks about people, apart from a profile."""

    async def wanting_pings(self, users: Iterable[int]) -> list[int]: ...


@dataclass(frozen=True)
class DeliveryServices:
    """Everything that live messages share."""

    app: App
    recipients: Recipients
    table_posts: TablePostStore
    tournament_posts: PostStore
    openings: OpeningStore
    drafts: Drafts
    renderer: MessageRenderer
    channels: Channels
    first_dms: FirstDms
    outbox: Outbox
    metrics: Metrics
    last_panels: LastPanels
    holds: Holds = field(default_factory=Holds)

    @property
    def serves_browsers(self) -> bool:
        return self.app.browser.address is not None

    def is_on_the_page(self, table: TableView, user: int) -> bool:
        """Whether a person is playing an open table in their browser, and so reads no chat."""
        return not table.ending and self.app.presence.has(table, user)
