"""A subject, such as a table, and the kinds of message that are kept in step with one."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from bot.screens.screen import Public
from bot.tables.posts import Kind, Post, PostKey
from bot.tables.setup import Setup
from bot.tables.store import Unavailable
from cogs.delivery.live.services import DeliveryServices, PostStore
from cogs.delivery.transport.faults import Fault, Undelivered
from cogs.delivery.transport.messages import Message, ScreenT
from cogs.delivery.transport.outbox import Priority

log = logging.getLogger(__name__)

StateT = TypeVar("StateT")
"""What a subject's messages are drawn from."""
ViewT = TypeVar("ViewT")
"""The public part of that, which says whether a message is out of date."""

UNKNOWN = object()
"""The mark of a message that may show anything, as after a request that may not have arrived."""
BURIED_AFTER = 8
"""Messages of chat beneath a subject's main message, after which it is posted again."""


@dataclass(slots=True)
class Chat:
    """A count of the messages beneath a subject's own. It is kept while the subject is not."""

    kind: Kind
    subject: int
    messages: int = 0

    @property
    def slot(self) -> Hashable:
        """Its key in its channel, which has one table but can have several tournaments."""
        return self.kind if self.kind == "table" else (self.kind, self.subject)


class Subject(ABC, Generic[StateT, ViewT]):
    """The newest state of one thing, and the messages that show it."""

    kind: ClassVar[Kind]
    main: "MainMessage[StateT, ViewT]"

    def __init__(
        self, subject_id: int, setup: Setup, store: PostStore, services: DeliveryServices
    ) -> None:
        self.id, self.server, self.channel = subject_id, setup.server, setup.channel
        self.key = self.kind, subject_id
        self.store = store
        self.services = services
        self.state: StateT
        self.view: ViewT
        self.chat = Chat(self.kind, subject_id)
        self.stored: Mapping[PostKey, Post] = {}
        """Where its messages were when they were found."""
        self.is_found = False
        self.has_posts = True
        """False if it was found to be over with its posts cleared, so that they show the end."""
        self.is_live = False
        """Whether it has its messages: from when they are found until it is released."""
        self.on_release: Callable[[Subject[Any, Any]], None] = lambda _subject: None

    def __str__(self) -> str:
        return f"server={self.server} {self.kind}={self.id}"

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @property
    def is_idle(self) -> bool:
        """Whether nobody is using it, so that it can leave memory although it is not over."""
        return False

    @abstractmethod
    def update(self, state: StateT) -> None:
        """Take in a newer state, and queue the messages that are then out of date."""

    @abstractmethod
    def create_messages(self) -> None:
        """Set `main`, and create any other messages."""

    def messages(self) -> Iterable["LiveMessage[StateT, ViewT]"]:
        return [self.main]

    async def find(self) -> None:
        """Read where its messages are, and begin to keep them up to date."""
        self.begin(await self.store.of(self.id))

    def begin(self, stored: Mapping[PostKey, Post]) -> None:
        """Begin to keep up the messages that are `stored`, unless that has been done."""
        if self.is_found:
            return
        self.stored, self.is_found = stored, True
        self.is_live = self.has_posts = bool(stored) or not self.is_over
        if self.is_live:
            self.create_messages()
            self.requeue()
        else:
            self.on_release(self)

    def requeue(self, only: "LiveMessage[StateT, ViewT] | None" = None) -> None:
        """Queue each message that is out of date, or just the one, and release it if it is done."""
        if not self.is_live:
            return
        outbox = self.services.outbox
        for message in [only] if only else self.messages():
            outbox.consider(message)
        if (self.is_over or self.is_idle) and all(map(outbox.is_done_with, self.messages())):
            self.release()

    def release(self) -> None:
        """Drop its messages, which point back here, so that no full collection is needed."""
        self.is_live = False
        del self.main
        self.on_release(self)

    async def before_repost(self) -> None:
        """Prepare for a moment in which it may have no main message."""


