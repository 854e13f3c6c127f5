"""Ask for the bot's token, check it, save it in config.env and print the invite link."""

import argparse
import asyncio
import getpass
import re
import sys

import discord

from bot.cli import Problem, settings_with_warnings
from bot.cli.login import WHERE_TO_GET_ONE, do_without_voice, require_gateway, talking_to_discord
from bot.config_files import CONFIG_FILE, save_setting
from cogs.support.channels import invite_link

_TIMEOUT = 30
_AROUND_A_PASTE = re.compile(r"\x1b\[20[01]~")
"""What a terminal may send before and after pasted text."""
_TOKEN = re.compile(
    r"""(?:(?:export\s+|set\s+)?DISCORD_TOKEN\s*[=:]\s*)?
        [\s"'“”‘’`<]* (?:Bot\s+)? ([A-Za-z0-9._-]{1,200}) [\s"'“”‘’`>]* (?:\s\#.*)?""",
    re.VERBOSE | re.IGNORECASE,
)


def configure(parser: argparse.ArgumentParser) -> None:
    """Add no arguments, as a token would stay in the shell's history."""


def main(args: argparse.Namespace) -> int:
    set_up()
    print("Then start the bot, or restart it if it is running.")
    return 0


def is_interactive() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def set_up() -> None:
    """Ask for a token, and save it if Discord accepts it."""
    token = _token_in(_ask() if sys.stdin and sys.stdin.isatty() else _piped_line())
    application = asyncio.run(_application_of(token))
    save_setting("DISCORD_TOKEN", token)
    print(f"Discord accepted the token of {application.name}. It is saved in {CONFIG_FILE}.")
    print(f"Open this link to invite the bot to your server:\n{invite_link(application.id)}")
    if settings_with_warnings().token != token:
        raise Problem(
            f"Another DISCORD_TOKEN is set in the environment, which outranks {CONFIG_FILE}. "
            "Unset that one before you start the bot."
        )
    require_gateway(application)


def _ask() -> str:
    print(f"Satti needs your bot's token.{WHERE_TO_GET_ONE}", file=sys.stderr)
    try:
        return getpass.getpass("Paste it and press Enter (nothing will show), or Ctrl-C to stop: ")
    except (EOFError, UnicodeDecodeError):
        print(file=sys.stderr)
        return ""
    except KeyboardInterrupt:
        print(file=sys.stderr)
        raise


def _piped_line() -> str:
    """Return the first line that is neither blank nor a comment."""
    for data in sys.stdin.buffer if sys.stdin else ():
        # A token is ASCII, so this reads it from UTF-16 too.
        line = _visible(data.decode(errors="ignore"))
        if line and not line.startswith("#"):
            return line
    return ""


def _visible(text: str) -> str:
    spaced = re.sub(r"\s+", " ", _AROUND_A_PASTE.sub("", text))
    return "".join(filter(str.isprintable, spaced)).strip()


def _token_in(pasted: str) -> str:
    if not (text := _visible(pasted)):
        raise Problem(
            "No token was given, so nothing was saved. Run satti setup when you have one.\n"
            "To play without a token, run: satti demo"
        )
    if not (found := _TOKEN.fullmatch(text)):
        raise Problem(
            "That is not a token, which has only letters, digits, dots, - and _. Nothing was "
            "saved. Copy it with the portal's Copy button, and run satti setup again."
        )
    return found[1]


async def _application_of(token: str) -> discord.AppInfo:
    do_without_voice()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with talking_to_discord():
            try:
                async with asyncio.timeout(_TIMEOUT):
                    await client.login(token)
                    return await client.application_info()
            except discord.LoginFailure:
                raise Problem(
                    "Discord rejected that token, so nothing was saved. Each Reset Token ends the "
                    "one before, and the Application ID, Public Key and Client Secret are not "
                    "tokens. Under Bot, choose Reset Token, and run satti setup again."
                ) from None
