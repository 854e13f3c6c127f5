"""The parts of the running bot that commands and taps use."""

from dataclasses import dataclass
from typing import Protocol, cast

import discord

from bot.events.club import Club
from bot.events.daily.dealer import Dealer
from bot.events.director import Director
from bot.storage.attempts import Attempts
from bot.storage.bars import Bars
from bot.storage.calls import Calls
from bot.storage.matches import Matches
from bot.storage.names import Names
from bot.storage.openings import Openings
from bot.storage.people import People
from bot.storage.servers import Servers
from bot.storage.standings import Standings
from bot.storage.tournaments import Tournaments
from bot.storage.upkeep import Upkeep
from bot.storage.voiding import Voiding
from bot.tables.hall import Hall
from bot.tables.thinker import Thinker
from bot.tables.timekeeper import Timekeeper
from cogs.delivery.courier import Courier
from cogs.delivery.herald import Herald
from cogs.delivery.live.drafts import Drafts
from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.composer import Composer
from cogs.delivery.transport.meters import Meters
from cogs.delivery.transport.threads import Threads
from cogs.support.link import Links
from cogs.support.rate_limit import RateLimit
from cogs.support.sight import Sight


@dataclass(frozen=True)
class Services:
    hall: Hall
    timekeeper: Timekeeper
    links: Links
    club: Club
    director: Director
    herald: Herald
    tournaments: Tournaments
    dealer: Dealer
    attempts: Attempts
    thinker: Thinker
    courier: Courier
    composer: Composer
    channels: Channels
    threads: Threads
    drafts: Drafts
    calls: Calls
    matches: Matches
    openings: Openings
    people: People
    upkeep: Upkeep
    names: Names
    servers: Servers
    standings: Standings
    bars: Bars
    voiding: Voiding
    sight: Sight
    meters: Meters
    rate_limit: RateLimit
    privacy_url: str | None


class _Serving(Protocol):
    services: Services


def services_of(client: discord.Client) -> Services:
    return cast(_Serving, client).services
