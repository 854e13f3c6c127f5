"""The least that any bot must do for a move: commit a row, and upload a picture of a hand.

It plays no game, and the picture is drawn once. Its one button is the bare bot's.
"""

import os
from io import BytesIO
from random import Random

import discord

from benchmarks.load.bare_log import BareLog
from benchmarks.pictures import satti_hands
from tests.standin.bare_bot import BareBot, again_button


class FloorBot(BareBot):
    def __init__(self):
        super().__init__()
        self._log = BareLog("floor.db")
        by_size = sorted((draw() for draw in satti_hands(Random(7))), key=len)
        self._picture = by_size[len(by_size) // 2]

    async def on_interaction(self, interaction):
        await self._log.commit(interaction.channel_id, interaction.id)
        picture = discord.File(BytesIO(self._picture), "table.png")
        if interaction.type is discord.InteractionType.component:
            await interaction.response.edit_message(content="Pong", attachments=[picture])
        else:
            await interaction.response.send_message("Pong", file=picture, view=again_button())


if __name__ == "__main__":
    FloorBot().run(os.environ["DISCORD_TOKEN"])
