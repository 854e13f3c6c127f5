"""No message goes on saying what is no longer true, and each leads somewhere."""

import re

from tests.cogs.test_personal import HINDI
from tests.decks import stacked
from tests.night import CARD, buttons, hand_in, menu, message_of, moves_offered, refused, text


async def test_every_deals_dm_becomes_its_result_and_the_last_a_score_sheet(night):
    people = night.sara, night.ali, night.khala
    await night.start(*people, computers=5, deals=2)
    await night.skip_deal()
    await night.restart()
    await night.skip_match()

    [(_, first), (_, second)] = night.sql("SELECT deal, points FROM scores WHERE seat = 0")
    for person in people:
        result, final = night.dms(person)
        assert text(result).replace(f"Table: <#{night.channel.id}>\n", "") == text(night.results[0])
        assert f"↳ by deal: {first}, {second}" in text(final)
        assert buttons(final) == ["Rematch", "Review", "Score sheet"]
    assert menu(await night.tap(night.khala, "Score sheet", final), "Replay")
    assert "Rematch" in buttons(night.dms(night.khala)[-1])


async def test_turning_dms_off_leaves_none_saying_that_it_is_my_turn(night):
    await night.start(night.sara, night.ali, deck=stacked("7H", ""))
    await night.run(night.sara, "preferences", dm=False)
    [dm] = night.dms(night.sara)
    assert "DMs are off" in text(dm)

    assert buttons(dm) == []
    await night.run(night.sara, "preferences", dm=True)
    [dm] = night.dms(night.sara)
    assert moves_offered(dm) == ["7♥"]


async def test_with_dms_off_a_tap_on_one_that_was_not_edited_puts_no_hand_in_it(night):
    await night.start(night.sara, night.ali, deck=stacked("7H", ""))
    [dm] = night.dms(night.ali)
    night.env.inject_error("PATCH", f"/channels/{dm.channel.id}/*", status=403, code=50007)
    await night.run(night.ali, "preferences", dm=False)
    assert hand_in(panel := await night.tap(night.ali, "Refresh", dm))
    assert message_of(panel).flags.ephemeral


async def test_a_change_of_language_shows_at_once(night):
    panel = await night.start(night.sara, night.ali)
    await night.run(night.sara, "preferences", language="hi")
    assert HINDI.search(text(panel))
    assert HINDI.search(text(night.dms(night.sara)[-1]))


async def test_rules_in_a_dm_does_not_pass_the_defaults_off_as_my_servers(night):
    await night.run(night.admin, "houserules satti", ace="high")
    shown = text(await night.sara.user.slash("rules"))
    assert "Standard rules" in shown
    assert "may have its own" in shown


async def test_help_covers_both_games_and_every_command_for_players(night):
    page = await night.run(night.sara, "help")
    shown = refused(page)
    page = await night.tap(night.sara, "All commands", await night.tap(night.sara, "More", page))
    shown += refused(page)
    commands = {name.split()[0] for name in night.admin.available_commands(night.channel)}
    assert {name for name in commands if f"`/{name}" not in shown} == {"help"}
    assert "http" not in shown
    assert "Welcome" in text(await night.tap(night.sara, "Back", page))


async def test_help_links_the_hosts_privacy_policy(night):
    await night.restart(satti_privacy_url="https://example.org/privacy")
    assert "<https://example.org/privacy>" in text(await night.run(night.sara, "help"))


async def test_a_lesson_ends_with_a_button_to_play(night, game):
    async def finished(lesson):
        while not (labels := buttons(lesson))[0].startswith("Play against"):
            page = message_of(lesson).embeds[0].title
            for label in labels:
                if message_of(lesson).embeds[0].title == page:
                    await night.tap(night.sara, label, lesson)
        return lesson

    lesson = await finished(await night.sara.user.slash("learn", game=game))
    await night.tap(night.sara, "Play against computers", lesson)
    assert re.search(CARD, " ".join(hand_in(lesson)))
    assert text(lesson).startswith("Your turn")
