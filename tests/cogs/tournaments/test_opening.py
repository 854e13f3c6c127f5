"""Opening a tournament, entering it, and what is refused before it starts."""

from tests.night import refused, text


async def test_one_public_message_has_the_entrants_and_the_terms(night, club):
    await night.run(night.admin, "houserules satti", ace="high", limit=100)
    await night.run(night.admin, "houserules table", clock="off")
    await night.run(night.sara, "tournament new")
    assert "You're in" in refused(await club.tap(night.ali, "Join"))
    await club.tap(night.ali, "Join")
    await club.run(night.khala, "join")
    await club.tap(night.khala, "Leave")

    assert len(night.public) == 1
    for fact in (
        "**2 players**\nSara, Ali",
        "3 rounds",
        "about 4",
        "2 minutes",
        "3 deals",
        "ace high",
    ):
        assert fact in club.text


async def test_every_missing_permission_is_named_as_it_opens(night, club):
    night.deny_bot(create_public_threads=True, send_messages_in_threads=True, attach_files=True)
    refusal = refused(await club.run(night.sara, "new"))
    for name in "Create Public Threads", "Send Messages in Threads", "Attach Files":
        assert f"**{name}**" in refusal
    assert "no tournament here" in refused(await club.run(night.sara, "join"))


async def test_a_thread_cannot_hold_one_and_a_channel_holds_one(night, club):
    assert "text channel" in refused(await night.sara.slash(night.thread(), "tournament new"))
    await night.at_once(club.run(night.sara, "new"), club.run(night.ali, "new"))
    assert "already has a tournament" in refused(await club.run(night.khala, "new"))
    assert len(club.messages) == 1


async def test_at_its_start_time_the_organiser_is_told_and_two_hours_later_it_lapses(
    night, club, monkeypatch
):
    monkeypatch.setattr("bot.tables.scheduler.HEARTBEAT", 600)
    monkeypatch.setattr("bot.tables.scheduler._LOOKING_AHEAD", 1800)
    await club.open(2, starts_in=30)
    assert f"<t:{night.now + 1800}:" in club.text
    await night.wait(1801)
    assert night.notified() == [night.sara.id]
    assert len(club.messages) == 1
    await night.restart()
    await night.wait(7201)
    assert "waited too long" in club.text
    assert night.notified() == [night.sara.id]


async def test_call_players_offers_the_way_in(night, club):
    role = night.guild.create_role("Cards", mentionable=True)
    await night.run(night.admin, "houserules server", ping_role=role)
    await club.open(1)
    await club.tap(night.sara, "Call players")
    await night.tap(night.ali, "Join", night.public[-1])
    await club.tap(night.sara, "Start")
    await club.finish()
    assert night.notified("roles") == [role.id]


async def test_an_organiser_who_opted_out_of_pings_is_told_and_not_notified(night, club):
    await night.run(night.sara, "preferences", pings=False)
    await club.open(2, starts_in=5)
    await night.wait(301)
    assert f"<@{night.sara.id}>" in club.message.content
    assert night.notified() == []


async def test_the_commands_options_reach_its_tables(night, club):
    await club.open(2, game="satamataks", target=75, clock="30s", hints=True)
    rules = await night.tap(night.ali, "Rules", await club.tap(night.ali, "More"))
    assert "75" in refused(rules)
    await club.run(night.sara, "start")
    with night.inside(night.threads[0]):
        assert night.deadline == night.now + 30
        for fact in "Round 1 · Table 1", "Friendly", "playing to 75":
            assert fact in text(night.table)


async def test_rules_in_its_channel_are_its_own_and_not_the_servers(night, club):
    await night.run(night.admin, "houserules satti", deals=9)
    await club.open(deals=2)
    assert "After 2 deals" in refused(await night.run(night.watcher, "rules"))
    await club.tap(night.sara, "Start")
    assert "After 2 deals" in refused(await night.run(night.watcher, "rules"))
