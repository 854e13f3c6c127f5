"""Reading a slash command from one line of text, and suggesting how the line might go on."""

import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from discord import AppCommandOptionType as Kind

Payload = dict[str, Any]
Autocomplete = Callable[[str, str, str], Awaitable[list[Payload]]]
"""Asks the bot, given a command, one of its options and what is typed there."""


class Mistyped(Exception):
    """A line cannot be read as a command. The message is for whoever typed it."""


class Suggestion(NamedTuple):
    """One way to go on, with the whole line that it makes."""

    label: str
    detail: str
    line: str


class CommandLine:
    """Reads and completes the slash commands that one person may run."""

    def __init__(
        self,
        commands: Mapping[str, Payload],
        named: Mapping[Kind, Mapping[str, object]],
        language: str,
    ) -> None:
        """`named` has the people, roles and channels that an option can be given, by name."""
        self._commands, self._named, self._language = commands, named, language

    def read(self, line: str) -> tuple[str, Payload]:
        """Read a command's name and options, which may be given with or without their names."""
        name, rest = self._command(line)
        if not name:
            raise Mistyped(self._unknown(line))
        options = self._options(name)
        unnamed, named = _split(rest, options)
        values = self._placed(name, unnamed.split(), named)
        for key, text in named.items():
            values[key] = self._value(options[key], text)
            if values[key] is None:
                raise Mistyped(f"/{name} needs {self._wanted(options[key])}.")
        for key, option in options.items():
            if option.get("required") and key not in values:
                raise Mistyped(f"/{name} needs {self._wanted(option)}.")
        return name, values

    async def suggest(self, line: str, autocomplete: Autocomplete) -> list[Suggestion]:
        name, rest = self._command(line)
        if not name or not rest:
            typed = " ".join(line[1:].lower().split())
            found = [each for each in self._commands if f" {typed}" in f" {each}"]
            return [
                Suggestion(f"/{each}", self._described(self._commands[each]), f"/{each} ")
                for each in sorted(found, key=lambda each: (not each.startswith(typed), each))
            ]
        options = self._options(name)
        unnamed, named = _split(rest, options)
        given = list(named.items())
        if not given and (first := next(iter(options.values()), {})).get("required"):
            given = [(first["name"], unnamed.lstrip())]
        if given and not (given[-1][1].strip() and line.endswith(" ")):
            key, typed = given[-1]
            if options[key].get("autocomplete"):
                offered = await autocomplete(name, key, typed)
                choices = {choice["name"]: choice["value"] for choice in offered}
            else:
                labels = self._choices(options[key])
                choices = {each: each for each in labels if _plain(typed) in _plain(each)}
            start = line.removesuffix(typed)
            return [Suggestion(label, "", f"{start}{value} ") for label, value in choices.items()]
        start, _, typed = line.rpartition(" ")
        return [
            Suggestion(f"{key}:", self._described(option), f"{start} {key}:")
            for key, option in options.items()
            if key not in dict(given) and key.startswith(typed.lower())
        ]

    def _command(self, line: str) -> tuple[str, str]:
        """Return the command that the line begins with, if any, and the rest of the line."""
        for name in self._commands:
            if found := re.match("/" + r"\s+".join(name.split()) + r"(?!\S)", line, re.IGNORECASE):
                return name, line[found.end() :]
        return "", line

    def _unknown(self, line: str) -> str:
        first = line.split()[0].lower()
        family = [
            name.split(" ", 1)[1] for name in self._commands if f"/{name}".startswith(f"{first} ")
        ]
        if family:
            return f"{first} goes on with one of: {', '.join(family)}."
        return f"{first} is not a command that you can use here. Type / to see those that are."

    def _options(self, command: str) -> dict[str, Payload]:
        return {option["name"]: option for option in self._commands[command].get("options", ())}

    def _placed(self, command: str, words: list[str], named: Mapping[str, str]) -> Payload:
        """Give each word to the first option that it fits. Free text takes the leading words."""
        free = [option for key, option in self._options(command).items() if key not in named]
        text = next((option for option in free if self._is_text(option)), None)
        values: Payload = {}

        def place(word: str) -> bool:
            for option in free:
                value = self._value(option, word)
                if option is not text and option["name"] not in values and value is not None:
                    values[option["name"]] = value
                    return True
            return False

        # A required option that comes before the text, such as /draw's source, has the first word.
        if text and words and free[0] is not text and free[0].get("required"):
            words = words[1:] if place(words[0]) else words
        if text and words:
            while len(words) > 1 and place(words[-1]):
                words = words[:-1]
            return values | {text["name"]: " ".join(words)}
        for word in words:
            if not place(word):
                takes = "; ".join(map(self._wanted, free)) or "nothing more"
                raise Mistyped(f"/{command} cannot use “{word}”. It takes {takes}.")
        return values

    def _value(self, option: Payload, text: str) -> object:
        """Read an option's value, or return None if the text does not fit it."""
        text = text.strip()
        if choices := self._choices(option):
            for label, value in choices.items():
                if _plain(text) in (_plain(label), _plain(str(value))):
                    return value
            return None
        if option["type"] == Kind.integer.value:
            return int(text) if re.fullmatch(r"-?[0-9]{1,15}", text) else None
        return text or None

    def _choices(self, option: Payload) -> Mapping[str, object]:
        if option["type"] == Kind.boolean.value:
            return {"True": True, "False": False}
        if named := self._named.get(Kind(option["type"])):
            return {n if n.startswith("#") else f"@{n}": each for n, each in named.items()}
        return {choice["name"]: choice["value"] for choice in option.get("choices", ())}

    def _is_text(self, option: Payload) -> bool:
        return option["type"] == Kind.string.value and not option.get("choices")

    def _wanted(self, option: Payload) -> str:
        hint = ", ".join(self._choices(option)) or option["description"]
        return f"{option['name']} ({hint})"

    def _described(self, part: Payload) -> str:
        translations = part.get("description_localizations") or {}
        return str(translations.get(self._language, part["description"]))


def _split(text: str, options: Mapping[str, Payload]) -> tuple[str, dict[str, str]]:
    """Return what comes before any `name:`, and what follows each."""
    if not options:
        return text, {}
    unnamed, *parts = re.split(rf"(?<!\S)({'|'.join(options)}):\s*", text, flags=re.I | re.A)
    return unnamed, dict(zip(map(str.lower, parts[::2]), parts[1::2], strict=True))


def _plain(text: str) -> str:
    return text.lower().lstrip("@#")
