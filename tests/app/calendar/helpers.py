"""What the tests of a server's calendar share."""

from datetime import datetime
from zoneinfo import ZoneInfo

NEWS = 77


def at(text, zone="UTC"):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


async def set_up(room, zone="UTC", channel=NEWS):
    await room.app.server_settings.change(room.admin, channel=channel, zone=zone)
    await room.settle()


async def play_daily(room, actor, game="satti"):
    return await room.finish_match(await room.daily(actor, game))


async def rated(room, *people, **asked):
    """Play a match of one deal. Returns its id, and each person's place by name."""
    table_id = await room.finish_match(await room.start(*people, rules={"deals": 1}, **asked))
    return table_id, {each.player.name: each.place for each in (await room.seen(table_id)).result}


async def beat(room, winner, loser):
    """Have one person beat another, who walks out after a deal."""
    table_id = await room.finish_deal(await room.start(winner, loser))
    await room.leave(table_id, loser)
    await room.end(table_id, winner)
    return table_id
