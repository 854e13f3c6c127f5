"""From a screen to a Discord message, with its picture if the bot has time."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, Self, TypeVar

import discord

from bot.screens.screen import Button, Menu, Private, Row, Screen
from bot.screens.text import lines, paragraphs
from cogs.delivery.transport.emojis import EmojiFormatter, would_be_jumbo
from cogs.delivery.transport.faults import Fault, fault_of
from cogs.delivery.transport.pressure import Pressure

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
            "view": _view(screen.rows, self.icons),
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


def _view(rows: tuple[Row, ...], icons: Mapping[str, discord.PartialEmoji]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(_select(row, number, icons))
        else:
            for button in row:
                view.add_item(_button(button, number, icons.get(button.card)))
    # A stopped view is shown but not stored. Taps are routed by custom id alone.
    view.stop()
    return view


def _button(
    button: Button, row: int, icon: discord.PartialEmoji | None
) -> discord.ui.Button[discord.ui.View]:
    if button.url:
        return discord.ui.Button(label=button.label, url=button.url, row=row)
    return discord.ui.Button(
        label=button.label,
        emoji=icon,
        custom_id=button.action,
        style=discord.ButtonStyle[button.style.name.lower()],
        disabled=not button.enabled,
        row=row,
    )


def _select(
    menu: Menu, row: int, icons: Mapping[str, discord.PartialEmoji]
) -> discord.ui.Item[discord.ui.View]:
    if menu.filled_with == "channels":
        kinds = [discord.ChannelType.text, discord.ChannelType.news]
        return discord.ui.ChannelSelect(
            placeholder=menu.placeholder, custom_id=menu.action, channel_types=kinds, row=row
        )
    if menu.filled_with == "members":
        return discord.ui.UserSelect(placeholder=menu.placeholder, custom_id=menu.action, row=row)
    return discord.ui.Select(
        placeholder=menu.placeholder,
        custom_id=menu.action,
        min_values=menu.least,
        max_values=menu.most,
        options=[
            discord.SelectOption(
                label=choice.label,
                value=choice.value,
                description=choice.description,
                emoji=icons.get(choice.card),
                default=choice.chosen,
            )
            for choice in menu.choices
        ],
        row=row,
    )


log = logging.getLogger(__name__)


class MessageRenderer:
    """Makes screens ready to send, without their pictures while the event loop runs late."""

    def __init__(self) -> None:
        self.formatter = EmojiFormatter()
        self._pressure = Pressure()

    async def render(
        self, screen: ScreenT, *, embeds: bool = True, pictures: bool = True
    ) -> Message[ScreenT]:
        """Render a screen. A private one without `embeds` is plain text, so it has no emojis."""
        emojis = embeds or not isinstance(screen, Private)
        format_text, png = partial(self.formatter.format_text, emojis=emojis), None
        if embeds and pictures and screen.picture and not await self._pressure.is_high():
            try:
                # Most take a millisecond or two, and a thread would cost more than that.
                draw = screen.picture.draw
                png = await asyncio.to_thread(draw) if screen.picture.slow else draw()
            except Exception:
                log.exception("A picture could not be drawn")
        icons = self.formatter.icons if emojis else {}
        return Message(screen, embeds and bool(screen.title), png, format_text, icons)
