"""A quoted ~, or one in --option=~/file, reaches the command as it was typed."""

import asyncio

import pytest

from bot.storage import schema


@pytest.fixture(autouse=True)
def home(tmp_path, tmp_path_factory, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    return tmp_path


@pytest.mark.parametrize("command", ["replay", "hint"])
def test_a_record_is_read_from_home(satti, record, command):
    # With no choice of move, the expert has nothing to think about.
    assert satti(command, f"~/{record(moves='').name}")[0] == 0


def test_records_are_written_to_home(satti, home):
    satti("arena", *["random"] * 3, "--deals", 1, "--jobs", 1, "--records=~/games.jsonl")
    assert (home / "games.jsonl").read_text()


def test_a_database_is_backed_up_and_transferred_from_home(satti, home, monkeypatch, postgres):
    async def create():
        await (await schema.connect(str(home / "satti.db"))).close()

    asyncio.run(create())
    monkeypatch.setenv("SATTI_DATABASE", "~/satti.db")
    assert satti("backup", "~/copy.db")[0] == 0
    monkeypatch.setenv("SATTI_DATABASE", postgres.new_database())
    assert satti("transfer", "~/copy.db")[0] == 0
