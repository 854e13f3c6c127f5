"""The standings, and what is kept of a tournament."""

import codecs
import csv
import re

from tests.night import buttons, refused, text


async def test_everyone_finds_their_own_line_among_120_with_long_names(night, club):
    await club.open(1)
    everyone = [night.person(f"{n:03}" + "_" * 29) for n in range(119)]
    for tenth in range(10):
        await night.at_once(*(club.run(each, "join") for each in everyone[12 * tenth :][:12]))
    assert "**120 players**" in club.text
    assert "full" in refused(await club.tap(night.watcher, "Join"))
    assert "more. **Standings** opens" in club.text

    page = await club.tap(everyone[-1], "Standings")

    assert re.search(r"\*\*118.+\*\* 👈", refused(page))
    assert "Page 12 of 12" in text(page)
    assert "Page 11 of 12" in text(await night.tap(everyone[-1], "Previous", page))


async def test_in_the_csv_every_name_stays_text(night, club):
    names = ["=1+1", "+91", "-x", "@SUM(A1)", 'चंदा, "दी"']
    club.people = [night.sara, *map(night.person, names)]
    await club.start(6, rounds=2)
    assert "No round has finished" in refused(await club.run(night.ali, "export"))
    await club.finish_round()

    file = await club.file()

    assert file.startswith(codecs.BOM_UTF8)
    header, *rows = csv.reader(file.decode("utf-8-sig").splitlines())
    assert header == ["place", "player", "points", "opponents", "round_1"]
    assert {row[1] for row in rows} == {"Sara", "'=1+1", "'+91", "'-x", "'@SUM(A1)", names[-1]}


async def test_the_podium_stays_and_history_and_stats_have_it(night, club):
    await club.start(2, rounds=1)
    await club.finish()
    podium = club.message
    [champion] = [each for each in club.people if f"🏆 **{each.name}** takes" in text(podium)]
    await night.restart()
    await club.open(1)

    assert text(club.messages[0]) == text(podium)
    assert buttons(podium) == ["Standings", "Download CSV"]
    for person in night.sara, night.ali:
        assert ("1 tournament title" in text(await night.run(person, "stats"))) == (
            person is champion
        )
    history = await night.run(night.watcher, "history")
    assert f"**{champion.name}** takes the title" in refused(history)
    listed = await night.tap(night.watcher, "Tournaments", history)
    opened = await night.pick(night.watcher, "Open a tournament", "1", shown=listed)
    assert f"`1` {champion.name} · **12** · 🥇" in refused(opened)


async def test_forgetme_reaches_one_that_is_over_and_one_in_play(night, club):
    await club.start(3, rounds=1)
    await club.finish()
    await club.start(3)
    await club.next_round()

    await night.tap(night.khala, "Forget me", await night.run(night.khala, "forgetme"))

    assert "Former player" in club.text
    await club.finish()
    assert "Khala" not in night.everything_stored
    assert str(night.khala.id) not in night.everything_stored


async def test_another_servers_button_reaches_nothing(night, club):
    await club.open(1)
    stranger = night.env.create_guild()
    member, channel = stranger.add_member(night.ali.user), stranger.create_text_channel("cards")
    with night.inside(channel):
        await night.lobby(member)
        assert "no tournament here" in refused(await night.tap_id(member, "standings:1"))


async def test_it_speaks_the_servers_language(night, club):
    await night.run(night.admin, "houserules table", language="hi")
    await club.run(night.sara, "new")
    await club.run(night.ali, "join")
    await club.run(night.sara, "start")
    assert "राउंड 1" in night.threads[0].name
    assert "टूर्नामेंट" in text(night.table)
