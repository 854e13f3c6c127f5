"""Share posts a leaderboard or a record for the whole channel."""

import pytest

from tests.night import controls, message_of, refused, text


async def test_the_page_that_is_shown_is_posted_as_the_answer_without_controls_or_pings(night):
    for user in range(1, 13):
        night.sql(
            "INSERT INTO ratings VALUES (?, 'satamataks', ?, ?, 9, 3)",
            night.guild.id,
            user,
            40 * user,
        )
    board = await night.run(night.sara, "leaderboard", game="satamataks")
    await night.tap(night.sara, "Next", board)
    before = len(night.requests())
    await night.tap(night.sara, "Share", board)

    [posted] = night.public
    assert "`11`" in text(posted)
    assert text(posted) == f"{text(board)}\n\nShared by **Sara**"
    assert controls(posted) == night.requests()[before:] == []
    assert night.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}


async def test_a_record_is_of_the_person_asked_about_whatever_their_name(night):
    longest = "@everyone 6♥:".ljust(32, "x")
    odd = night.guild.add_member(night.env.create_user("u" * 32), nick=longest)
    record = await night.run(night.sara, "stats", player=odd)
    await night.restart()
    await night.tap(night.sara, "Share", record)
    assert text(night.public[0]) == f"{text(record)}\n\nShared by **Sara**"


async def test_it_is_in_the_servers_language_and_needs_no_embed(night):
    await night.run(night.admin, "houserules table", language="hi")
    night.deny_bot(embed_links=True)
    record = await night.run(night.sara, "stats")
    posted = message_of(await night.tap(night.sara, "Share", record))
    assert text(record).startswith("Record in this server")
    assert posted.content.startswith("**इस सर्वर में प्रदर्शन**")
    assert not posted.embeds


async def test_a_double_tap_posts_once_and_holds_up_nothing_else(night):
    board = await night.run(night.sara, "leaderboard")
    taps = await night.at_once(*(night.tap(night.sara, "Share", board) for _ in range(2)))
    assert len(night.public) == 1
    assert sum("just shared" in text(tap) for tap in taps) == 1

    await night.tap(night.sara, "Share", await night.run(night.sara, "stats"))
    await night.wait(61)
    await night.tap(night.sara, "Share", board)
    assert len(night.public) == 3


async def test_a_share_that_discord_lost_can_be_tapped_again(night):
    board = await night.run(night.sara, "leaderboard")
    night.env.inject_error("POST", "/interactions/*", status=503)
    await night.tap(night.sara, "Share", board)
    assert night.public == []
    await night.tap(night.sara, "Share", board)
    assert len(night.public) == 1


@pytest.mark.parametrize("permission", ["send_messages", "send_messages_in_threads"])
async def test_someone_who_may_not_write_there_cannot_share(night, permission):
    place = night.channel if permission == "send_messages" else night.thread()
    board = await night.sara.slash(place, "leaderboard")
    night.deny(night.sara, **{permission: True})
    assert "can't send messages" in refused(await night.tap(night.sara, "Share", board))
    assert place.history(viewer=night.ali) == []
