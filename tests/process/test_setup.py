"""Giving the bot its token: in a terminal, through a pipe, and when `satti run` has none."""

import asyncio
import io
import os
import stat
import sys
from contextlib import asynccontextmanager, suppress

import pytest

from bot.config import load_settings
from tests.process.host import TIMEOUT, eventually
from tests.standin.process import ROOT, environment_without_settings

PROMPT = "Paste it and press Enter"
in_a_terminal = pytest.mark.posix("needs a pseudo-terminal")


class Terminal:
    def __init__(self, end, process):
        self._end, self.process, self._shown = end, process, b""

    @property
    def shown(self):
        with suppress(OSError):  # nothing more for now, or the program has ended
            while data := os.read(self._end, 4096):
                self._shown += data
        return self._shown.decode()

    async def shows(self, text):
        async def check():
            assert text in self.shown

        await eventually(check)

    async def type(self, keys):
        await self.shows(PROMPT)
        os.write(self._end, keys.encode())

    async def status(self):
        return await asyncio.wait_for(self.process.wait(), TIMEOUT)


@pytest.fixture
def terminal(discord, host):
    @asynccontextmanager
    async def running(command):
        ours, theirs = os.openpty()
        os.set_blocking(ours, False)
        # Only a controlling terminal turns Ctrl-C into a signal.
        launch = "import os; os.login_tty(0); from tests.standin.launch import main; main()"
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", launch, discord.url, "bot", command),
            env=environment_without_settings() | {"PYTHONPATH": str(ROOT)},
            cwd=host.folder,
            stdin=theirs,
            stdout=theirs,
        )
        try:
            yield Terminal(ours, process)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            os.close(theirs)
            os.close(ours)

    return running


@pytest.fixture
def piped(redirected, offline, monkeypatch):
    async def setup(data):
        data = data.encode() if isinstance(data, str) else data
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        return await offline("setup")

    return setup


@pytest.fixture
def config(host):
    return host.folder / "config.env"


@in_a_terminal
async def test_the_token_is_saved_privately_and_never_shown(discord, terminal, config):
    async with terminal("setup") as screen:
        await screen.type(f"\x1b[200~{discord.token}\x1b[201~\r")
        assert await screen.status() == 0
        assert f"client_id={discord.bot_user['id']}" in screen.shown
        assert discord.token not in screen.shown
    assert config.read_text() == f"DISCORD_TOKEN={discord.token}\n"
    assert stat.S_IMODE(config.stat().st_mode) == 0o600


@in_a_terminal
@pytest.mark.parametrize(("keys", "status"), [("\x03", 130), ("\x04", 2)], ids=["ctrl-c", "ctrl-d"])
async def test_giving_up_is_clean(host, terminal, keys, status):
    async with terminal("setup") as screen:
        await screen.type(keys)
        assert await screen.status() == status
        assert "Traceback" not in screen.shown
    assert list(host.folder.iterdir()) == []


@in_a_terminal
async def test_run_asks_for_a_missing_token_and_then_starts(discord, terminal):
    async with terminal("run") as screen:
        await screen.type(f"{discord.token}\r")
        await screen.shows("Starting satti")
        await discord.until(lambda: discord.gateway.identifies, TIMEOUT)
        screen.process.terminate()
        assert await screen.status() == 0
        assert discord.token not in screen.shown


async def test_a_bot_that_is_in_no_server_logs_the_invite_link(discord, bot):
    async def has_logged_it():
        assert f"client_id={discord.bot_user['id']}" in bot.output

    await eventually(has_logged_it)


@pytest.mark.parametrize(
    "pasted",
    [
        "{}",
        "\n  {} \r\n",
        '"{}"',
        "“Bot {}”",
        "`{}`",
        "\ufeff{}\u200b\xa0",
        "# Ours\nDISCORD_TOKEN = '{}' # new",
    ],
)
async def test_the_token_is_read_as_people_paste_it(discord, piped, pasted):
    status, output = await piped(pasted.format(discord.token))
    assert (status, load_settings().token) == (0, discord.token)
    assert discord.token not in output


async def test_the_token_can_be_piped_in_as_utf_16(discord, piped):
    assert (await piped(f"{discord.token}\r\n".encode("utf-16")))[0] == 0


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [("hunter2.a.b", "Discord rejected"), ("hunter2…", "not a token"), ("", "No token")],
)
async def test_a_bad_token_changes_nothing_and_is_not_quoted(host, piped, config, pasted, cause):
    config.write_text("DISCORD_TOKEN=old")
    status, output = await piped(pasted)
    assert (status, cause in output, "hunter2" in output) == (2, True, False)
    assert [file.read_text() for file in host.folder.iterdir()] == ["DISCORD_TOKEN=old"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
async def test_other_lines_are_kept(discord, piped, config, encoding):
    lines = "# café\r\n{}\r\n\r\nSATTI_PACE=2  # slow\r\n{}OTHER=1"
    config.write_bytes(lines.format('DISCORD_TOKEN="old', "discord_token=\r\n").encode(encoding))
    assert (await piped(discord.token))[0] == 0
    assert config.read_bytes() == lines.format(f"DISCORD_TOKEN={discord.token}", "").encode()


async def test_lines_that_are_not_unicode_are_kept_and_named(discord, piped, config):
    config.write_bytes(before := "SATTI_DATABASE=José.db".encode("cp1252"))
    status, output = await piped(discord.token)
    assert (status, "line 2, is not Unicode" in output) == (2, True)
    assert config.read_bytes() == f"DISCORD_TOKEN={discord.token}\n".encode() + before


@pytest.mark.posix("needs links, and a file's owner and mode")
async def test_a_linked_file_keeps_its_owner_and_becomes_private(discord, host, piped, config):
    (real := host.folder / "real.env").touch(0o644)
    os.chown(real, owner := os.geteuid() or 65534, -1)
    config.symlink_to(real)
    assert (await piped(discord.token))[0] == 0
    assert discord.token in real.read_text()
    assert (real.stat().st_uid, stat.S_IMODE(real.stat().st_mode)) == (owner, 0o600)


async def test_a_file_that_cannot_be_saved_is_explained(discord, piped, config):
    config.mkdir()
    status, output = await piped(discord.token)
    assert (status, "Cannot save config.env" in output) == (2, True)


async def test_another_token_in_the_environment_is_pointed_out(discord, piped, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "an.old.one")
    status, output = await piped(discord.token)
    assert (status, "outranks config.env" in output) == (2, True)


async def test_commands_that_would_go_to_a_web_address_are_pointed_out(discord, piped, offline):
    discord.interactions_endpoint = "https://old.example.org"
    for status, output in await piped(discord.token), await offline("doctor"):
        assert (status, "Interactions Endpoint URL" in output) == (2, True)
    assert load_settings().token == discord.token
