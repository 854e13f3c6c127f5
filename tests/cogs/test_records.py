"""/stats, /leaderboard and /history, and where their controls lead."""

import re

from tests.decks import SARA_WINS
from tests.night import buttons, message_of, refused, text


async def test_a_rated_match_shows_in_stats_leaderboards_and_history(night):
    await night.start(night.sara, night.ali, deals=1, deck=SARA_WINS)
    await night.skip_match()

    stats = refused(await night.run(night.watcher, "stats", player=night.ali))
    assert "1 match · 0 wins\nAverage deal score: 1.0" in stats
    board = await night.run(night.watcher, "leaderboard")
    first, second = map(
        int,
        re.search(r"Sara · \*\*(\d+)\*\* \(provisional\)\n.*Ali · \*\*(\d+)", text(board)).groups(),
    )
    assert first > 1000 > second
    await night.tap(night.watcher, "Wins tonight", board)
    assert "`1` Sara · 1 win\n" in text(board)
    assert "Sara" in text(await night.run(night.watcher, "leaderboard", by="month"))
    assert "Nobody" in text(await night.run(night.watcher, "leaderboard", game="satamataks"))

    history = await night.run(night.watcher, "history")
    assert "**Sara** wins" in refused(history)
    await night.pick(night.watcher, "Open a match", "1", shown=history)
    assert text(history).endswith("Ali · total 1 🥈")
    assert message_of(await night.tap(night.watcher, "Download record", history)).attachments
    await night.pick(night.watcher, "Replay", "1", shown=history)
    assert len(set(re.findall(r"\w+[♠♥♣♦]", text(history)))) == 52
    await night.tap(night.watcher, "Next", history)
    assert "Sara played 7♥" in text(history)
    assert "Move 1 of 51" in text(history)
    assert "Move 11 of 51" in text(await night.tap(night.watcher, "+10", history))
    await night.tap(night.watcher, "Score sheet", history)
    assert "**Sara** wins" in text(await night.tap(night.watcher, "All matches", history))


async def test_the_leaderboard_is_paged(night):
    for user in range(1, 13):
        night.sql(
            "INSERT INTO ratings VALUES (?, 'satti', ?, ?, 9, 3)",
            night.guild.id,
            user,
            1600 - 40 * user,
        )
    board = await night.run(night.sara, "leaderboard")
    assert "`10`" in text(board)
    assert "`11`" not in text(board)
    await night.tap(night.sara, "Next", board)
    assert "**1120**" in text(board)
    assert "Next" not in buttons(board)


async def test_a_substitute_is_not_credited_with_deals_before_their_own(night):
    await night.start(night.sara, night.ali, computers=6)
    await night.run(night.ali, "satti leave")
    await night.run(night.watcher, "satti join")
    await night.skip_deal()
    await night.run(night.sara, "preferences", language="hi")
    record = await message_of(await night.run(night.sara, "satti export")).attachments[0].read()
    assert "Computer for Ali" in text(night.results[0])
    assert '"🦓 Zebra Bot","Ali"]' in record.decode()
