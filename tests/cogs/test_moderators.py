"""A moderator is someone who may manage messages where the table or the tournament is."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.night import buttons, refused


@pytest.fixture
def corner(night):
    """A channel in which Ali may manage messages, as he may nowhere else."""
    channel = night.guild.create_text_channel("corner")
    allow = discord.Permissions(manage_messages=True).value
    overwrite = Overwrite(night.ali.id, OverwriteType.MEMBER, allow=allow, deny=0)
    night.env.backend.set_overwrite(channel.id, overwrite)
    return channel


async def test_powers_in_another_channel_do_not_reach_a_table(night, corner):
    await night.start(night.sara, night.ali, night.khala)
    with night.inside(corner):
        panel = await night.run(night.ali, "games")
        await night.tap(night.ali, "A · Satti", panel)
        more = await night.tap(night.ali, "More", panel)
        assert "End match" not in buttons(more)
        assert "Only the host" in refused(await night.tap_id(night.ali, "confirm_end:1", more))


async def test_nor_a_tournament(night, corner):
    await night.run(night.sara, "tournament new")
    with night.inside(corner):
        anything = await night.run(night.ali, "help")
        answer = await night.tap_id(night.ali, "confirm_end_tournament:1", anything)
    assert "organiser or a moderator" in refused(answer)
