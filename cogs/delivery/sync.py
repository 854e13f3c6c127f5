"""Keeps each subject's messages in step with it for as long as they are needed."""

import logging
from collections.abc import Callable, Container, Hashable, Iterable
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import Any, NamedTuple

from bot.app.presence import subject_of
from bot.competitions.tournaments.tournament import TournamentView
from bot.screens.player.panel import Follows, Framing
from bot.screens.screen import Private, Public
from bot.tables.options import Preferences
from bot.tables.posts import EVERYONE, Kind, Listed, Post
from bot.tables.refusals import Denied
from bot.tables.store import Unavailable
from bot.tables.timers import Timers
from bot.tables.views import View, Views
from cogs.delivery.live.message import Chat, MainMessage, Subject
from cogs.delivery.live.screens import Settled, deal_over, mark_of, private_screen
from cogs.delivery.live.services import DeliveryServices
from cogs.delivery.live.table import TableSubject
from cogs.delivery.live.tournament import TournamentSubject
from cogs.delivery.transport.answer import FADES_AFTER, Answer, Token
from cogs.delivery.transport.pressure import yielding

log = logging.getLogger(__name__)

_Key = tuple[Kind, int]
_Subject = Subject[Any, Any]

_RETRY_AFTER = 10


class Viewer(NamedTuple):
    """Someone who is to be answered with their hand."""

    preferences: Preferences
    in_dm: bool
    replacing: int | None
    """The message that the answer will take the place of."""


