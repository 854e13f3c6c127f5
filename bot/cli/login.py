"""What to tell someone whose bot cannot log in."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.cli import Problem
from bot.config import Settings
from cogs.gateway.commands import CommandsRefused

WHERE_TO_GET_ONE = """
  1. Open https://discord.com/developers/applications and choose, or create, your application.
  2. Under Bot, choose Reset Token and copy it."""
_STEPS = f"""{WHERE_TO_GET_ONE}
  3. Run satti setup in this folder and paste it, or set DISCORD_TOKEN in your host's settings.
To play without a token, run: satti demo"""


def require_token(settings: Settings) -> None:
    token = settings.token
    if not token:
        raise Problem(f"DISCORD_TOKEN is not set.{_STEPS}")
    if not (token.isascii() and token.isprintable()):
        raise Problem(f"DISCORD_TOKEN holds characters that no token has.{_STEPS}")


def require_gateway(application: discord.AppInfo) -> None:
    """Raise Problem if Discord sends the application's commands to a web address instead."""
    if application.interactions_endpoint_url:
        raise Problem(
            "Clear the application's Interactions Endpoint URL, or no command will arrive."
        )


def do_without_voice() -> None:
    """Silence discord.py's warnings about voice libraries, which the bot has no use for."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@contextmanager
def talking_to_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Problem(f"Discord rejected DISCORD_TOKEN.{_STEPS}") from None
    except discord.ConnectionClosed as error:
        raise Problem(
            f"Discord closed the connection for good (code {error.code}). "
            "Check DISCORD_TOKEN and the SATTI_SHARD settings."
        ) from None
    except discord.RateLimited as error:
        raise Problem(f"Discord says to wait {error.retry_after:.0f} s. Try again then.") from None
    except CommandsRefused as reason:
        raise Problem(f"Discord refused the slash commands: {reason}") from None
    except discord.HTTPException as error:
        # Without a code, the text may be a proxy's whole page.
        if error.code:
            raise Problem(f"Discord refused a request: {error}") from None
        raise Problem(f"Discord answered with status {error.status}. Try again later.") from None
    except (aiohttp.ClientError, OSError) as error:
        raise Problem(
            f"Cannot reach Discord ({type(error).__name__}). Check the network."
        ) from None