class LiveMessage(ABC, Generic[StateT, ViewT]):
    """A message that compares what it shows with its subject, and redraws itself to match."""

    def __init__(self, subject: Subject[StateT, ViewT], reader: int) -> None:
        self.subject = subject
        self.services = subject.services
        self.reader = reader
        """The person it is for, or EVERYONE."""
        self.shown: object = UNKNOWN
        """The mark of what it shows."""
        self.failed = False
        """Whether its last redraw was given up, so that `shown` may not be what it shows."""
        self._overlapped = False
        """Whether an answer has changed it since its last redraw began."""

    def __str__(self) -> str:
        return f"{self.subject} {type(self).__name__}"

    @abstractmethod
    def wanted(self, view: ViewT, /) -> object:
        """Return a mark that differs whenever the message should."""

    @abstractmethod
    async def deliver(self, state: StateT, /) -> None:
        """Take a step towards showing `state`, and set `shown` on getting there."""

    def priority_for(self, view: ViewT, /) -> Priority:
        return Priority.TABLE

    async def refused(self, error: Undelivered, view: ViewT, /) -> None:
        """Deal with a fault that will not pass by itself. By default it counts as a bug."""
        raise error

    def give_up(self, view: ViewT, /) -> None:
        """Skip what a bug kept from being shown, so that it is not tried again and again."""
        self.shown = self.wanted(view)

    def note_answer(self, mark: object) -> None:
        """Note that the answer to a tap has changed it to what has this mark."""
        in_doubt = self.services.holds.overlap(self.subject.key, self.reader)
        self.shown, self._overlapped = UNKNOWN if in_doubt else mark, True

    def note_failure(self) -> None:
        """Note that a request has failed, which may have changed it all the same."""
        self.shown = UNKNOWN

    def is_held(self) -> bool:
        return self.services.holds.cover(self.subject.key, self.reader)

    def metered(self) -> bool:
        return True

    def priority(self) -> Priority | None:
        view = self.subject.view
        return None if self.shown == self.wanted(view) else self.priority_for(view)

    async def catch_up(self) -> None:
        view = self.subject.view
        try:
            if self.shown != self.wanted(view):
                await self.deliver(self.subject.state)
                self.failed = False
        except Undelivered as error:
            if error.is_transient:
                self.note_failure()
                raise
            self.failed = True
            await self.refused(error, view)

    async def redraw(self) -> None:
        view, self._overlapped = self.subject.view, False
        try:
            await self.catch_up()
        except Exception as error:
            passing = isinstance(error, Undelivered) and error.is_transient
            if passing or isinstance(error, Unavailable):
                raise
            log.exception("%s: not delivered", self)
            self.failed = True
            self.give_up(view)
        finally:
            if self._overlapped:
                # There is no telling which of the two arrived last.
                self.shown = UNKNOWN

    def requeue(self) -> None:
        self.subject.requeue(self)


class Posted(LiveMessage[StateT, ViewT], Generic[StateT, ViewT, ScreenT]):
    """A live message that is found again after a restart. Its type says who may see it."""

    def __init__(self, subject: Subject[StateT, ViewT], key: PostKey) -> None:
        super().__init__(subject, key.user)
        self.key = key
        self.post = subject.stored.get(key, Post())
        self._unsaved = False

    def priority(self) -> Priority | None:
        return Priority.ON_TURN if self._unsaved else super().priority()

    async def catch_up(self) -> None:
        await super().catch_up()
        if self._unsaved:
            await self.save(self.post)

    async def save(self, post: Post) -> None:
        # Memory first: if saving fails, the message must still not be posted twice.
        self.post, self._unsaved = post, False
        try:
            await self.subject.store.save(self.subject.id, self.key, post)
        except Unavailable:
            self._unsaved = True
            raise

    async def send(
        self, channel: int, message: Message[ScreenT], key: Hashable, ping: Sequence[int] = ()
    ) -> int:
        """Post a message and return its id. This is idempotent for each `key`."""
        unique = self.subject.id, channel, self.key, key, self.post.message
        return await self.services.channels.send(channel, message, key=unique, ping=ping)

    async def edit(self, message: Message[ScreenT]) -> Fault | None:
        """Edit the post, or return the fault if it is gone or can no longer be edited."""
        if self.post.channel is None or self.post.message is None:
            return Fault.MESSAGE_GONE
        return await self.services.channels.edit(self.post.channel, self.post.message, message)

    async def delete(self, post: Post) -> None:
        if post.channel and post.message:
            await self.services.channels.delete(post.channel, post.message)