class MessageSync:
    """Holds the subjects that are in use, and passes on to them what happens in Discord.

    It ignores news of a subject that is over, or that another process looks after.
    """

    def __init__(self, services: DeliveryServices) -> None:
        self._services = services
        self._timers = Timers()
        self._subjects: dict[_Key, _Subject] = {}
        self._chats: dict[int, dict[Hashable, Chat]] = {}
        """For each channel, its open subjects, in memory or not."""
        services.app.feed.watch_tables(self.show_table)
        services.app.feed.watch_tournaments(self.show_tournament)
        services.app.presence.watch(self._note_presence)

    def show_table(self, views: Views) -> None:
        self._show(("table", views.table.id), views, TableSubject)

    def show_tournament(self, view: TournamentView) -> None:
        self._show(("tournament", view.tournament.id), view, TournamentSubject)

    async def find_messages(self, kind: Kind, subject_id: int) -> None:
        """Read where a subject's messages are now. If that fails, play goes on without them."""
        subject = self._subjects.get((kind, subject_id))
        try:
            if subject and not subject.is_found:
                await subject.find()
        except Unavailable as error:
            log.log(error.log_level, "%s: its messages were not found: %s", subject, error)
            again = partial(self.find_messages, kind, subject_id)
            self._timers.set((kind, subject_id), _RETRY_AFTER, again)

    def hold(
        self, kind: Kind, subject_id: int, reader: int = EVERYONE
    ) -> AbstractContextManager[None]:
        """Hold back `reader`'s messages while an answer, which may become one, is on its way."""
        key = kind, subject_id
        return self._services.holds.hold(key, reader, partial(self._requeue, key))

    async def note_opening(self, kind: Kind, subject_id: int, token: str) -> None:
        """Store the token of the public answer that is about to show a new subject."""
        await self._services.openings.note(kind, subject_id, token)

    async def adopt(self, kind: Kind, subject_id: int, shown: object, post: Post) -> None:
        """Take the answer that has `shown` a new subject, if there was one, as its main message."""
        if subject := self._subjects.get((kind, subject_id)):
            subject.begin({})
            if subject.is_live:
                await subject.main.adopt(shown, post)

    def mains_in(self, channel: int, kind: Kind | None = None) -> list[MainMessage[Any, Any]]:
        """Return the main messages of a channel's open subjects that are in memory."""
        chats = (
            each for each in self._chats.get(channel, {}).values() if kind in (None, each.kind)
        )
        subjects = (self._subjects.get((chat.kind, chat.subject)) for chat in chats)
        return [each.main for each in subjects if each and each.is_live and not each.is_over]

    def note_chat(self, channel: int) -> None:
        for chat in self._chats.get(channel, {}).values():
            chat.messages += 1

    async def note_blanked(self, channel: int, message: int) -> None:
        """Post a main message again if its embed was removed, which no edit would undo."""
        for main in await self._woken_in(channel):
            if main.post.message == message:
                main.bring_down()

    async def note_deleted(self, channel: int, deleted: Container[int]) -> None:
        for main in await self._woken_in(channel):
            if main.post.message in deleted:
                main.look_again()

    async def note_closed(self, thread: int) -> None:
        """Redraw a match in a thread that was closed, which reopens it or finds it locked."""
        await self._woken_in(thread)
        for main in self.mains_in(thread, "table"):
            if main.subject.view.running:
                main.look_again()

    async def redraw_in(self, channel: int) -> None:
        """Redraw a channel's main messages, as something that they show has changed elsewhere."""
        for main in await self._woken_in(channel):
            main.look_again()

    def table(self, table_id: int) -> TableSubject | None:
        """Return a table's messages, if they are being kept up to date."""
        subject = self._subjects.get(("table", table_id))
        return subject if isinstance(subject, TableSubject) and subject.is_live else None

    def note_tables(self, listed: Iterable[Listed]) -> None:
        """Learn where the tables are, so that news of their channels reaches them."""
        for each in listed:
            self._chats.setdefault(each.channel, {}).setdefault("table", Chat("table", each.table))

    async def save_shown(self) -> None:
        """Release the idle tables, and store which version each table's posts show."""
        async for kind, subject_id in yielding(list(self._subjects)):
            if kind == "table" and (table := self.table(subject_id)):
                table.note_shown()
                if table.is_idle:
                    table.requeue()
        await self._services.table_posts.save_shown()

    def look_again(self, table_id: int) -> None:
        """Redraw a table that may have missed some news: now, or else when it is next found."""
        if table := self.table(table_id):
            table.main.look_again()
        else:
            self._services.table_posts.note_shown(table_id, None)

    def lend(self, table_id: int, token: Token[Public]) -> None:
        if table := self.table(table_id):
            table.main.borrow(token)

    def panel_for(self, view: View, viewer: Viewer, note: str = "") -> tuple[Private, Hashable]:
        """Return the screen to answer with, and a mark of what it shows, for `keep_live`."""
        table, user, (preferences, in_dm, replacing) = view.table, view.user, viewer
        subject = self.table(table.id)
        dm = subject.tapped_dm(user, replacing) if subject else None
        if dm and dm.is_outdealt(table):
            return deal_over(view.deal_end(dm.post.deal)), Settled(dm.post.deal)
        follows = Follows.EVERY_MOVE if subject else Follows.NOTHING
        framing = Framing(
            preferences, in_dm, follows, note=note, browser=self._services.serves_browsers
        )
        screen = private_screen(self._services.drafts, view, framing)
        return screen, mark_of(table, user, follows)

    def keep_live(self, table_id: int, user: int, answer: Answer, mark: Hashable) -> None:
        """Keep an answer with a person's hand up to date, until its token is about to expire."""

        async def last_edit() -> None:
            self._requeue(("table", table_id))

        if table := self.table(table_id):
            table.answered(user, answer, mark)
            delay = FADES_AFTER.total_seconds() + 1
            self._timers.set((table_id, answer.in_dm, user), delay, last_edit)

    async def redraw_for(self, table_id: int, user: int) -> None:
        """Redraw a person's messages, as they have changed their preferences."""
        await self.find_messages("table", table_id)
        if table := self.table(table_id):
            table.restyle(user)

    async def close(self) -> None:
        await self._timers.close()
        await self._services.outbox.close()
        with suppress(Unavailable):
            await self.save_shown()

    def _show(
        self, key: _Key, state: object, create: Callable[[Any, DeliveryServices], _Subject]
    ) -> None:
        if subject := self._subjects.get(key):
            subject.update(state)
            return
        subject = self._subjects[key] = create(state, self._services)
        subject.on_release = self._released
        chat = self._chats.get(subject.channel, {}).get(subject.chat.slot)
        if chat and chat.subject == subject.id:
            subject.chat = chat
        elif subject.channel and not subject.is_over:
            self._chats.setdefault(subject.channel, {})[subject.chat.slot] = subject.chat
        self._timers.run(partial(self.find_messages, *key))

    async def _woken_in(self, channel: int) -> list[MainMessage[Any, Any]]:
        """Return a channel's main messages, loading an idle table. Most channels cost no query."""
        chat = self._chats.get(channel, {}).get("table")
        if chat and not self.table(chat.subject):
            with suppress(Unavailable, Denied):
                await self._services.app.feed.wake(chat.subject)
                await self.find_messages("table", chat.subject)
            if not self.table(chat.subject):
                self.look_again(chat.subject)
        return self.mains_in(channel)

    def _requeue(self, key: _Key) -> None:
        if subject := self._subjects.get(key):
            subject.requeue()

    def _note_presence(self, key: _Key) -> None:
        """Look again at the tables whose player has come to the page, or left it."""
        if key[0] == "table":
            self._requeue(key)
            return
        for subject in list(self._subjects.values()):
            if isinstance(subject, TableSubject) and subject_of(subject.view) == key:
                subject.requeue()

    def _released(self, subject: _Subject) -> None:
        if subject.is_over:
            chats = self._chats.pop(subject.channel, {})
            if others := {slot: chat for slot, chat in chats.items() if chat is not subject.chat}:
                self._chats[subject.channel] = others
        if subject.is_over and subject.has_posts:
            self._timers.run(partial(self._clear, subject))
        else:
            del self._subjects[subject.key]

    async def _clear(self, subject: _Subject) -> None:
        """Store that it is shown to be over, and only then drop it, or it could be shown twice."""
        try:
            await subject.store.clear(subject.id)
        except Unavailable:
            self._timers.set(subject.key, _RETRY_AFTER, partial(self._clear, subject))
        else:
            del self._subjects[subject.key]
