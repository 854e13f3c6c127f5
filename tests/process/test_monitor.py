"""SATTI_HTTP: what a host's monitoring is told."""

import asyncio
import json
import os
import re
import socket
import sys
from pathlib import Path

import aiohttp
import pytest
from aiohttp.test_utils import unused_port
from prometheus_client.parser import text_string_to_metric_families

from tests.process.host import eventually
from tests.process.witness import CARD, Witnesses

DOCKERFILE = Path(__file__).parents[2] / "Dockerfile"


@pytest.fixture
async def address(host):
    address = f"127.0.0.1:{unused_port()}"
    async with host.satti("run", SATTI_HTTP=address) as bot:
        yield address
    assert "Traceback" not in bot.output


async def get(address, path):
    async with aiohttp.request("GET", f"http://{address}{path}") as response:
        return response.status, await response.text()


async def figures(address):
    _status, page = await get(address, "/metrics")
    return {
        (each.name, *each.labels.values()) if each.labels else each.name: each.value
        for family in text_string_to_metric_families(page)
        for each in family.samples
    }


async def dockers_check(address):
    command = re.search(r"HEALTHCHECK .*? CMD (\[.*?\])$", DOCKERFILE.read_text(), re.S | re.M)[1]
    _python, *arguments = json.loads(command.replace("\\\n", ""))
    check = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, env=os.environ | {"SATTI_HTTP": address}
    )
    return await check.wait()


async def test_health_follows_the_gateway(discord, address):
    async def says(status, text):
        assert await get(address, "/healthz") == (status, text)

    await eventually(lambda: says(200, "ok\n"))
    assert await dockers_check(address) == 0
    with discord.gateway.outage():
        await eventually(lambda: says(503, "the clocks of shard 0 are stopped\n"))
        assert await dockers_check(address) == 1
    await eventually(lambda: says(200, "ok\n"))


async def test_metrics_count_what_happened_and_name_nobody(discord, host, address):
    party = await Witnesses.sit_down(host, "satti")
    await party.check()
    discord.faults.throttle(0.3, f"PATCH /webhooks/*/{next(iter(discord.interactions))}/*", times=1)
    await party.play(1)
    await party.check()

    async def all_is_counted():
        now = await figures(address)
        assert now["satti_answer_seconds_count"] == len(discord.interactions)
        assert now["satti_table_lag_seconds_count"] > now["satti_table_lag_seconds_bucket", "0.25"]
        return now

    now = await eventually(all_is_counted)
    assert now["satti_rate_limited_total"] == now["satti_requests_total", "false", "429"] == 1
    assert now["satti_requests_total", "true", "200"] > len(party.people)
    assert (now["satti_open_tables"], now["satti_overdue_deadlines"]) == (1, 0)
    assert now["satti_expert_fallbacks_total"] == 0
    _status, page = await get(address, "/metrics")
    named = [str(each) for person in party.people for each in (person.name, person.id)]
    assert not re.search("|".join([CARD, str(party.channel.id), "token", *named]), page)

    await host.execute("UPDATE deadlines SET due_at = due_at - 600")
    assert (await figures(address))["satti_overdue_deadlines"] == 1


async def test_a_port_that_is_taken_is_reported_and_stops_the_start(host):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, said = await host.command("run", SATTI_HTTP=f"127.0.0.1:{taken.getsockname()[1]}")
    assert status == 2
    assert "SATTI_HTTP: cannot listen" in said
    assert "Traceback" not in said
