"""Finding someone to play: open seats, a seat kept for a guest, and how we have fared."""

import pytest

from tests.night import buttons, menu, refused, text


def invitations(night):
    return [message for message in night.public if "invited you to play" in message.content]


@pytest.mark.parametrize("way", ["/games", "Play with friends"])
async def test_open_seats_are_listed_where_i_can_see_them_and_a_tap_takes_one(night, way):
    den, hall = map(night.guild.create_text_channel, ("den", "hall"))
    night.hide(den, night.ali)
    with night.inside(den):
        await night.lobby(night.dev)
    with night.inside(hall):
        await night.lobby(night.sara, game="satamataks")
    await night.run(night.khala, "tournament new")

    if way == "/games":
        shown = await night.run(night.ali, "games")
    else:
        shown = await night.tap(night.ali, way, await night.run(night.ali, "help"))

    assert f"**Open seats**\n`A` <#{hall.id}> · Satamataks" in refused(shown)
    assert f"`B` <#{night.channel.id}> · Satti tournament" in text(shown)
    assert str(den.id) not in text(shown)
    assert f"You have a seat in <#{hall.id}>" in refused(
        await night.tap(night.ali, "Join A", shown)
    )
    with night.inside(hall):
        assert "`2` Ali" in text(night.table)


async def test_an_open_tournament_is_entered_from_the_list(night):
    await night.run(night.khala, "tournament new")
    await night.tap(night.ali, "Join A", await night.run(night.ali, "games"))
    assert "Ali" in text(night.table)


@pytest.mark.parametrize("way", ["option", "settings", "thread"])
async def test_a_guest_is_mentioned_once_and_joins_from_the_invitation(night, game, way):
    if way == "thread":
        await night.lobby(night.dev)
        offer = await night.run(night.sara, f"{game} new", invite=night.ali)
        await night.tap(night.sara, "New table", offer)
        night.channel = night.threads[0]
    elif way == "settings":
        await night.lobby(night.sara, game=game)
        settings = await night.settings(night.sara)
        await night.pick(night.sara, "Invite someone", night.ali, shown=settings)
        assert "A seat is kept for **Ali**" in refused(settings)
    else:
        await night.lobby(night.sara, game=game, invite=night.ali)
    assert "Waiting for Ali" in text(night.table)
    await night.tap(night.khala, "Join")
    await night.restart()

    [invitation] = invitations(night)
    assert invitation.content == f"<@{night.ali.id}>, **Sara** invited you to play {game.title()}."
    await night.tap(night.ali, "Join", invitation)
    assert "`3` Ali" in text(night.table)
    assert "Waiting for" not in text(night.table)
    assert night.notified() == [night.ali.id]


async def test_no_thanks_frees_the_seat_and_is_only_the_guests_to_say(night):
    await night.lobby(night.sara, invite=night.ali)
    [invitation] = invitations(night)
    assert "No seat is being kept" in refused(await night.tap(night.dev, "No thanks", invitation))
    assert "Waiting for Ali" in text(night.table)
    assert "no longer kept" in refused(await night.tap(night.ali, "No thanks", invitation))
    assert "Ali" not in text(night.table)


async def test_a_guest_is_mentioned_once_at_a_table_however_often_a_seat_is_kept(night):
    await night.tap(night.ali, "Notify me", await night.run(night.ali, "help"))
    await night.lobby(night.sara, invite=night.ali)
    await night.tap(night.ali, "No thanks", *invitations(night))
    assert "Call players" not in buttons(night.table)
    await night.restart()
    again = await night.pick(
        night.sara, "Invite", night.ali, shown=await night.settings(night.sara)
    )
    assert "haven't pinged them" in text(again)
    assert (len(invitations(night)), night.notified()) == (1, [night.ali.id])

    friends = await night.tap(night.ali, "Play with friends", await night.run(night.ali, "help"))
    await night.tap(night.ali, "Join A", friends)
    assert "`2` Ali" in text(night.table)


async def test_someone_who_declined_and_then_joined_has_one_place_in_the_match(night):
    await night.lobby(night.sara, invite=night.ali)
    await night.tap(night.ali, "No thanks", *invitations(night))
    await night.tap(night.ali, "Join")
    await night.tap(night.sara, "Start")
    assert night.sql("SELECT name, status FROM players") == [
        ("Sara", "present"),
        ("Ali", "present"),
    ]


async def test_a_guest_who_wants_no_pings_is_named_without_one(night):
    await night.run(night.ali, "preferences", pings=False)
    await night.lobby(night.sara, invite=night.ali)
    assert (len(invitations(night)), night.notified()) == (1, [])


async def test_the_host_is_told_of_an_invitation_that_discord_refused(night):
    night.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    answer = await night.run(night.sara, "satti new", invite=night.ali)
    assert "haven't pinged them" in refused(answer)
    assert "Waiting for Ali" in text(night.table)


async def test_neither_a_bot_nor_a_stranger_can_be_invited(night):
    robot = night.guild.add_member(night.env.create_user("Robot", bot=True))
    for guest in robot, night.env.create_user("Stranger"):
        answer = await night.run(night.sara, "satti new", invite=guest)
        assert "invite another person" in refused(answer)
    assert night.public == []


async def test_a_lobby_for_the_invited_turns_others_away_until_the_host_opens_it(night):
    await night.lobby(night.sara, invite=night.ali, invited_only=True)
    assert "For invited players only" in text(night.table)
    assert "invited players only" in refused(await night.tap(night.khala, "Join"))
    assert "Open seats" not in text(await night.run(night.khala, "games"))
    await night.tap(night.ali, "Join")

    await night.tap(night.sara, "Open to anyone", await night.settings(night.sara))
    assert "invited" not in text(night.table)
    await night.tap(night.khala, "Join")
    assert "`2` Ali\n`3` Khala" in text(night.table)


async def test_someone_elses_record_has_our_score_whether_i_name_or_pick_them(night):
    await night.start(night.sara, night.ali, deals=1)
    await night.skip_match()
    sara_won = "**Sara** wins" in text(night.table)
    score = f"Who finished ahead: Sara **{sara_won:d}**, Ali **{not sara_won:d}**"

    named = await night.run(night.sara, "stats", player=night.ali)
    assert score in refused(named)
    picked = await night.run(night.sara, "stats")
    assert "ahead" not in text(picked)
    await night.pick(night.sara, "someone else", night.ali, shown=picked)
    assert refused(picked) == text(named)
    assert menu(picked, "someone else")
    assert buttons(picked) == ["Share"]
