"""A message as HTML, for one reader. Whatever is not markup is escaped."""

import json
import re
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from datetime import datetime
from html import escape

import discord
from simcord.backend.models import Channel, Message

from bot.cli.demo.world import Payload, Person, World

_BLOCK = re.compile(
    r"```(?:\w*\n)?(?P<fenced>(?s:.+?))```\n?"
    r"|(?P<quote>(?:^> .*\n?)+)"
    r"|^(?P<marker>#{1,3}|-#|[-*]|\d{1,3}\.) +(?P<line>.+)\n?",
    re.MULTILINE,
)
_EMOJI = r"<a?:(?P<emoji_name>\w+):(?P<emoji>\d{1,20})>"
_INLINE = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)"
    r"|(?P<ticks>``?)(?P<code>[^`]+)(?P=ticks)"
    rf"|{_EMOJI}"
    r"|<@[!&]?(?P<mentioned>\d{1,20})>"
    r"|<#(?P<channel>\d{1,20})>"
    r"|</(?P<command>[\w -]+):\d+>"
    r"|<t:(?P<moment>\d{1,12})(?::(?P<style>[tTdDfFR]))?>"
    r"|\[(?P<label>(?:\\.|[^\\\[\]])+)\]\(<?(?P<target>https?://[^\s<>)]+)>?\)"
    r"|(?P<address>https?://[^\s<>]*[^\s<>.,:;)*])"
    r"|\*\*(?P<strong>(?:\\.|[^\\])+?)\*\*(?!\*)"
    r"|__(?P<u>(?:\\.|[^\\])+?)__(?!_)"
    r"|\*(?=\S)(?P<em>(?:\*\*|\\.|[^*\\])+?)\*(?!\*)"
    r"|\b_(?P<i>(?:\\.|[^_\\])+?)_\b"
    r"|~~(?P<s>(?:\\.|[^\\])+?)~~"
)
_PLACE_LINK = re.compile(r"https://discord\.com/channels/[@\w]+/(\d{1,20})(?:/(\d{1,20}))?")
_HEADINGS = {"#": "h1", "##": "h2", "###": "h3", "-#": "small"}
_DEEPEST = 8


@dataclass(frozen=True)
class Markdown:
    """Renders markdown for a reader who may know these people, roles and places."""

    names: Mapping[int, str]
    places: Mapping[int, str]
    emojis: Container[int]

    def blocks(self, text: str) -> str:
        return _replaced(_BLOCK, text.strip(), self._block, self.inline)

    def inline(self, text: str, depth: int = 0) -> str:
        if depth > _DEEPEST:
            return escape(text)
        return _replaced(_INLINE, text, lambda found: self._span(found, depth + 1), escape)

    def emoji(self, name: str, emoji_id: int) -> str:
        if emoji_id not in self.emojis:
            return escape(f":{name}:")
        return f'<img class="emoji" src="emojis/{emoji_id}" alt=":{escape(name)}:">'

    def _block(self, found: re.Match[str]) -> str:
        if found["fenced"]:
            return f"<pre>{escape(found['fenced'])}</pre>"
        if found["quote"]:
            # Discord has no quote within a quote.
            quoted = re.sub("(?m)^> ", "", found["quote"]).strip()
            quoted = re.sub("(?m)^> ", r"\\> ", quoted)
            return f"<blockquote>{self.blocks(quoted)}</blockquote>"
        marker, line = found["marker"], self.inline(found["line"])
        if tag := _HEADINGS.get(marker):
            return f"<{tag}>{line}</{tag}>"
        return f'<div class="item" data-marker="{"•" if marker in "-*" else marker}">{line}</div>'

    def _span(self, found: re.Match[str], depth: int) -> str:
        kind = found.lastgroup or ""
        text = found[kind]
        match kind:
            case "escaped":
                return escape(text)
            case "code":
                return f"<code>{escape(text)}</code>"
            case "emoji":
                return self.emoji(found["emoji_name"], int(text))
            case "mentioned":
                name = self.names.get(int(text), "unknown-user")
                return f'<span class="mention">@{escape(name)}</span>'
            case "channel":
                return self._place(int(text))
            case "command":
                return f'<a class="mention" href="#" data-command="/{text} ">/{text}</a>'
            case "moment" | "style":
                style = found["style"] or "f"
                return f'<time data-moment="{found["moment"]}" data-style="{style}"></time>'
            case "target":
                return self.link(text, self.inline(found["label"], depth))
            case "address":
                return self.link(text)
            case _:
                return f"<{kind}>{self.inline(text, depth)}</{kind}>"

    def link(self, address: str, label: str = "") -> str:
        if found := _PLACE_LINK.fullmatch(address):
            return self._place(int(found[1]), found[2] or "", label)
        return f'<span class="link" title="{escape(address)}">{label or escape(address)}</span>'

    def _place(self, place: int, message: str = "", label: str = "") -> str:
        if place not in self.places:
            return f'<span class="mention">{label or "No Access"}</span>'
        name = escape(self.places[place]) + (" › 💬" if message else "")
        leads = f'href="#" data-place="{place}" data-message="{message}"'
        return f'<a class="{"link" if label else "mention"}" {leads}>{label or name}</a>'


def only_emojis(text: str) -> bool:
    """Return whether a message is all emojis, which Discord shows large."""
    return re.fullmatch(rf"(?:\s*{_EMOJI}){{1,30}}\s*", text) is not None


def _replaced(
    pattern: re.Pattern[str],
    text: str,
    markup: Callable[[re.Match[str]], str],
    between: Callable[[str], str],
) -> str:
    html, end = "", 0
    for found in pattern.finditer(text):
        html += between(text[end : found.start()]) + markup(found)
        end = found.end()
    return html + between(text[end:])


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
            self._button(control) if "style" in control else self._menu(control)
            for control in row["components"]
        )
        return f'<div class="row">{"".join(controls)}</div>'

    def _button(self, button: Payload) -> str:
        style, label = discord.ButtonStyle(button["style"]), self._label(button)
        if style is discord.ButtonStyle.link:
            leads = f'href="{escape(button["url"])}" target="_blank" rel="noopener"'
            return f'<a class="button secondary" {leads}>{label} ↗</a>'
        return f'<button class="button {style.name}" {_control(button)}>{label}</button>'

    def _menu(self, menu: Payload) -> str:
        """Render a menu, showing only what the bot marks as chosen. Discord fills some itself."""
        of_channels = menu["type"] == discord.ComponentType.channel_select.value
        names = self._world.channels if of_channels else (f"@{n}" for n in self._world.people)
        filled = ({"value": name, "label": name.removeprefix("@")} for name in names)
        options: list[Payload] = [
            {
                "value": option["value"],
                "label": self._label(option),
                "detail": option.get("description") or "",
                "chosen": bool(option.get("default")),
            }
            for option in menu.get("options") or filled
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
