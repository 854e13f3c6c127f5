"""The least a discord.py bot can do: the baseline that the benchmark measures against."""

import os

import discord


def again_button():
    view = discord.ui.View().add_item(discord.ui.Button(label="Again", custom_id="again"))
    view.stop()  # a stopped view is sent but not stored
    return view


class BareBot(discord.AutoShardedClient):
    def __init__(self):
        intents = discord.Intents(guilds=True, guild_messages=True)
        super().__init__(intents=intents, max_messages=None)

    async def setup_hook(self):
        ping = {"name": "ping", "description": "Answer with a constant", "type": 1}
        await self.http.bulk_upsert_global_commands(self.application_id, [ping])

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.component:
            await interaction.response.edit_message(content="Pong")
        else:
            await interaction.response.send_message("Pong", view=again_button())


if __name__ == "__main__":
    BareBot().run(os.environ["DISCORD_TOKEN"])
