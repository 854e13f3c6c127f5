"""Discord's markdown as HTML. Whatever is not markup is escaped, and no link leaves the page."""

import re
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from html import escape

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
