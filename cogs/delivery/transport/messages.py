"""A screen as a Discord message, within Discord's limits on length."""

import io
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

import discord

from bot.screens.screen import Screen
from bot.screens.text import lines, paragraphs
from cogs.delivery.transport.components import view_of
from cogs.delivery.transport.emojis import would_be_jumbo
from cogs.delivery.transport.faults import Fault, fault_of

ScreenT = TypeVar("ScreenT", bound=Screen)
T = TypeVar("T")

_PICTURE = "table.png"
_MORE = " …"
_MOST_CONTENT = 2000
_MOST_DESCRIPTION = 4096
_MOST_EMBED = 6000
_MOST_ALT_TEXT = 1024


@dataclass(frozen=True)
class Message(Generic[ScreenT]):
    """A screen that is ready to go. Its type still says who may see it."""

    screen: ScreenT
    embedded: bool
    png: bytes | None = None
    format_text: Callable[[str, int], str] = lambda text, _room: text
    """Takes text, and the most characters that it may add."""
    icons: Mapping[str, discord.PartialEmoji] = field(default_factory=dict)
    """The emojis that its controls may bear, by the card as it is written."""

    async def send(self, through: Callable[..., Awaitable[T]], **options: Any) -> T:
        """Send it as a new message, through any of discord.py's methods that send one."""

        def attempt(parts: dict[str, Any]) -> Awaitable[T]:
            parts["files"] = parts.pop("attachments")
            return through(**{name: part for name, part in parts.items() if part}, **options)

        return await self._deliver(attempt)

    async def edit(self, through: Callable[..., Awaitable[T]]) -> T:
        """Put it in place of all that a message held, through any method that edits one."""
        return await self._deliver(lambda parts: through(**parts))

    def within(self, *, embeds: bool, files: bool) -> Self:
        """Return the same message with only the parts that a channel allows."""
        png = self.png if files and (embeds or not self.embedded) else None
        return replace(self, embedded=self.embedded and embeds, png=png)

    def is_shown_by(self, sent: discord.Message) -> bool:
        if self.embedded:
            words = self._description().split()
            return all((embed.description or "").split() == words for embed in sent.embeds)
        return sent.content.split() == self._content().split()

    async def _deliver(self, attempt: Callable[[dict[str, Any]], Awaitable[T]]) -> T:
        try:
            return await self._attempt(attempt)
        except discord.HTTPException as error:
            if fault_of(error) is not Fault.NO_UPLOADS or not self.png:
                raise
        return await replace(self, png=None)._attempt(attempt)

    async def _attempt(self, attempt: Callable[[dict[str, Any]], Awaitable[T]]) -> T:
        parts = self._parts()
        files, view = parts["attachments"], parts["view"]
        try:
            return await attempt(parts)
        finally:
            # discord.py leaves each in a cycle, which would keep it until a full collection.
            view.clear_items()
            for file in files:
                vars(file.fp).clear()

    def _parts(self) -> dict[str, Any]:
        screen, files = self.screen, []
        if screen.attachment:
            files.append(discord.File(io.BytesIO(screen.attachment.data), screen.attachment.name))
        if self.png:
            files.append(discord.File(io.BytesIO(self.png), _PICTURE, description=self._alt_text()))
        return {
            "attachments": files,
            "view": view_of(screen.rows, self.icons),
            "content": self._content() or None,
            "embeds": [self._embed()] if self.embedded else [],
        }

    def _alt_text(self) -> str:
        return self.screen.picture.description[:_MOST_ALT_TEXT] if self.screen.picture else ""

    def _content(self) -> str:
        screen, above = self.screen, self.screen.call.text if self.screen.call else ""
        if self.embedded:
            return self.format_text(above, _MOST_CONTENT - len(above))
        title, words = screen.title and f"**{screen.title}**", screen.words(pictured=False)
        plain = lines(above, title, words, screen.footer)
        room = _MOST_CONTENT - len(plain)
        if room < 0 or would_be_jumbo(plain):
            return _shortened(plain, _MOST_CONTENT)
        # A title or a footer is not markdown, so a name in it has not been escaped.
        text = self.format_text(words, room)
        room -= len(text) - len(words)
        return lines(self.format_text(above, room), title, text, screen.footer)

    def _description(self) -> str:
        most = min(_MOST_DESCRIPTION, _MOST_EMBED - len(self.screen.title) - len(self._footer()))
        text = _shortened(self.screen.words(pictured=bool(self.png)), most)
        return self.format_text(text, most - len(text))

    def _footer(self) -> str:
        picture = self.screen.picture
        return lines(picture.caption if picture and self.png else "", self.screen.footer)

    def _embed(self) -> discord.Embed:
        screen, footer = self.screen, self._footer()
        embed: dict[str, Any] = {
            "type": "rich",
            "title": screen.title,
            "description": self._description(),
            "color": screen.tone.value,
        }
        if self.png:
            # An embed's alt text is its image's own, for which discord.py has no setter.
            embed["image"] = {"url": f"attachment://{_PICTURE}", "description": self._alt_text()}
        if footer:
            embed["footer"] = {"text": footer}
        return discord.Embed.from_dict(embed)


def _shortened(text: str, most: int) -> str:
    """Cut lines from the end of the longest paragraph, which is never the hand or the prompt."""
    while len(text) > most:
        parts = text.split("\n\n")
        longest = max(range(len(parts)), key=lambda index: len(parts[index]))
        kept = parts[longest].removesuffix(_MORE).rpartition("\n")[0]
        parts[longest] = kept and kept + _MORE
        text = paragraphs(*parts)
    return text
