"""A newcomer with no token plays in the browser."""

import re
from itertools import pairwise
from pathlib import Path

import discord
import pytest
from discord import AppCommandOptionType as Kind
from playwright.sync_api import expect

from bot.cli.demo.messages import Markdown
from bot.cli.demo.typed import CommandLine, Mistyped
from bot.cli.demo.world import Simulator, World
from bot.screens.kit.names import computer_name
from tests.browser import (
    CHANNEL,
    DM,
    PHONE,
    THREAD,
    buttons,
    demo,
    go_to,
    messages,
    page_at,
    pick,
    send,
    set_language,
    set_theme,
    tap,
    view_as,
)
from tests.night import CARD

# Notes any picture that is put on the page before it can be drawn.
WATCH_PICTURES = """() => {
    window.unready = [];
    new MutationObserver(() => unready.push(
        ...[...document.images].filter((image) => !image.naturalWidth).map((image) => image.src)
    )).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""
AT_THE_END = "chat.scrollHeight - chat.clientHeight - chat.scrollTop < 2"


def test_an_evening_on_a_phone():
    """One test, so that the demo and Chromium start once however the suite is shared out."""
    expect.set_options(timeout=20_000)
    with demo("--pace", "0.02") as address, page_at(address) as page:
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        page.evaluate(WATCH_PICTURES)

        it_is_served_only_under_its_secret(page, address)
        it_is_framed_like_the_phone_app_in_either_theme(page)
        its_first_screen_leads_to_the_table_in_a_browser(page)
        it_opens_with_the_bots_welcome(page)
        the_edited_mark_is_clear_of_the_time(page)
        a_member_is_picked_from_a_menu(page)
        a_menu_keeps_no_pick_that_the_bot_did_not_take(page)
        moves_are_tapped_or_typed_and_never_posted_as_chat(page)
        answers_come_into_view_unless_the_reader_has_scrolled_up(page)
        a_dm_names_the_channel_and_leads_to_it(page)
        each_person_has_their_own_messages_and_language(page)

        assert page.evaluate("unready") == []
        assert faults == []


def it_is_served_only_under_its_secret(page, address):
    root = re.match(r"http://127\.0\.0\.1:\d+/", address)[0]
    for path in ("", "guess/", "guess/socket", "main.js"):
        assert page.request.get(root + path).status == 404


def it_is_framed_like_the_phone_app_in_either_theme(page):
    assert page.locator("#chat").bounding_box()["height"] >= PHONE["height"] - 110
    expect(page.locator("body")).to_have_css("background-color", "rgb(49, 51, 56)")
    set_theme(page, "light")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def its_first_screen_leads_to_the_table_in_a_browser(page):
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Satamataks").click()
    expect(opened.value.locator("[data-card]").first).to_be_visible()
    opened.value.close()


def a_panel_leads_there_too(page):
    tap(page, "Open in browser")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open the table").click()
    expect(opened.value.locator("[data-card]")).to_have_count(13)
    opened.value.close()


def it_opens_with_the_bots_welcome(page):
    expect(messages(page)).to_have_count(1)
    expect(messages(page, "Welcome").get_by_role("img", name="The four sevens")).to_be_visible()
    view_as(page, "Ali")
    tap(page, "Play solo")
    tap(page, "Satti")
    expect(messages(page, "Your hand")).to_be_visible()
    a_panel_leads_there_too(page)

    view_as(page, "Guest")
    tap(page, "Play with friends")
    tap(page, "New Satti table")
    for seat in 2, 3:
        tap(page, "Add computer")
        expect(messages(page, "Who's in?")).to_contain_text(computer_name(seat - 1))


def a_member_is_picked_from_a_menu(page):
    tap(page, "Settings")
    pick(page, "Friend", menu="Invite someone")
    expect(messages(page, "invited you to play")).to_contain_text("@Friend")


def the_edited_mark_is_clear_of_the_time(page):
    header = messages(page, "(edited)").first.locator("header > *")
    boxes = [part.bounding_box() for part in header.all()]
    assert len(boxes) == 4
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(boxes))


def a_menu_keeps_no_pick_that_the_bot_did_not_take(page):
    view_as(page, "Friend")
    tap(page, "Join")
    expect(messages(page, "You have a seat")).to_be_visible()
    view_as(page, "Guest")
    send(page, "/satti host @Friend")
    expect(messages(page, "Who's in?")).to_contain_text("Friend · host")
    menu, sheet = page.locator("#chat").get_by_role("combobox").first, page.locator("#sheet")
    before, answers = menu.inner_text(), page.locator(".private").count()
    menu.click()
    sheet.get_by_role("option").last.click()
    expect(page.locator(".private")).to_have_count(answers + 1)  # Only the host may choose.

    assert menu.inner_text() == before
    menu.click()
    expect(sheet.get_by_role("option").last).to_have_attribute("aria-selected", "false")
    page.keyboard.press("Escape")
    view_as(page, "Friend")
    send(page, "/satti leave")
    expect(messages(page, "used /satti leave")).to_be_visible()
    view_as(page, "Guest")


def moves_are_tapped_or_typed_and_never_posted_as_chat(page):
    tap(page, "Start")
    tapped = next_card(page)
    expect(buttons(page, tapped).locator(".emoji")).to_be_visible()
    picture = page.locator(".picture").last.get_attribute("src")
    tap(page, tapped)
    expect(buttons(page, tapped)).to_have_count(0)
    expect(page.locator(".picture").last).not_to_have_attribute("src", picture)

    typed = next_card(page)
    page.locator("#line").press_sequentially("/play ")
    expect(page.get_by_role("option", name=typed)).to_be_visible()
    page.locator("#line").press_sequentially(typed.translate(str.maketrans("♠♥♣♦", "SHCD")) + "\n")
    expect(messages(page, "used /play")).to_be_visible()
    expect(buttons(page, typed)).to_have_count(0)

    send(page, " /paly 6H")
    expect(page.get_by_role("alert")).to_contain_text("/paly is not a command")
    expect(page.locator("article .avatar[data-name=Guest]")).to_have_count(0)


def next_card(page):
    """Passes until a card can be played, and returns its label."""
    panel = messages(page, "Your turn").last
    move = buttons(panel, re.compile(f"^ ?({CARD}|Pass)$")).first
    while (label := move.inner_text()) == "Pass":
        # Not a click, which would wait for ever if the bot passed first.
        panel.get_by_role("button", name="Pass").evaluate_all("all => all[0]?.click()")
        page.wait_for_timeout(200)
    return label


def answers_come_into_view_unless_the_reader_has_scrolled_up(page):
    friend = page.context.browser.new_page()
    friend.goto(page.url.replace("Guest", "Friend"))
    friend.wait_for_selector("body[data-viewer=Friend]")
    send(friend, "<b>good luck</b>")
    expect(messages(page, "<b>good luck</b>")).to_be_in_viewport(ratio=0.9)

    page.evaluate("chat.scrollTop = 0")
    send(friend, "your go")
    expect(messages(page, "your go")).to_be_attached()
    assert page.evaluate("chat.scrollTop") == 0

    tap(page, "My hand")
    expect(messages(page, "Your hand").last.locator(".note")).to_be_in_viewport()

    page.evaluate("chat.scrollTop = 0")
    send(page, "/help")
    expect(messages(page, "used /help")).to_be_attached()
    assert page.evaluate(AT_THE_END)
    friend.close()


def a_dm_names_the_channel_and_leads_to_it(page):
    channel = page.locator("#places button", has_text=CHANNEL).get_attribute("data-place")
    go_to(page, DM)
    send(page, f"back to <#{channel}>")
    link = messages(page, "back to").get_by_role("link", name=CHANNEL)
    expect(link).to_be_visible()
    expect(page.locator("#chat")).not_to_contain_text(channel)
    link.click()
    expect(page.locator("#where")).to_have_text(CHANNEL)


def each_person_has_their_own_messages_and_language(page):
    view_as(page, "Sara")
    expect(messages(page, "your go")).to_be_attached()
    expect(page.locator(".private")).to_have_count(0)
    send(page, "/houserules show")
    expect(page.get_by_role("alert")).to_contain_text("not a command that you can use here")
    go_to(page, DM)
    expect(messages(page)).to_have_count(0)

    go_to(page, THREAD)
    set_language(page, "hi")
    send(page, "/help")
    expect(messages(page, "used /help").locator(".text").filter(has_text="सत्ती")).to_be_visible()


def option(name, kind, *choices, **more):
    listed = [{"name": choice, "value": choice} for choice in choices]
    return {"name": name, "type": kind, "description": "…", "choices": listed, **more}


COMMANDS = {
    "play": [option("card", 3, required=True, autocomplete=True)],
    "pass": [],
    "draw": [option("source", 3, "stock", "discard", required=True), option("card", 3)],
    "layoff": [option("card", 3, required=True), option("meld", 4), option("end", 3, "low")],
    "satti new": [option("computers", 4), option("deals", 4), option("practice", 5)],
    "satti kick": [option("player", 6, required=True)],
    "houserules server": [option("ping_role", 8)],
}
LINE = CommandLine(
    {name: {"description": "…", "options": options} for name, options in COMMANDS.items()},
    {Kind.user: {"Sara": "her"}, Kind.role: {"Cards": "them"}},
    "en",
)


@pytest.mark.parametrize(
    ("line", "command", "options"),
    [
        ("/play 6H", "play", {"card": "6H"}),
        ("/Play  Card: 6H ", "play", {"card": "6H"}),
        ("/play 6 of hearts", "play", {"card": "6 of hearts"}),
        ("/pass", "pass", {}),
        ("/draw Stock", "draw", {"source": "stock"}),
        ("/draw discard 8 of hearts", "draw", {"source": "discard", "card": "8 of hearts"}),
        ("/layoff 2S AS 1 low", "layoff", {"card": "2S AS", "meld": 1, "end": "low"}),
        ("/layoff 7S meld:2", "layoff", {"card": "7S", "meld": 2}),
        ("/satti new", "satti new", {}),
        ("/satti new deals:1 computers:0", "satti new", {"computers": 0, "deals": 1}),
        ("/satti new 2 practice:false", "satti new", {"computers": 2, "practice": False}),
        ("/satti kick @sara", "satti kick", {"player": "her"}),
        ("/houserules server @cards", "houserules server", {"ping_role": "them"}),
    ],
)
def test_a_command_is_read_as_people_type_it(line, command, options):
    assert LINE.read(line) == (command, options)


def lines_in_the_manual():
    """Each code span, and each line of a code block, that begins with a slash and a word."""
    root = Path(__file__).parents[2]
    for page in root / "README.md", *root.glob("docs/*.md"):
        for number, part in enumerate(page.read_text("utf-8").split("```")):
            code = part.splitlines() if number % 2 else re.findall("`([^`]+)`", part)
            lines = (" ".join(re.split(r"\s{2,}#", each)[0].split()) for each in code)
            yield from (line for line in lines if re.match(r"/[a-z]+ ", line))


def gives_values(line, commands):
    """It is not just a name, nor a form of usage in which options stand for their values."""
    if "[" in line or line == "/houserules rung":  # the game that a reader might add
        return False
    name = next((name for name in commands if f"{line} ".startswith(f"/{name} ")), "")
    options = {each["name"] for each in commands.get(name, {}).get("options", ())}
    return not {word.removesuffix(":") for word in line[len(name) + 1 :].split()} <= options


async def test_every_line_that_the_manual_has_people_type_is_read(env):
    world = World(env, "en")
    await env.settle()
    guest = world.people["Guest"]
    commands = world.commands(guest, world.places(guest)[0])
    reader = CommandLine(commands, {Kind.user: world.people, Kind.role: world.roles}, "en")

    read = {
        line: reader.read(line) for line in lines_in_the_manual() if gives_values(line, commands)
    }

    assert read["/draw stock"] == ("draw", {"source": "stock"})
    assert len(read) > 12


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/", "not a command"),
        ("/play6H", "not a command"),
        ("/satti", "one of: new, kick"),
        ("/play", "needs card"),
        ("/pass now", "cannot use “now”"),
        ("/draw source:pile", "stock, discard"),
        ("/satti new computers:two", "needs computers"),
    ],
)
def test_a_mistyped_command_is_explained(line, advice):
    with pytest.raises(Mistyped, match=advice):
        LINE.read(line)


@pytest.mark.parametrize(
    ("line", "completions"),
    [
        ("/p", ["/pass ", "/play "]),
        ("/kick", ["/satti kick "]),
        ("/play 6", ["/play 6H "]),
        ("/draw st", ["/draw stock "]),
        ("/satti new deals:1 ", ["/satti new deals:1 computers:", "/satti new deals:1 practice:"]),
        ("/satti new practice:t", ["/satti new practice:True "]),
    ],
)
async def test_suggestions_complete_the_line(line, completions):
    async def autocomplete(command, option, typed):
        return [{"name": f"{typed}♥", "value": f"{typed}H"}]

    assert [each.line for each in await LINE.suggest(line, autocomplete)] == completions


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**a *b*** `*c*`", "<strong>a <em>b</em></strong> <code>*c*</code>"),
        (r"\*\<@1\> <script> text_only_x", "*&lt;@1&gt; &lt;script&gt; text_only_x"),
        ("> a\n-# b", "<blockquote>a</blockquote><small>b</small>"),
        ("<@1>", '<span class="mention">@&lt;Sara&gt;</span>'),
        ("<@&4>", '<span class="mention">@Cards</span>'),
        ("<:6H:3><:7H:4>", '<img class="emoji" src="emojis/3" alt=":6H:">:7H:'),
        (
            "</satti new:5>",
            '<a class="mention" href="#" data-command="/satti new ">/satti new</a>',
        ),
        (
            "[table](https://discord.com/channels/9/2/7)",
            '<a class="link" href="#" data-place="2" data-message="7">table</a>',
        ),
        ("https://discord.com/channels/9/8", '<span class="mention">No Access</span>'),
        (
            '[a](https://x.invalid/")',
            '<span class="link" title="https://x.invalid/&quot;">a</span>',
        ),
    ],
)
def test_markdown_is_shown_as_on_discord_and_leads_nowhere_else(text, html):
    assert Markdown({1: "<Sara>", 4: "Cards"}, {2: "#card-table"}, {3}).blocks(text) == html


@pytest.mark.parametrize("text", ["_" * 2000, "*" * 2000, "> " * 1000, ">  " * 660 + "x"])
def test_markup_nested_without_end_is_still_shown(text):
    assert Markdown({}, {}, ()).blocks(text)


async def test_the_picture_of_an_uploaded_emoji_is_kept():
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
    simulator = Simulator(client)
    await simulator.start()
    pictures = {name: b"\x89PNG\r\n\x1a\n" + name.encode() for name in ("six", "seven")}
    emojis = [await client.create_application_emoji(name=n, image=p) for n, p in pictures.items()]
    await simulator.shutdown()

    assert [simulator.emoji_picture(emoji.id) for emoji in emojis] == list(pictures.values())
