"""The slash commands that Discord has, whoever last set them."""

import copy

import pytest

from bot.cli import Problem
from bot.cli.login import talking_to_discord
from bot.client import SattiBot
from bot.config import Settings


@pytest.fixture
def start(discord, host, redirected):
    """Start the bot, as far as the gateway."""

    async def start():
        settings = Settings.model_construct(satti_database=host.database, satti_request_rate=0)
        async with SattiBot(settings) as bot:
            with talking_to_discord():
                await bot.login(discord.token)

    return start


def named(commands, name):
    return next(each for each in commands if each["name"] == name)


async def test_a_start_sends_the_commands_only_if_discord_has_others(discord, start):
    await start()
    await start()
    assert discord.syncs == 1

    discord.commands = []
    await start()
    assert named(discord.commands, "play")


async def test_the_command_that_activities_add_is_kept_and_is_no_difference(discord, start, online):
    launch = {"id": "1", "name": "launch", "description": "", "type": 4, "handler": 2}
    discord.commands = [dict(launch)]
    await start()
    await start()
    assert discord.syncs == 1
    assert launch.items() <= named(discord.commands, "launch").items()
    assert "Commands: fine." in (await online("doctor"))[1]


async def test_doctor_names_each_difference_and_changes_nothing(discord, host, start, online):
    await start()
    status, output = await online("doctor")
    assert (status, "Commands: fine." in output) == (0, True)

    commands = discord.commands
    commands.remove(named(commands, "pass"))
    commands.append({"id": "1", "name": "ping", "description": "Pong"})
    commands.append({"id": "2", "name": "table", "description": "", "type": 3})
    named(commands, "play")["options"][0]["autocomplete"] = False
    named(commands, "help")["description_localizations"] = {"hi": "मदद"}
    named(commands, "hand")["default_member_permissions"] = 0
    named(commands, "hint")["contexts"] = [0]
    named(commands, "draw")["options"][0]["choices"].pop()
    named(named(named(commands, "satti")["options"], "new")["options"], "deals")["min_value"] = -1
    named(commands, "scores")["contexts"].reverse()
    before = copy.deepcopy(commands)

    status, output = await online("doctor")

    assert status == 2
    assert "Missing: /pass." in output
    assert "Changed: /draw, /hand, /help, /hint, /play, /satti." in output
    assert "Extra: /ping, /table." in output
    assert "Restart the bot" in output
    assert discord.commands == before


async def test_no_commands_is_a_problem_once_the_bot_has_run(discord, start, online):
    status, output = await online("doctor")
    assert (status, "first start" in output) == (0, True)
    await start()
    discord.commands = []
    status, output = await online("doctor")
    assert (status, "Missing: /" in output) == (2, True)


async def test_a_refused_sync_gives_discords_reason(discord, start):
    discord.faults.refuse(30032, "PUT *")
    with pytest.raises(Problem, match=r"slash commands.*30032.*Maximum number of application"):
        await start()


async def test_so_does_the_daily_cap_which_comes_as_a_429(discord, start):
    discord.faults.throttle(3600, "PUT *", code=30034)
    with pytest.raises(Problem, match=r"slash commands.*daily application command creates"):
        await start()


async def test_an_invalid_command_is_named(discord, start):
    fault = {"code": "BASE_TYPE_BAD_LENGTH", "message": "Must be between 1 and 100 in length."}
    discord.faults.refuse(50035, "PUT *", errors={"0": {"description": {"_errors": [fault]}}})
    with pytest.raises(Problem, match=r"In (command|group) '\w+'.*\s+description: Must be between"):
        await start()


async def test_any_other_refusal_at_the_start_gives_its_reason(discord, start):
    discord.faults.refuse(50001, "GET /oauth2/*")
    with pytest.raises(Problem, match="Missing Access"):
        await start()


def reach_of(commands):
    return {each["name"]: (each["integration_types"], each["contexts"]) for each in commands}


async def test_a_persons_own_install_has_all_commands_but_those_of_a_server(discord, start, online):
    await start()
    reach = reach_of(discord.commands)
    for name in "solo", "daily", "learn", "help", "play", "stats":
        assert reach[name] == ([0, 1], [0, 1, 2])
    for name in "satti", "tournament", "menu", "leaderboard", "houserules":
        assert reach[name] == ([0], [0])
    link = f"client_id={discord.bot_user['id']}&scope=applications.commands&integration_type=1"
    assert link in (await online("doctor"))[1]


async def test_an_application_without_user_installs_is_sent_none(discord, start, online):
    discord.installs = (0,)
    await start()
    await start()
    assert (discord.syncs, discord.breaches) == (1, [])
    assert all(
        reach in (([0], [0]), ([0], [0, 1])) for reach in reach_of(discord.commands).values()
    )
    status, output = await online("doctor")
    assert (status, "turn on User Install" in output) == (0, True)
    assert "integration_type" not in output
