"""A message as HTML, for one reader: the parts of Discord's messages that the bot uses."""

import json
from datetime import datetime
from html import escape

import discord
from simcord.backend.models import Channel, Message

from bot.cli.demo.markdown import Markdown, only_emojis
from bot.cli.demo.world import Payload, Person, World


def place_name(place: Channel) -> str:
    return f"#{place.name}" if place.guild_id else "@Satti"


class Renderer:
    """Renders messages as HTML for one reader."""

    def __init__(self, world: World, reader: Person) -> None:
        self._world, self._reader = world, reader
        roles = {role.id: name for name, role in world.roles.items()}
        self._markdown = Markdown(
            names={user.id: user.name for user in world.backend.users.values()} | roles,
            places={place.id: place_name(place) for place in world.places(reader)},
            emojis=world.backend.application_emojis,
        )

    def message(self, message: Message) -> str:
        author = self._world.backend.get_user(message.author_id)
        name = escape(author.name)
        posted = int(datetime.fromisoformat(message.timestamp).timestamp())
        kinds = {"private": message.is_ephemeral, "ping": self._reader.id in message.ping_user_ids}
        classes = " ".join(["message", *(kind for kind, holds in kinds.items() if holds)])
        tag = '<span class="app">APP</span>' if author.bot else ""
        edited = '<span class="edited">(edited)</span>' if message.edited_timestamp else ""
        note = (
            '<div class="note">Only you can see this · '
            '<a class="link" href="#" data-dismiss>Dismiss message</a></div>'
        )
        embedded = {embed.get("image", {}).get("url") for embed in message.embeds}
        files = [each for each in message.attachments if not embedded & _addresses(each)]
        return (
            f'<article class="{classes}" id="m{message.id}">{self._command(message)}'
            f'<span class="avatar" data-name="{name}" aria-hidden="true">{name[0]}</span>'
            f'<header><b>{name}</b>{tag}<time data-moment="{posted}" data-style="t"></time>'
            f"{edited}</header>{self._content(message)}"
            f"<div>{''.join(map(self._file, files))}</div>"
            f"<div>{''.join(self._embed(embed, message) for embed in message.embeds)}</div>"
            f"<div>{''.join(map(self._row, message.components))}</div>"
            f"{note if message.is_ephemeral else ''}</article>"
        )

    def _command(self, message: Message) -> str:
        asked = message.interaction_metadata
        if not asked or asked["id"] not in self._world.commands_used:
            return ""
        command = self._markdown.inline(f"</{self._world.commands_used[asked['id']]}:0>")
        return f'<div class="used">{escape(asked["user"]["username"])} used {command}</div>'

    def _content(self, message: Message) -> str:
        text = message.content
        if message.flags & discord.MessageFlags.loading.flag:
            text = "*Satti is thinking…*"
        elif message.system_metadata and message.system_metadata.channel_id:
            text = f"*started a thread:* <#{message.system_metadata.channel_id}>"
        size = " large" if only_emojis(text) else ""
        return f'<div class="text{size}">{self._markdown.blocks(text)}</div>'

    def _file(self, attachment: Payload) -> str:
        if attachment["content_type"].startswith("image/"):
            return self._picture(attachment)
        name, digest = escape(attachment["filename"]), self._world.publish(attachment)
        return f'<a class="file link" href="files/{digest}" download="{name}">{name}</a>'

    def _picture(self, attachment: Payload) -> str:
        description = escape(attachment["description"] or attachment["filename"])
        digest = self._world.publish(attachment)
        return f'<img class="picture" src="files/{digest}" alt="{description}">'

    def _embed(self, embed: Payload, message: Message) -> str:
        html = ""
        if title := embed.get("title"):
            html += f'<h4 class="text">{self._markdown.inline(title)}</h4>'
        html += f'<div class="text">{self._markdown.blocks(embed.get("description", ""))}</div>'
        for attachment in message.attachments:
            if embed.get("image", {}).get("url") in _addresses(attachment):
                html += self._picture(attachment)
        if footer := embed.get("footer"):
            html += f"<footer>{escape(footer['text'])}</footer>"
        stripe = f' style="border-left-color: #{embed["color"]:06x}"' if "color" in embed else ""
        return f'<div class="embed"{stripe}>{html}</div>'

    def _row(self, row: Payload) -> str:
        controls = (
            self._menu(control) if "options" in control else self._button(control)
            for control in row["components"]
        )
        return f'<div class="row">{"".join(controls)}</div>'

    def _button(self, button: Payload) -> str:
        style, label = discord.ButtonStyle(button["style"]), self._label(button)
        return f'<button class="button {style.name}" {_control(button)}>{label}</button>'

    def _menu(self, menu: Payload) -> str:
        """Render a menu, showing only what the bot marks as chosen."""
        options = [
            {
                "value": option["value"],
                "label": self._label(option),
                "detail": option.get("description") or "",
                "chosen": bool(option.get("default")),
            }
            for option in menu["options"]
        ]
        title = menu.get("placeholder") or "Make a selection"
        least, most = menu.get("min_values", 1), menu.get("max_values", 1)
        sheet = json.dumps({"title": title, "options": options, "least": least, "most": most})
        chosen = ", ".join(option["label"] for option in options if option["chosen"])
        return (
            f'<button class="menu{" chosen" if chosen else ""}" role="combobox" '
            f'aria-label="{escape(title)}" data-menu="{escape(sheet)}" {_control(menu)}>'
            f"<span>{chosen or escape(title)}</span></button>"
        )

    def _label(self, control: Payload) -> str:
        emoji, icon = control.get("emoji") or {}, ""
        if emoji.get("id"):
            icon = self._markdown.emoji(emoji["name"], int(emoji["id"]))
        elif emoji:
            icon = escape(emoji["name"])
        return f"{icon} {escape(control.get('label') or '')}".strip()


def _control(control: Payload) -> str:
    disabled = " disabled" if control.get("disabled") else ""
    return f'data-control="{escape(control["custom_id"])}"{disabled}'


def _addresses(attachment: Payload) -> set[str]:
    return {attachment["url"], f"attachment://{attachment['filename']}"}
