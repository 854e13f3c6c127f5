"""Slash commands as Discord's JSON: comparing two lists, and naming what can be run."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

Payload = Mapping[str, Any]

_CHAT_INPUT, _USER_MENU, _MESSAGE_MENU = 1, 2, 3
_SUBCOMMAND, _GROUP = 1, 2
# Discord adds ids and versions, and may add more. dm_permission has given way to contexts.
_PLAIN = (
    *("type", "name", "name_localizations", "description", "description_localizations", "nsfw"),
    *("required", "autocomplete", "value", "min_value", "max_value", "min_length", "max_length"),
)
_UNORDERED = ("contexts", "integration_types", "channel_types")
_NESTED = ("options", "choices")


@dataclass(frozen=True)
class Difference:
    """The names of the commands in which two lists differ."""

    missing: list[str]
    changed: list[str]
    extra: list[str]

    def __bool__(self) -> bool:
        return bool(self.missing or self.changed or self.extra)

    def __str__(self) -> str:
        kinds = {"Missing": self.missing, "Changed": self.changed, "Extra": self.extra}
        return " ".join(f"{kind}: /{', /'.join(names)}." for kind, names in kinds.items() if names)


def is_discords(command: Payload) -> bool:
    """Whether it is of a type that Discord adds by itself, as it does to launch an Activity."""
    return command.get("type", _CHAT_INPUT) not in (_CHAT_INPUT, _USER_MENU, _MESSAGE_MENU)


def compare(wanted: Iterable[Payload], found: Iterable[Payload]) -> Difference:
    ours, theirs = _by_name(wanted), _by_name(found)
    changed = (key for key in ours.keys() & theirs.keys() if ours[key] != theirs[key])
    return Difference(
        missing=sorted(name for name, _type in ours.keys() - theirs.keys()),
        changed=sorted(name for name, _type in changed),
        extra=sorted(name for name, _type in theirs.keys() - ours.keys()),
    )


def runnable(commands: Iterable[Payload]) -> dict[str, int]:
    """Map each name that can be run, such as "satti new", to its command's id."""
    typed = (command for command in commands if command.get("type", _CHAT_INPUT) == _CHAT_INPUT)
    return {name: int(command["id"]) for command in typed for name in _full_names(command)}


def _full_names(part: Payload) -> Iterator[str]:
    within = [each for each in part.get("options") or () if each["type"] in (_SUBCOMMAND, _GROUP)]
    if not within:
        yield part["name"]
    for each in within:
        yield from (f"{part['name']} {name}" for name in _full_names(each))


def _by_name(commands: Iterable[Payload]) -> dict[tuple[str, int], Payload]:
    typed = ({"type": _CHAT_INPUT, **command} for command in commands)
    return {(command["name"], command["type"]): _meaning(command) for command in typed}


def _meaning(part: Payload) -> Payload:
    """Return a command, option or choice without the defaults that either side may leave out."""
    fields = {key: part.get(key) for key in _PLAIN}
    fields |= {key: sorted(part.get(key) or ()) for key in _UNORDERED}
    fields |= {key: [_meaning(each) for each in part.get(key) or ()] for key in _NESTED}
    if (permissions := part.get("default_member_permissions")) is not None:
        # Sent as a number, and given back as a string.
        fields["default_member_permissions"] = int(permissions)
    # 0 is no default, though it equals False.
    return {
        key: value
        for key, value in fields.items()
        if value is not False and value not in (None, [], {})
    }
