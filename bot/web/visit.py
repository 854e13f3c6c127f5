"""One page at one table: sending it each change, and carrying out what it asks."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from aiohttp import WSCloseCode
from cachetools import LRUCache

from bot.app.actor import Actor
from bot.app.browser import Session
from bot.app.feed import Played, Subscription, Update
from bot.app.wiring import App
from bot.games.cards import BY_CODE
from bot.games.game import Refusal
from bot.screens import refusals
from bot.screens.game import Json
from bot.screens.language import speaking
from bot.screens.page import results, scene, words
from bot.screens.text import literal
from bot.screens.tournament.answers import whereabouts
from bot.tables.options import Language, Profile
from bot.tables.refusals import Denied, Why
from bot.tables.setup import Channel
from bot.tables.store import Unavailable
from bot.tables.views import PlayerView, View
from bot.web import requests, taps
from bot.web.connection import Connection, as_text

log = logging.getLogger(__name__)

LATE_AFTER = 5
"""Seconds after which a move that is yet to be made is refused, as its player may have moved on."""
TEMPORARY = Why.TOO_FAST, Why.SIGHT_UNKNOWN
"""Refusals after which a page may connect again."""
_MOST_AT_ONCE = 8
_LOOK_EVERY = 2
"""Seconds between looks at what has followed a match. A page that is not read waits longer."""

PublicScenes = LRUCache[tuple[int, int, int, str], str]
"""By table, version, new moves and language, so that what all seats share is worked out once."""


class Visit:
    """Serves one socket. Every request goes through a use case, as the session's person."""

    def __init__(
        self, app: App, connection: Connection, session: Session, actor: Actor, shared: PublicScenes
    ) -> None:
        self.session = session
        self.connection = connection
        self._app = app
        self._actor = actor
        self._shared = shared
        self._profile = Profile()
        self._view: View | None = None
        self._results_seen: int | None = None
        self._standings: Json | None = None
        self._answering: set[asyncio.Task[None]] = set()
        self._ended = False

    @property
    def _language(self) -> str:
        return self._profile.language_in(self.session.language)

    async def serve(self, opening: requests.Opening, admit: Callable[[], None]) -> None:
        """Serve it until it closes. Raises Denied if the session cannot reach the table."""
        app, self._results_seen = self._app, opening.results
        self._profile = await app.people.profile(self._actor.id)
        with await app.feed.subscribe(self._actor, opening.table, opening.version) as updates:
            await self._begin(await anext(updates))
            following = asyncio.create_task(self._follow(updates))
            try:
                async for request in self.connection.requests(admit):
                    await self._hear(request)
            finally:
                following.cancel()
                # A move that has been heard is finished, whatever becomes of its page.
                await asyncio.gather(following, *self._answering, return_exceptions=True)
                if view := self._view:
                    app.presence.lose(view.table, view.user)

    async def end(self, refusal: Denied) -> None:
        """Tell the page why it is shut out, so that it does not connect again."""
        if not self._ended:
            self._ended = True
            await shut_out(self.connection, refusal, self._language)

    # What it is shown

    async def _begin(self, first: Update) -> None:
        scene.felt_of(first.view.table)
        await self._greet()
        await self._show(*first)

    async def _greet(self) -> None:
        preferences = self._profile.preferences
        with speaking(self._language):
            hello = {
                "now": self._app.now(),
                "name": literal(self._actor.person.name),
                "language": self._language,
                "languages": get_args(Language),
                "words": words.words(),
                "cards": words.card_names(),
                "preferences": preferences.model_dump(include={"four_colour", "auto_play", "sort"}),
            }
        await self.connection.send("hello", hello)

    async def _follow(self, updates: Subscription) -> None:
        try:
            async for update in updates:
                await self._show(*update)
            await self._follow_what_comes_next()
        except Denied as refusal:
            if refusal.why in TEMPORARY:
                await self.connection.close(WSCloseCode.TRY_AGAIN_LATER)
            else:
                await self.end(Denied(Why.NOT_ON_MY_PAGE))
        except Exception as error:
            log_failure(error)
            await self.connection.close(WSCloseCode.TRY_AGAIN_LATER)

    async def _show(self, view: View, played: tuple[Played, ...] | None) -> None:
        table, finished = view.table, len(view.table.scores)
        seen = self._results_seen
        ended = None
        if finished and (table.ending or (seen is not None and seen < finished)):
            ended = await self._app.records.deal_result(self._actor, table.id, finished)
        if table.ending and self._view and self._app.presence.has(self._view.table, view.user):
            # A finished match can have a lease of another name.
            self._app.presence.arrive(table, view.user)
        self._view, self._results_seen = view, finished
        with speaking(self._language):
            own = {
                "type": "scene",
                "version": table.version,
                "results": finished,
                "you": scene.own(view, self._profile.preferences),
                "result": results.deal_result(*ended) if ended else None,
                "over": bool(table.ending),
            }
            text = f"{as_text(own)[:-1]},{self._public(view, played or ())}}}"
        if not self._ended:
            await self.connection.send_text(text)

    def _public(self, view: View, played: tuple[Played, ...]) -> str:
        """Return the fields of a scene that are the same for all who have seen as much."""
        table = view.table
        key = table.id, table.version, len(played), self._language
        if key not in self._shared:
            fields = {
                "played": scene.played(table, played),
                "table": scene.public(table, view.hands),
            }
            self._shared[key] = as_text(fields)[1:-1]
        return self._shared[key]

    async def _follow_what_comes_next(self) -> None:
        """Keep a finished match's standings true: its accuracy, a rematch, or the next round."""
        if not (view := self._view):
            return
        await self._show_standings(view)
        if view.grade and view.grade.pending:
            view = self._view = await self._app.graded(view.table.id, view.user) or view
        while True:
            await self._show_standings(view)
            if not view.table.roster.has_played(view.user):
                return
            await asyncio.sleep(_LOOK_EVERY)
            if not self._app.presence.has(view.table, view.user):
                await asyncio.sleep(4 * _LOOK_EVERY)

    async def _show_standings(self, view: View) -> None:
        after = await self._app.browser.afterwards(self._as_in_their_server(view), view.table)
        with speaking(self._language):
            news = ""
            if found := after.tournament:
                news = whereabouts(found.tournament, view.user, kicked=found.kicked).text
            standings = results.standings(view, after.daily, news, after.next_table, after.rematch)
        if standings != self._standings:
            self._standings = standings
            await self.connection.send("standings", standings)

    def _as_in_their_server(self, view: View) -> Actor:
        """Return the actor. A private match has the rules and board of their link's server."""
        private = not view.table.setup.shared
        return (
            replace(self._actor, here=Channel(self.session.server, 0)) if private else self._actor
        )

    # What it asks

    async def _hear(self, request: requests.Request) -> None:
        view = self._view
        if view is None or self._ended:
            return
        if isinstance(request, requests.Ping):
            if request.reading:
                self._app.presence.stay(view.table, view.user)
            await self.connection.send("pong", {"now": self._app.now()})
        elif len(self._answering) < _MOST_AT_ONCE:
            # In a task, as the expert can take seconds, in which pings must still be answered.
            task = asyncio.create_task(self._answer(request, view))
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)
        else:
            await self.connection.close(WSCloseCode.POLICY_VIOLATION)

    async def _answer(self, request: requests.Request, view: View) -> None:
        if view.seat:
            self._app.presence.arrive(view.table, view.user)
        with speaking(self._language):
            try:
                if not (refusal := await self._attempt(request, view)):
                    return
                text = refusals.in_a_panel(refusal, view.table.setup.game)
            except Exception as error:
                log_failure(error)
                text = _apology_for(error)
        await self.connection.send("refused", {"text": text, "do": request.do})

    async def _attempt(self, request: requests.Request, view: View) -> Refusal | None:
        """Carry it out, and return any refusal. That can name cards, so it joins no traceback."""
        try:
            await self._carry_out(request, view)
        except Refusal as refusal:
            return refusal
        return None

    async def _carry_out(self, request: requests.Request, view: View) -> None:
        match request:
            case requests.Move():
                self._app.rate_limit.admit(view.user)
                await self._move(request, view.table.id)
            case requests.Pick() | requests.Preview():
                self._app.rate_limit.admit(view.user, keystroke=True)
                answer = _considered(request, view) | {"question": request.question}
                await self.connection.send("considered", answer)
            case requests.Tap():
                self._app.rate_limit.admit(view.user)
                actor = self._as_in_their_server(view)
                if reply := await taps.follow(self._app, actor, view, request.action):
                    await self.connection.send(*reply)
                await self._take_up_preferences()
            case _:
                await self._take_up_preferences()

    async def _move(self, request: requests.Move, table_id: int) -> None:
        def meaning(seat: PlayerView) -> object:
            if self._app.now() - request.at > LATE_AFTER:
                raise Denied(Why.MOVE_CAME_LATE)
            return seat.table.setup.game.read_move(request.move)

        await self._app.play.move(self._actor, table_id, meaning, stamp=request.stamp)

    async def _take_up_preferences(self) -> None:
        """Show everything again if they have changed their preferences, here or in chat."""
        before, self._profile = self._profile, await self._app.people.profile(self._actor.id)
        if before.preferences != self._profile.preferences:
            await self._greet()
            if view := self._view:
                await self._show(view, None)
                if view.table.ending:
                    await self._show_standings(view)


async def shut_out(connection: Connection, refusal: Denied, language: str) -> None:
    with speaking(language):
        await connection.send(
            "shut", {"text": refusals.worded(refusal, None), "language": language}
        )
    await connection.close()


def _considered(request: requests.Pick | requests.Preview, view: View) -> Json:
    felt, own = scene.felt_of(view.table), view.seat and view.seat.own
    if own and isinstance(request, requests.Pick) and felt.picked:
        answer = felt.picked(own, tuple(BY_CODE[code] for code in request.cards))
    elif own and isinstance(request, requests.Preview) and felt.previewed:
        answer = felt.previewed(own, request.move)
    else:
        raise Denied(Why.STALE)
    return answer if view.table.awaited == view.user else answer | {"offers": []}


def _apology_for(error: Exception) -> str:
    if isinstance(error, Unavailable):
        return refusals.worded(Denied(error.why), None)
    return refusals.apology()


def log_failure(error: Exception) -> None:
    if isinstance(error, Unavailable):
        log.log(error.log_level, "The database failed a page: %s", error)
    else:
        log.error("A page was not served", exc_info=error)
