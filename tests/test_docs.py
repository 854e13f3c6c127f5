"""The references in the docs say what the code does."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from bot import __version__
from bot.cli import COMMANDS
from bot.config import Settings
from bot.games.options import options_of
from bot.games.registry import GAMES
from bot.tables.options import Preferences, TableRules
from cogs.support.channels import PERMISSIONS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / name).read_text("utf-8")


def section(page, heading):
    return read(page).split(f"## {heading}\n")[1].split("\n##")[0]


def rows(text):
    """The cells of each table row that begins with code."""
    return [line[2:-2].split(" | ") for line in text.splitlines() if line.startswith("| `")]


def usage(command):
    # The options of these have tables of their own.
    if command.name in (*GAMES, "preferences") or command.qualified_name == "houserules table":
        return f"/{command.qualified_name}"
    options = (each.name if each.required else f"[{each.name}]" for each in command.parameters)
    return " ".join((f"/{command.qualified_name}", *options))


def values(option):
    if option.span:
        return f"{option.default}; {option.span[0]} to {option.span[-1]}"
    others = [each for each in option.choices or (False, True) if each != option.default]
    shown = (each if option.choices else str(each).lower() for each in (option.default, *others))
    return ", ".join(f"`{each}`" for each in shown)


async def test_every_slash_command_is_listed_with_its_options(env):
    tables = section("docs/playing.md", "Commands") + section("docs/admin.md", "Commands")
    listed = [row[0] for row in rows(tables)]
    commands = (c for c in env.bot.tree.walk_commands() if isinstance(c, app_commands.Command))
    assert set(re.findall("`(.+?)`", " ".join(listed))) == set(map(usage, commands))


def test_every_terminal_command_is_listed():
    listed = rows(section("docs/terminal.md", "Commands"))
    assert {re.match(r"`satti (\w+)", row[0])[1] for row in listed} == set(COMMANDS)


@pytest.mark.parametrize(
    ("page", "heading", "model"),
    [
        *(("admin", name.title(), game.rules) for name, game in GAMES.items()),
        ("admin", "Table", TableRules),
        ("playing", "Preferences", Preferences),
    ],
)
def test_every_option_is_listed_with_its_values_and_its_default_first(page, heading, model):
    listed = [row[:2] for row in rows(section(f"docs/{page}.md", heading))]
    assert listed == [[f"`{option.name}`", values(option)] for option in options_of(model)]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_preset_is_listed(game):
    presets = section("docs/admin.md", game.name.title()).split("The presets are")[1]
    assert re.findall(r"`([\w-]+)` \(", presets) == list(game.presets)


def test_every_setting_is_listed_with_its_default():
    listed = {
        name: row
        for row in rows(section("docs/hosting.md", "Settings"))
        for name in re.findall(r"`([A-Z_]+)`", row[0])
    }
    names = {name.upper(): field.default for name, field in Settings.model_fields.items()}
    assert listed.keys() == names.keys()
    for name, default in names.items():
        assert name in read("config.example.env")
        if type(default) in (int, float):
            assert f"{name}={default}\n" in read("config.example.env")
            assert listed[name][1].strip("`") == str(default)


def test_the_invite_link_asks_for_the_permissions_that_the_bot_needs():
    assert f"permissions={PERMISSIONS.value}" in read("docs/hosting.md")


def test_the_changelog_begins_with_this_release():
    assert re.search("^## (.+)", read("CHANGELOG.md"), re.MULTILINE)[1] == __version__


def test_the_image_and_a_procfile_host_run_the_same_python():
    assert f"FROM python:{read('.python-version').strip()}-slim\n" in read("Dockerfile")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
