"""/forgetme does what it says, and says what it cannot do."""

import re

from tests.night import refused, text


async def test_it_says_before_and_after_what_it_cannot_reach(night):
    await night.start(night.sara, night.ali)
    question = await night.run(night.ali, "forgetme")
    before = refused(question)
    assert str(night.ali.id) in night.everything_stored
    for said in before, text(await night.tap(night.ali, "Forget me", question)):
        assert all(part in said for part in ("already posted", "downloaded", "backups"))
    await night.move()
    await night.restart()
    marks = f"{night.ali.id}|Ali|{night.ali.user.dm_channel.id}"
    assert not re.search(marks, night.everything_stored)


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
