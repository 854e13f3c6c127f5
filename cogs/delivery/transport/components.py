"""A screen's controls, as discord.py's buttons and menus."""

from collections.abc import Mapping

import discord

from bot.screens.screen import Button, Menu, Row


def view_of(rows: tuple[Row, ...], icons: Mapping[str, discord.PartialEmoji]) -> discord.ui.View:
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
