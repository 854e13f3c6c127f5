"""/forgetme does what it says, and says what it cannot do."""

import re

from tests.night import buttons, hand_in, refused, text


async def test_it_asks_then_removes_the_person_and_leaves_others_whole(night):
    await night.run(night.ali, "preferences", four_colour=True)
    await night.start(night.sara, night.ali, deals=1)
    await night.skip_match()
    await night.start(night.sara, night.ali)
    saras_stats = text(await night.run(night.sara, "stats"))

    question = await night.run(night.ali, "forgetme")
    assert str(night.ali.id) in night.everything_stored
    await night.tap(night.ali, "Forget me", question)
    await night.move()
    await night.restart()

    assert not re.search(
        f"{night.ali.id}|Ali|{night.ali.user.dm_channel.id}", night.everything_stored
    )
    assert text(await night.run(night.sara, "stats")) == saras_stats
    assert "`2` Computer 2" in text(night.table)
    assert hand_in(await night.run(night.sara, "hand"))
    sheet = await night.pick(night.sara, "Open", "1", shown=await night.run(night.sara, "history"))
    assert "Former player" in text(sheet)
    assert "Download record" in buttons(sheet)


async def test_it_says_before_and_after_what_it_cannot_reach(night):
    question = await night.run(night.ali, "forgetme")
    before = refused(question)
    for said in before, text(await night.tap(night.ali, "Forget me", question)):
        assert all(part in said for part in ("already posted", "downloaded", "backups"))


async def test_an_old_question_is_asked_again_after_a_new_match(night):
    question = await night.run(night.ali, "forgetme")
    await night.start(night.sara, night.ali)
    await night.skip_deal()
    await night.end(night.sara)

    await night.tap(night.ali, "Forget me", question)
    assert "since I asked" in text(question)
    await night.tap_id(night.ali, "confirm_forget", question)
    assert "1 win" in text(await night.run(night.ali, "stats"))

    await night.tap(night.ali, "Forget me", question)
    assert str(night.ali.id) not in night.everything_stored


async def test_it_does_not_let_a_kicked_player_back_in(night):
    await night.start(night.sara, night.ali, night.khala)
    await night.run(night.sara, "satti kick", player=night.ali)
    assert "keeps you out" in text(await night.forget(night.ali))
    await night.restart()

    assert str(night.ali.id) not in night.everything_stored
    assert "You were removed" in refused(await night.tap(night.ali, "Join"))
    assert "next deal" in refused(await night.tap(night.watcher, "Join"))
    await night.end(night.sara)
    assert night.sql("SELECT barred FROM matches") == [("",)]


async def test_it_reaches_an_invitation_to_a_rematch(night):
    await night.start(night.sara, night.ali, night.khala)
    await night.end(night.sara)
    await night.tap(night.sara, "Rematch")
    await night.forget(night.ali)
    assert str(night.ali.id) not in night.everything_stored + text(night.table)
    assert "Waiting for Khala." in text(night.table)
