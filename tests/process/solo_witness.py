"""A witness who plays alone, with nothing to go by but the answers to their own taps."""

from bot.storage.tables.matches import Matches
from tests.process.host import TIMEOUT
from tests.process.witness import Witnesses, check_panel
from tests.standin.player import By


class SoloWitness(Witnesses):
    usually = By.PANEL
    plays = "solo"
    """Also the name of the command."""

    @classmethod
    async def sit_down(cls, host, game, *, guild=None, **options):
        guild = guild or host.discord.add_guild()
        party = cls(host, guild.add_channel(), [guild.add_person("Dev")])
        panel = await party._ask_for(game, **options)
        party._table_id = int(panel.controls[0]["custom_id"].split(":")[1])
        return party

    async def table(self):
        async with self.host.looking() as database:
            return await Matches(database).load(self._table_id)

    async def _check_screens(self):
        """Nothing catches up unasked, so the command must carry on with the stored match."""
        table = await self.table()
        assert table.awaited or table.ending, "the computers' replies were not stored with the move"
        if not table.ending:
            check_panel(table, self.people[0], await self._ask_for(table.setup.game.name))
        return table

    async def _ask_for(self, game, **options):
        (person,) = self.people
        asked = person.run(self.plays, self.channel, game=game, **options)
        self.panels[person] = await asked.reply(TIMEOUT)
        return self.panels[person]
