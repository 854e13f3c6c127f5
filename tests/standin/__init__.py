"""A loopback stand-in for Discord's gateway and REST API, for running a real bot process against.

    async with StandIn() as discord:
        guild = discord.add_guild()
        channel, asha = guild.add_channel(), guild.add_person("Asha")

        async with BotProcess(discord, "tests.standin.bare_bot") as bot:
            table = await asha.run("ping", channel).reply()

            discord.faults.fail(503, "PATCH /channels/*", times=2)
            tap = await asha.click(table, "Again")  # TimeoutError if 3 s pass with no answer
            print(tap.latency, tap.message.content, bot.rss())

            await channel.until(lambda: channel.messages[-1].content == "Pong")

        assert discord.breaches == []

Its rates are in `Limits`, each with where it comes from. There are no modals or files uploaded by
people, and a thread is never archived for being idle.
"""

from tests.standin.limits import Limits
from tests.standin.process import BotProcess
from tests.standin.server import StandIn

__all__ = ["BotProcess", "Limits", "StandIn"]
