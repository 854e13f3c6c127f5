"""The last touch to a screen's text: cards become emojis, and commands become mentions."""

import re
from collections.abc import Mapping

import discord

from bot.screens.art.emojis import WRITTEN

_CARD = "(?:(?:10|[2-9AJQK]|)[♠♥♣♦]|🃏)"
# What is escaped or in code is matched as well, so that nothing within it can be.
_PIECE = re.compile(
    rf"(?=[\\`*1-9AJQK♠♥♣♦🃏])(\\.|```.+?```|`[^`]+`|\*\*{_CARD}\*\*|{_CARD})", re.DOTALL
)
# An emoji cannot be bold, so brackets carry the mark. The spaces are narrow, and do not break.
_MARKED = "**[\u202f{}\u202f]**"
_ONLY_CARDS = re.compile(rf"(?:{_CARD}|[\s*_>])+")


class EmojiFormatter:
    """Turns cards into emojis and commands into mentions, once it has been told their ids."""

    def __init__(self) -> None:
        self._emojis: dict[str, str] = {}
        self._mentions: dict[str, str] = {}
        self.icons: dict[str, discord.PartialEmoji] = {}
        """For controls, by the card as it is written."""

    def use_emojis(self, ids: Mapping[str, int]) -> None:
        for name, written in WRITTEN.items():
            self.icons[written] = discord.PartialEmoji(name=name, id=ids[name])
            emoji = str(self.icons[written])
            self._emojis |= {written: emoji, f"**{written}**": _MARKED.format(emoji)}

    def use_commands(self, ids: Mapping[str, int]) -> None:
        self._mentions = {name: f"</{name}:{command}>" for name, command in ids.items()}

    def format_text(self, text: str, room: int, *, emojis: bool) -> str:
        """Format text, which grows by at most `room`: the costliest paragraphs may stay plain."""
        formatted = self._formatted(text, emojis)
        if len(formatted) - len(text) <= room:
            return formatted
        parts = text.split("\n\n")
        options = [self._formatted(part, emojis) for part in parts]
        costs = [len(option) - len(part) for option, part in zip(options, parts, strict=True)]
        for index in sorted(range(len(parts)), key=costs.__getitem__):
            room -= costs[index]
            if room >= 0:
                parts[index] = options[index]
        return "\n\n".join(parts)

    def _formatted(self, text: str, emojis: bool) -> str:
        cards, pieces = self._emojis if emojis else {}, _PIECE.split(text)
        pieces[1::2] = [
            cards.get(piece) or (self._mention(piece) if piece.startswith("`/") else piece)
            for piece in pieces[1::2]
        ]
        return "".join(pieces)

    def _mention(self, code: str) -> str:
        """Turn a command into a mention. That cannot hold options, so they follow it in code."""
        words = code[2:-1].split(" ")
        for length in range(1, len(words) + 1):
            if mention := self._mentions.get(" ".join(words[:length])):
                options = " ".join(words[length:])
                return f"{mention} `{options}`" if options else mention
        return code


def would_be_jumbo(content: str) -> bool:
    """Whether it would be nothing but emojis, which Discord enlarges."""
    return bool(_ONLY_CARDS.fullmatch(content))
