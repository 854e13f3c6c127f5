"""The parts of the running bot that commands and taps use."""

from dataclasses import dataclass
from typing import Protocol, cast

import discord

from bot.competitions.daily.service import DailyService
from bot.competitions.tournaments.runner import TournamentRunner
from bot.competitions.tournaments.service import TournamentService
from bot.storage.competitions.tournaments import Tournaments
from bot.storage.competitions.voiding import Voiding
from bot.storage.maintenance.running import Maintenance
from bot.storage.messages.openings import Openings
from bot.storage.people.names import Names
from bot.storage.people.profiles import People
from bot.storage.records.attempts import Attempts
from bot.storage.records.standings import Standings
from bot.storage.servers import Bars, Calls, Servers
from bot.storage.tables.matches import Matches
from bot.tables.computer_pool import ComputerPool
from bot.tables.scheduler import Scheduler
from bot.tables.service import TableService
from cogs.delivery.herald import Herald
from cogs.delivery.live.drafts import Drafts
from cogs.delivery.sync import MessageSync
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.metrics import Metrics
from cogs.delivery.transport.renderer import MessageRenderer
from cogs.delivery.transport.threads import Threads
from cogs.gateway.health import GatewayHealth
from cogs.support.rate_limit import RateLimit
from cogs.support.sight import ChannelVisibility


@dataclass(frozen=True)
class Services:
    tables: TableService
    scheduler: Scheduler
    links: GatewayHealth
    club: TournamentService
    runner: TournamentRunner
    herald: Herald
    tournaments: Tournaments
    dealer: DailyService
    attempts: Attempts
    computer_pool: ComputerPool
    sync: MessageSync
    renderer: MessageRenderer
    channels: Channels
    threads: Threads
    drafts: Drafts
    calls: Calls
    matches: Matches
    openings: Openings
    people: People
    maintenance: Maintenance
    names: Names
    servers: Servers
    standings: Standings
    bars: Bars
    voiding: Voiding
    sight: ChannelVisibility
    metrics: Metrics
    rate_limit: RateLimit
    privacy_url: str | None


class _Serving(Protocol):
    services: Services


def services_of(client: discord.Client) -> Services:
    return cast(_Serving, client).services