class MainMessage(Posted[StateT, ViewT, Public]):
    """A subject's one public message, which is posted again when it is buried or gone."""

    def __init__(self, subject: Subject[StateT, ViewT]) -> None:
        super().__init__(subject, PostKey(subject.kind))
        self.rechecks = 0
        """How often it has been asked to look again. Marks include this, to outlast a redraw."""

    @property
    def is_buried(self) -> bool:
        return self.subject.chat.messages >= BURIED_AFTER

    def bring_down(self) -> None:
        """Post it again at the end of the chat."""
        self.subject.chat.messages = BURIED_AFTER
        self.look_again()

    def look_again(self) -> None:
        """Redraw it, which shows whether it is gone or out of reach."""
        self.rechecks += 1
        self.requeue()

    def to_notify(self, called: Sequence[int]) -> Sequence[int]:
        return called

    def reposted(self, called: Sequence[int]) -> None:
        """Note that it is now the last message in its channel, and whom it called."""

    async def adopt(self, shown: ViewT, post: Post) -> None:
        """Take the answer that opened its subject, if there was one, as this message."""
        if post.message:
            self.post, self.shown = post, self.wanted(shown)
            await self._save_now_or_later(post)
        else:
            await self.note_permissions(embeds=post.embeds, files=post.files)

    async def note_permissions(self, *, embeds: bool, files: bool) -> None:
        if (post := self.post._replace(embeds=embeds, files=files)) != self.post:
            await self._save_now_or_later(post)

    async def show(self, message: Message[Public], *, anew: bool, notify: bool) -> bool:
        """Edit it, or else post it. Returns False if another copy was found, and is yet to edit."""
        old, channel = self.post, self.subject.channel
        fault = Fault.MESSAGE_GONE if anew else await self.edit(message)
        if fault is None:
            return True
        await self.subject.before_repost()
        if anew:
            # Deleted first, so that not even a crash can leave two live copies.
            await self.delete(old)
        if await self.moved_elsewhere() or await self._found_opening():
            return False
        called = message.screen.call.users if message.screen.call and notify else ()
        pinged = await self.services.recipients.wanting_pings(self.to_notify(called))
        sent = await self.send(channel, message, old.deal, pinged)
        self.subject.chat.messages = 0
        self.reposted(called)
        await self.save(self.post._replace(channel=channel, message=sent))
        if fault is Fault.NOT_EDITABLE:
            await self.delete(old)
        return True

    async def moved_elsewhere(self) -> bool:
        """Take over a later post by another process, as in a deploy, and say if there was one."""
        stored = (await self.subject.store.of(self.subject.id)).get(self.key, Post())
        ahead = (stored.deal, stored.message or 0) > (self.post.deal, self.post.message or 0)
        if ahead:
            self.post, self.subject.chat.messages = stored, 0
        return ahead

    async def _found_opening(self) -> bool:
        """Take over an opening answer that a crash left unrecorded, and say if there was one."""
        if self.post.message or self.post.deal:
            return False
        token = await self.services.openings.token_of(*self.subject.key)
        found = await self.services.channels.public_answer(token) if token else None
        if found:
            await self.save(self.post._replace(channel=self.subject.channel, message=found))
        return found is not None

    async def _save_now_or_later(self, post: Post) -> None:
        """Save the post, or leave that to the next redraw, so that no answer fails for it."""
        with suppress(Unavailable):
            await self.save(post)
