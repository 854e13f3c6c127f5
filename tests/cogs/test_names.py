"""Names are taken from Discord whenever someone is heard from or asked about."""

from tests.night import text


def member(night, username, nick):
    return night.guild.add_member(night.env.create_user(username), nick=nick)


async def test_a_new_name_shows_once_its_owner_is_heard_from(night):
    await night.start(night.sara, night.ali)
    night.env.backend.edit_member(night.guild.id, night.ali.id, {"nick": "Alibaba"})

    await night.run(night.ali, "hand")
    await night.ali.user.slash("hand")

    assert "Alibaba" in text(night.table)


async def test_asking_for_someones_stats_brings_their_name_up_to_date(night):
    await night.start(night.sara, night.ali)
    await night.skip_deal()
    await night.end(night.sara)
    night.env.backend.edit_member(night.guild.id, night.ali.id, {"nick": "Alibaba"})
    assert "**Alibaba** · \\@Ali" in text(await night.run(night.sara, "stats", player=night.ali))
    assert "Alibaba" in text(await night.run(night.sara, "leaderboard"))


async def test_a_username_tells_a_nickname_from_its_double(night):
    await night.lobby(member(night, "joker", "🐯 Tiger Bot"), computers=1)
    assert "`1` 🐯 Tiger Bot (\\@joker) · host" in text(night.table)
