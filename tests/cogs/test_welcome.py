"""The front door: the welcome, /menu and /help, and all that their buttons lead to."""

from collections import deque
from contextlib import asynccontextmanager
from functools import partial

import discord
import pytest
from simcord.backend import serializers

from tests.night import buttons, controls, hand_in, message_of, refused, text

DOORS = ["Play with friends", "Play solo", "Daily", "Learn", "Notify me", "More", "Server setup"]
OWN_PAGES = {"My tables", "My record", "My dailies", "Rules", "Preferences", "All commands"}
SERVER_PAGES = {"Leaderboard", "Past matches", "New tournament"}


async def announce(night, *, as_new):
    """discord.py takes a server that comes with no `unavailable` for one that is newly joined."""
    backend = night.env.backend
    payload = dict(serializers.guild_create_payload(backend, backend.get_guild(night.guild.id)))
    if as_new:
        del payload["unavailable"]
    backend.emit("GUILD_CREATE", payload)
    await night.env.settle()


async def restart(night, down_for=0):
    """At a start, simcord gives the bot its servers without the event that discord.py would."""
    await night.restart(down_for)
    await announce(night, as_new=False)


@asynccontextmanager
async def joining(night, *, system_channel=True):
    """The bot hears of the server anew, as it is at the end of the block."""
    backend, guild = night.env.backend, night.env.backend.get_guild(night.guild.id)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await night.env.settle()
    guild.system_channel_id = night.channel.id if system_channel else None
    yield
    await announce(night, as_new=True)


@pytest.fixture
async def welcome(night):
    async with joining(night):
        pass
    [welcome] = night.public
    return welcome


async def test_a_new_server_is_welcomed_once_with_a_picture_and_the_ways_in(night, welcome):
    assert "Welcome" in welcome.content
    assert buttons(welcome) == DOORS
    assert [picture.description for picture in welcome.attachments] == [
        "The four sevens, on a card table."
    ]
    await restart(night)
    assert [message.id for message in night.public] == [welcome.id]


@pytest.mark.parametrize(("days", "welcomes"), [(1, [DOORS]), (8, [])])
async def test_a_server_that_invited_the_bot_while_it_was_down_is_welcomed_if_that_was_lately(
    night, days, welcomes
):
    await night.env.bot.close()
    night.env.backend.get_guild(night.guild.id).system_channel_id = night.channel.id
    await restart(night, down_for=days * 24 * 60 * 60)
    assert list(map(buttons, night.public)) == welcomes


async def test_shut_out_of_the_system_channel_it_takes_the_first_where_everyone_chats(night):
    read_only = {
        night.guild.default_role: discord.PermissionOverwrite(send_messages=False),
        night.env.bot.user: discord.PermissionOverwrite(send_messages=True),
    }
    news = night.guild.create_text_channel("news", overwrites=read_only)
    general, other = map(night.guild.create_text_channel, ("general", "other"))
    night.deny_bot(send_messages=True)
    async with joining(night):
        pass
    assert [len(each.history()) for each in (night.channel, news, general, other)] == [0, 0, 1, 0]


async def test_with_no_system_channel_it_is_posted_on_joining_but_never_later(night):
    await restart(night)
    assert night.public == []
    async with joining(night, system_channel=False):
        pass
    assert [buttons(message) for message in night.public] == [DOORS]


async def test_without_attach_files_it_goes_without_its_picture(night):
    night.deny_bot(attach_files=True)
    async with joining(night):
        pass
    [welcome] = night.public
    assert (buttons(welcome), welcome.attachments) == (DOORS, [])


async def test_one_that_discord_refused_is_posted_at_the_next_start(night):
    night.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    async with joining(night):
        pass
    assert night.public == []
    await restart(night)
    assert list(map(buttons, night.public)) == [DOORS]


async def test_menu_posts_it_again_for_a_moderator_or_a_manager_only(night, welcome):
    assert "**Manage Messages**" in refused(await night.run(night.sara, "menu"))
    for person in night.moderator, night.admin:
        await night.run(person, "menu")
    shown = [(each.content, buttons(each), len(each.attachments)) for each in night.public]
    assert shown == [(welcome.content, DOORS, 1)] * 3


async def test_help_is_the_same_in_private(night, welcome):
    page = await night.run(night.sara, "help")
    assert refused(page).startswith(text(welcome).partition("\n")[0])
    assert (buttons(page), len(message_of(page).attachments)) == (DOORS[:-1], 1)
    assert len(night.public) == 1


async def test_two_taps_lead_to_each_way_of_playing_and_leave_the_welcome_alone(
    night, welcome, game, quick_expert
):
    title = game.title()

    async def two_taps(door, choice):
        question = await night.tap(night.sara, door, welcome)
        assert title in refused(question)
        return await night.tap(night.sara, choice, question)

    assert hand_in(await two_taps("Play solo", title))
    assert "Daily · Deal 1 of 3" in refused(await two_taps("Daily", title))
    lesson = await two_taps("Learn", title)
    assert refused(lesson) == text(await night.run(night.sara, "learn", game=game))
    await two_taps("Play with friends", f"New {title} table")

    still, lobby = night.public
    assert text(lobby).startswith(f"{title} · Who's in?")
    assert "Sara · host" in text(lobby)
    assert night.sql("SELECT game FROM matches") == [(game,)] * 3
    assert (still.id, still.edited_at, buttons(still)) == (welcome.id, None, DOORS)


