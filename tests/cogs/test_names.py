"""A name picks out one person, and is their latest."""

import pytest

from tests.night import menu, text


def member(night, username, nick):
    return night.guild.add_member(night.env.create_user(username), nick=nick)


@pytest.mark.parametrize(
    ("usernames", "shown"),
    [
        (("sam.k", "samira"), ["Sam (@sam.k)", "SAM\u200b (@samira)"]),
        (("sam", "sam"), ["Sam #1", "SAM\u200b #2"]),
    ],
)
async def test_two_people_called_sam_are_told_apart_everywhere(night, usernames, shown):
    sams = [member(night, *names) for names in zip(usernames, ("Sam", "SAM\u200b"), strict=True)]
    await night.start(night.sara, *sams)
    await night.restart()
    kick = menu(await night.tap(night.sara, "More"), "Kick")
    assert [option.label for option in kick.options] == shown
    screens = [text(night.table)]
    await night.skip_deal()
    await night.end(night.sara)
    for command in "leaderboard", "scores":
        screens.append(text(await night.run(night.sara, command)))
    assert all(name in screen.replace("\\", "") for name in shown for screen in screens)
    history = text(await night.run(night.sara, "history")).replace("\\", "")
    assert any(f"**{name}**" in history for name in shown)


async def test_nobody_can_pass_for_a_computer(night):
    await night.lobby(member(night, "joker", "Computer 2"), computers=1)
    assert "`1` Computer 2 (\\@joker) · host\n`2` Computer 2 · Steady" in text(night.table)


async def test_a_new_name_shows_everywhere_in_its_server_once_its_owner_is_heard_from(night):
    await night.start(night.sara, night.ali)
    await night.skip_deal()
    await night.end(night.sara)
    await night.start(night.sara, night.ali)
    night.env.backend.edit_member(night.guild.id, night.ali.id, {"nick": "Alibaba"})

    await night.run(night.ali, "hand")
    await night.ali.user.slash("hand")

    assert "Alibaba" in text(night.table)
    for command in "leaderboard", "history":
        assert "Alibaba" in text(await night.run(night.sara, command))


async def test_asking_for_someones_stats_brings_their_name_up_to_date(night):
    await night.start(night.sara, night.ali)
    await night.skip_deal()
    await night.end(night.sara)
    night.env.backend.edit_member(night.guild.id, night.ali.id, {"nick": "Alibaba"})
    assert "**Alibaba** · \\@Ali" in text(await night.run(night.sara, "stats", player=night.ali))
    assert "Alibaba" in text(await night.run(night.sara, "leaderboard"))


async def test_the_name_of_someone_who_has_only_watched_is_not_stored(night):
    await night.start(night.sara, night.ali)
    await night.run(night.watcher, "scores")
    assert "Watcher" not in night.everything_stored
