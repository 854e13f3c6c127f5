"""Servers that each have a morning post to come, for a real process to find."""

import time

from bot.competitions.daily.deals import last_closed, start_of
from bot.storage.database import inserting
from tests.storage.club import ASHA, Club


async def seed(database, channels, due_at):
    """Put one finished daily on the board of each channel's server, and make that its news."""
    club, day = Club(database), last_closed(due_at)
    club.now = time.time()
    table = await club.daily(ASHA)
    await club.execute("UPDATE matches SET ended_at = ? WHERE id = ?", start_of(day), table.id)
    await club.execute("UPDATE dailies SET day = ?", str(day))
    await club.execute("UPDATE attempts SET day = ?", str(day))
    await club.execute("DELETE FROM grades WHERE match_id = ?", table.id)
    due = {"kind": "morning", "tournament_id": 0, "due_at": due_at, "try_at": due_at}
    rows = {
        "daily_players": lambda _channel: {"user_id": ASHA.id, "name": ASHA.name},
        "calendars": lambda channel: {"channel_id": channel.id, "zone": "Asia/Kolkata"},
        "news": lambda _channel: due,
    }
    for name, row in rows.items():
        await database.write(
            *inserting(name, [{"guild_id": c.guild.id} | row(c) for c in channels])
        )
