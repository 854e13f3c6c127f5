"""From a screen to the parts of a Discord message."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord

from bot.screens.screen import Button, Menu, Picture, Row, Screen
from bot.screens.text import lines

_PICTURE = "table.png"
_MOST_CONTENT = 2000
_MOST_DESCRIPTION = 4096
_MOST_ALT_TEXT = 1024
# Pictures waiting to be drawn, beyond which a message goes without one.
_MOST_BACKLOG = 8


class Composer:
    def __init__(self) -> None:
        self._painter = ThreadPoolExecutor(1, thread_name_prefix="painter")
        self._backlog = 0

    async def compose(
        self, screen: Screen, *, embeds: bool = True, pictures: bool = True
    ) -> dict[str, Any]:
        """The arguments for an edit. `for_sending` adapts them for a new message."""
        files = []
        if screen.attachment:
            files.append(discord.File(io.BytesIO(screen.attachment.data), screen.attachment.name))
        parts: dict[str, Any] = {"attachments": files, "view": _view(screen.rows)}
        if not (screen.title and embeds):
            text = lines(screen.title and f"**{screen.title}**", screen.text, screen.footer)
            return parts | {"content": text[:_MOST_CONTENT], "embeds": []}

        embed = discord.Embed(
            title=screen.title,
            description=screen.text[:_MOST_DESCRIPTION],
            colour=screen.tone.value,
        )
        footer = screen.footer
        if screen.picture and pictures and self._backlog < _MOST_BACKLOG:
            files.append(await self._paint(screen.picture))
            embed.set_image(url=f"attachment://{_PICTURE}")
            footer = lines(screen.picture.caption, footer)
        if footer:
            embed.set_footer(text=footer)
        return parts | {"content": None, "embeds": [embed]}

    def close(self) -> None:
        self._painter.shutdown(wait=False)

    async def _paint(self, picture: Picture) -> discord.File:
        self._backlog += 1
        try:
            png = await asyncio.get_running_loop().run_in_executor(self._painter, picture.draw)
        finally:
            self._backlog -= 1
        return discord.File(
            io.BytesIO(png), _PICTURE, description=picture.description[:_MOST_ALT_TEXT]
        )


def for_sending(parts: dict[str, Any]) -> dict[str, Any]:
    return {"files" if key == "attachments" else key: part for key, part in parts.items() if part}


def _view(rows: tuple[Row, ...]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(_select(row, number))
        else:
            for button in row:
                view.add_item(_button(button, number))
    # A stopped view is shown but not stored. Taps are routed by custom id alone, in cogs.taps.
    view.stop()
    return view


def _button(button: Button, row: int) -> discord.ui.Button[discord.ui.View]:
    return discord.ui.Button(
        label=button.label,
        custom_id=button.action,
        style=discord.ButtonStyle[button.style.name.lower()],
        disabled=not button.enabled,
        row=row,
    )


def _select(menu: Menu, row: int) -> discord.ui.Select[discord.ui.View]:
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
                default=choice.chosen,
            )
            for choice in menu.choices
        ],
        row=row,
    )
