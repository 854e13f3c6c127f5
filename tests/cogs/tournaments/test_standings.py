"""The standings, and what is kept of a tournament."""

from tests.night import buttons, message_of, refused, text


async def test_the_podium_stays_and_history_and_stats_have_it(night, club):
    await club.start(2, rounds=1)
    await club.finish()
    podium = club.message
    [champion] = [each for each in club.people if f"🏆 **{each.name}** takes" in text(podium)]
    await night.restart()
    await club.open(1)

    assert text(club.messages[0]) == text(podium)
    assert buttons(podium) == ["Standings", "Download CSV"]
    assert message_of(await night.tap(night.watcher, "Download CSV", podium)).attachments
    for person in night.sara, night.ali:
        assert ("1 tournament title" in text(await night.run(person, "stats"))) == (
            person is champion
        )
    history = await night.run(night.watcher, "history")
    assert f"**{champion.name}** takes the title" in refused(history)
    listed = await night.tap(night.watcher, "Tournaments", history)
    opened = await night.pick(night.watcher, "Open a tournament", "1", shown=listed)
    assert f"`1` {champion.name} · **12** · 🥇" in refused(opened)


async def test_it_speaks_the_servers_language(night, club):
    await night.run(night.admin, "houserules table", language="hi")
    await club.run(night.sara, "new")
    await club.run(night.ali, "join")
    await club.run(night.sara, "start")
    assert "राउंड 1" in night.threads[0].name
    assert "टूर्नामेंट" in text(night.table)
