"""The parts of the running bot that commands and taps use."""

from collections.abc import MutableMapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol, cast

import discord

from bot.app.wiring import App
from bot.competitions.progress import PastMistake
from cogs.delivery.catch_up import CatchUp
from cogs.delivery.live.last_panels import LastPanels
from cogs.delivery.live.screens import Drafts
from cogs.delivery.sync import MessageSync
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.renderer import MessageRenderer
from cogs.delivery.transport.threads import Threads
from cogs.delivery.transport.throttle import Metrics
from cogs.gateway.health import GatewayHealth
from cogs.support.visibility import ChannelVisibility


class OpenPuzzle(NamedTuple):
    """A puzzle that is in front of someone, who may think to answer it by typing."""

    channel: int
    mistake: PastMistake
    practising: bool = False
    """Otherwise it is a review's."""


@dataclass(frozen=True)
class Services:
    """The application, and what stands between it and Discord."""

    app: App
    sync: MessageSync
    catch_up: CatchUp
    renderer: MessageRenderer
    channels: Channels
    threads: Threads
    drafts: Drafts
    last_panels: LastPanels
    puzzles: MutableMapping[int, OpenPuzzle]
    """By the id of whoever has it open, until they solve it, leave it or are shown a hand."""
    health: GatewayHealth
    visibility: ChannelVisibility
    metrics: Metrics
    privacy_url: str | None


class _Serving(Protocol):
    services: Services


def services_of(client: discord.Client) -> Services:
    return cast(_Serving, client).services