async def test_a_table_opened_by_a_tap_is_kept_up_like_any_other(night, welcome):
    friends = await night.tap(night.sara, "Play with friends", welcome)
    await night.tap(night.sara, "New Satti table", friends)
    await night.tap(night.ali, "Join")
    assert "`2` Ali" in text(night.table)
    await night.tap(night.sara, "Start")
    await night.move()
    assert "played 7♥" in text(night.table)
    assert len(night.public) == 2
    assert "New Satti table" in buttons(friends)


async def test_opponents_are_chosen_from_menus_that_remember_each_other(night, welcome):
    shown = await night.tap(night.sara, "Play solo", welcome)
    await night.tap(night.sara, "Choose opponents", shown)
    for placeholder, label in ("How many", "9 computers"), ("How well", "Easy"), ("Game", "Sata"):
        await night.choose(night.sara, placeholder, label, shown)
    chosen = [o.label for menu in controls(shown)[:3] for o in menu.options if o.default]
    assert chosen == ["Satamataks", "7 computers", "Easy"]

    assert hand_in(await night.tap(night.sara, "Deal", shown))
    question = await night.run(night.sara, "solo", game="satamataks", computers=1)
    assert "against 7 computers (Easy)" in refused(question)


@pytest.mark.parametrize("permission", ["send_messages", "use_application_commands"])
async def test_a_button_opens_nothing_for_someone_who_could_not_have_typed_it(
    night, welcome, permission
):
    friends = await night.tap(night.sara, "Play with friends", welcome)
    night.deny(night.sara, **{permission: True})
    assert buttons(await night.tap(night.sara, "Play with friends", welcome)) == ["My tables"]
    assert "can't post" in refused(await night.tap(night.sara, "New Satti table", friends))
    more = await night.tap(night.sara, "More", welcome)
    games = await night.tap(night.sara, "New tournament", more)
    assert "can't post" in refused(await night.tap(night.sara, "Satti", games))
    assert len(night.public) == 1
    assert night.sql("SELECT id FROM matches UNION SELECT id FROM tournaments") == []


async def test_more_stays_while_its_pages_are_read(night, welcome):
    more = await night.tap(night.sara, "More", welcome)
    assert "Ratings" in refused(await night.tap(night.sara, "Leaderboard", more))
    assert "Your preferences" in refused(await night.tap(night.sara, "Preferences", more))


async def test_more_offers_each_person_what_they_can_use_there(night):
    async def offered(person, page):
        return set(buttons(await night.tap(person, "More", await page)))

    sara, admin = night.sara, night.admin
    assert await offered(sara, sara.user.slash("help")) == OWN_PAGES
    assert await offered(sara, night.run(sara, "help")) == OWN_PAGES | SERVER_PAGES
    assert await offered(admin, night.run(admin, "help")) >= {"House rules", *SERVER_PAGES}


@pytest.mark.parametrize("where", ["a server", "a DM"])
async def test_every_control_within_four_taps_answers_and_shows_others_nothing_private(
    night, where, quick_expert, advice
):
    person = night.admin

    async def use(control, shown):
        if isinstance(control, discord.Button):
            return await night.tap_id(person, control.custom_id, shown)
        picked = control.options[-1].value if control.options else night.ali
        picked = night.channel if control.type is discord.ComponentType.channel_select else picked
        return await night.pick(person, f"^{control.placeholder}$", picked, shown=shown)

    def start():
        return night.run(person, "help") if where == "a server" else person.user.slash("help")

    def as_it_is(shown):
        """So that it can be put back, after one of its controls has replaced it."""
        message = message_of(shown)
        stored = night.env.backend.get_message(message.channel.id, message.id)
        return shown, controls(shown), partial(setattr, stored, "components", stored.components)

    pages, used = deque([(*as_it_is(await start()), 1)]), set()
    while pages:
        page, offered, put_back, taps = pages.popleft()
        for control in offered:
            # One move makes the others on its panel out of date.
            if control.disabled or control.custom_id in used or control.custom_id[:5] == "move:":
                continue
            used.add(control.custom_id)
            put_back()
            answer = await use(control, page)
            said = text(answer)
            assert said
            assert not any(fault in said for fault in ("out of date", "went wrong")), control
            if taps < 4 and message_of(answer).flags.ephemeral:
                pages.append((*as_it_is(answer), taps + 1))

    verbs = {custom_id.removeprefix("beneath:").partition(":")[0] for custom_id in used}
    assert verbs >= {"first_match", "daily", "lesson", "notify", "prefer", "commands", "my_tables"}
    assert ("house_rule" in verbs) == (where == "a server")
    assert night.dms(person) == []
    assert bool(night.public) == (where == "a server")
    for message in night.public:
        assert any(mark in text(message) for mark in ("Who's in?", "tournament", "Shared by"))
