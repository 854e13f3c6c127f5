"""A front end for the news, which keeps what is posted and treats keys as Discord does nonces."""

import asyncio
from typing import NamedTuple

from bot.app.news.runner import KEY_LASTS, Delivery
from bot.competitions.news import NewsPost
from bot.screens import news
from bot.screens.language import speaking
from tests.app.reader import Shown


class Sent(NamedTuple):
    at: float
    post: NewsPost
    key: object

    @property
    def screens(self):
        with speaking(self.post.language):
            return [Shown(screen) for screen in news.screens(self.post.about)]

    @property
    def text(self):
        return self.screens[0]

    @property
    def mentioned(self):
        calls = (each.screen.call for each in self.screens)
        return [user for call in calls if call for user in call.users]


class Poster:
    def __init__(self, now):
        self._now = now
        self.sent = []
        self.last = {}
        """The last message in each channel."""
        self.refusing = {}
        """A delivery for each channel that takes no post."""
        self.dying = None
        """Whether the next post's task is ended "before" or "after" it goes out."""

    def of(self, kind):
        return [each for each in self.sent if isinstance(each.post.about, kind)]

    def chat_in(self, channel):
        self.last[channel] = self.last_message(channel) + 1

    async def wait_for_turn(self):
        await asyncio.sleep(0)

    def last_message(self, channel):
        return self.last.get(channel, 1)

    async def post(self, post, key):
        if post.channel in self.refusing:
            return self.refusing[post.channel]
        lately = (each for each in reversed(self.sent) if self._now() - each.at <= KEY_LASTS)
        if self.dying != "before" and all(each.key != key for each in lately):
            self.sent.append(Sent(self._now(), post, key))
            self.chat_in(post.channel)
        if self.dying:
            self.dying = None
            raise asyncio.CancelledError
        return Delivery.SENT
