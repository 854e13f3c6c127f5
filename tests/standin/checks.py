"""Limits on what the bot may send. discord.py itself lets most of these through."""

import re
from base64 import b64decode

from tests.standin.errors import refusal

ROW, BUTTON, SELECT, TEXT = 1, 2, 3, 10
LINK = 5  # a button's style
COMPONENTS_V2 = 1 << 15
MAX_FILE = 10 * 2**20
MAX_EMOJI = 256 * 2**10
MAX_REQUEST = 25 * 2**20


def require(condition, why):
    if not condition:
        raise refusal(50035, breach=why)


def sized(name, value, most, least=0):
    """Check the length of a text or list that may be missing, and return it."""
    length = len(value or ())
    require(least <= length <= most, f"{name} has length {length}, outside {least}-{most}")
    return length


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        if "accessory" in component:
            yield component["accessory"]


def check_message(message):
    if not (message.content or message.embeds or message.components or message.attachments):
        raise refusal(50006, breach="an empty message")
    sized("content", message.content, 2000)
    sized("embeds", message.embeds, 10)
    require(sum(map(check_embed, message.embeds)) <= 6000, "embeds exceed 6000 characters")
    sized("attachments", message.attachments, 10)
    for attachment in message.attachments:
        sized("alt text", attachment.get("description"), 1024)
        if attachment["size"] > MAX_FILE:
            raise refusal(40005, breach="a file over 10 MiB")

    components = list(walk(message.components))
    if message.flags & COMPONENTS_V2:
        require(not (message.content or message.embeds), "content or embeds beside a layout")
        sized("components", components, 40)
        sized("text", "".join(c["content"] for c in components if c["type"] == TEXT), 4000)
    else:
        sized("rows", message.components, 5)
    for component in components:
        check_component(component)
    ids = [component["custom_id"] for component in components if "custom_id" in component]
    require(len(ids) == len(set(ids)), f"duplicate custom ids in {ids}")


def check_embed(embed):
    """Return how many characters the embed adds to the message's total."""
    fields = embed.get("fields", ())
    sized("embed fields", fields, 25)
    return (
        sized("embed title", embed.get("title"), 256)
        + sized("embed description", embed.get("description"), 4096)
        + sized("embed author", embed.get("author", {}).get("name"), 256)
        + sized("embed footer", embed.get("footer", {}).get("text"), 2048)
        + sum(sized("field name", field["name"], 256) for field in fields)
        + sum(sized("field value", field["value"], 1024) for field in fields)
    )


def check_component(component):
    if "custom_id" in component:
        sized("custom id", component["custom_id"], 100, least=1)
    if component["type"] == ROW:
        only_buttons = all(child["type"] == BUTTON for child in component["components"])
        sized("row", component["components"], 5 if only_buttons else 1, least=1)
    elif component["type"] == BUTTON:
        check_button(component)
    elif component["type"] == SELECT:
        options = component.get("options", ())
        sized("select options", options, 25, least=1)
        sized("placeholder", component.get("placeholder"), 150)
        require(component.get("max_values", 1) <= len(options), "more picks than options")
        require(len({o["value"] for o in options}) == len(options), "duplicate option values")
        for option in options:
            sized("option label", option["label"], 100, least=1)
            sized("option value", option["value"], 100, least=1)
            sized("option description", option.get("description"), 100)


def check_button(button):
    sized("button label", button.get("label"), 80, least=0 if "emoji" in button else 1)
    if button.get("style") == LINK:
        require("custom_id" not in button, "a link button with a custom id")
        sized("button url", button.get("url"), 512, least=1)
        require(re.fullmatch(r"(https?|discord)://\S+", button["url"]), "a malformed button url")
    else:
        require("custom_id" in button, "a button with no custom id")
        require("url" not in button, "a url on a button that is not a link")


def check_choices(choices):
    sized("choices", choices, 25)
    for choice in choices:
        sized("choice name", choice["name"], 100, least=1)
        sized("choice value", str(choice["value"]), 100)


def check_emoji(emoji):
    require(re.fullmatch(r"\w{2,32}", emoji["name"], re.ASCII), f"the name {emoji['name']!r}")
    kind, _, data = emoji["image"].partition(";base64,")
    require(kind.startswith("data:image/"), "an emoji that is not an image")
    sized("emoji", b64decode(data), MAX_EMOJI, least=1)


def check_command(command):
    """Check a command, subcommand or option: all three have the same limits."""
    name, translations = command["name"], command.get("description_localizations") or {}
    require(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), f"the name {name!r}")
    for description in command["description"], *translations.values():
        sized(f"description of {name}", description, 100, least=1)
    sized(f"options of {name}", command.get("options"), 25)
    optional = [not option.get("required") for option in command.get("options", ())]
    require(optional == sorted(optional), f"a required option of {name} follows an optional one")
    check_choices(command.get("choices", ()))
    for option in command.get("options", ()):
        check_command(option)
