"""The parts of the running bot that commands and taps use."""

from dataclasses import dataclass
from typing import Protocol, cast

import discord

from bot.app.wiring import App
from cogs.delivery.catch_up import CatchUp
from cogs.delivery.live.screens import Drafts
from cogs.delivery.sync import MessageSync
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.messages import MessageRenderer
from cogs.delivery.transport.threads import Threads
from cogs.delivery.transport.throttle import Metrics
from cogs.gateway.health import GatewayHealth
from cogs.support.visibility import ChannelVisibility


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
    health: GatewayHealth
    visibility: ChannelVisibility
    metrics: Metrics
    privacy_url: str | None


class _Serving(Protocol):
    services: Services


def services_of(client: discord.Client) -> Services:
    return cast(_Serving, client).services
