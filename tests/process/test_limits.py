"""What is over a stated limit is refused privately, and the table is none the worse."""

from tests.process.host import TIMEOUT
from tests.process.witness import Witnesses


async def test_too_long_too_many_and_too_fast_are_each_refused(host):
    async with host.satti("run", SATTI_TABLES_PER_SERVER=1, SATTI_USER_RATE=5):
        party = await Witnesses.sit_down(host, "satti")
        asha, bilal, chanda = party.people
        elsewhere = party.channel.guild.add_channel()

        async def refusal(interaction):
            answer = await interaction.reply(TIMEOUT)
            assert answer.owner is interaction.person
            return answer.content

        assert "That's over" in await refusal(bilal.run("play", party.channel, card="7" * 6000))
        assert "That's over" in await refusal(bilal.run("meld", party.channel, cards="7H " * 2000))
        assert "which is the limit" in await refusal(asha.run("satamataks new", elsewhere))

        flood = [chanda.run("rules", party.channel) for _ in range(20)]
        refused = ["more than 5 commands" in await refusal(each) for each in flood]
        assert 15 <= sum(refused) <= 16  # she may still be counted for joining
        assert "more than" not in await refusal(bilal.run("rules", party.channel))
        await party.check()
