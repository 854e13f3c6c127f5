"""Cards as emojis and commands as mentions: where they are used, and where text serves."""

import re
from types import SimpleNamespace

import discord
import pytest

from bot.games.cards import PACK
from bot.screens.art.emojis import WRITTEN
from bot.screens.screen import Call, Private, Public
from bot.screens.text import literal, paragraphs, spaced
from cogs.delivery.transport.renderer import MessageRenderer
from tests.night import CARD, controls, hand_in, message_of
from tests.plain import plain

ID = 10**18
EMOJI = r"<:(\w+):\d+>"


@pytest.fixture
def renderer():
    renderer = MessageRenderer()
    renderer.formatter.use_emojis(dict.fromkeys(WRITTEN, ID))
    renderer.formatter.use_commands(dict.fromkeys(["pass", "play", "houserules show"], ID))
    return renderer


async def as_sent(message):
    async def through(content="", embeds=(), **_rest):
        return SimpleNamespace(content=content, embeds=embeds)

    return await message.send(through)


async def body(renderer, screen, **how):
    sent = await as_sent(await renderer.render(screen, **how))
    return sent.embeds[0].description if sent.embeds else sent.content


async def test_a_hand_is_in_emojis_with_what_fits_marked(night):
    await night.start(night.sara, night.ali)
    panel = await night.run(night.on_turn, "hand")
    shown = message_of(panel).embeds[0].description
    assert len(hand_in(panel)) == 26
    assert not re.search(CARD, shown)
    assert "7H" in re.findall(rf"\[\s{EMOJI}\s\]", shown)
    assert card_buttons(panel) == [("7♥", "7H", discord.ButtonStyle.primary)]
    assert "7♥" in message_of(panel).attachments[0].description
    uploaded = {f"<:{e.name}:{e.id}>" for e in night.env.backend.application_emojis.values()}
    assert {found[0] for found in re.finditer(EMOJI, shown)} <= uploaded


def card_buttons(shown):
    cards = (each for each in controls(shown) if re.fullmatch(CARD, each.label))
    return [(each.label, each.emoji and each.emoji.name, each.style) for each in cards]


async def test_a_cards_button_is_blue_with_or_without_its_emoji(night):
    await night.run(night.sara, "preferences", text_only=True)
    plain_text, usual = [await night.run(person, "learn") for person in (night.sara, night.ali)]
    night.env.backend.application_emojis.clear()
    night.env.inject_error("POST", "/applications/*/emojis", status=403, code=50001, times=None)
    await night.restart()
    too_soon = await night.run(night.ali, "learn")

    blue = discord.ButtonStyle.primary
    cards = {"6♣": "6C", "10♣": "10C", "7♦": "7D"}
    assert card_buttons(usual) == [(card, emoji, blue) for card, emoji in cards.items()]
    for shown in plain_text, too_soon:
        assert card_buttons(shown) == [(card, None, blue) for card in cards]


async def test_text_only_gets_no_emojis_but_a_table_without_embeds_does(night):
    night.deny_bot(embed_links=True)
    await night.run(night.sara, "preferences", text_only=True)
    panel = await night.start(night.sara, night.ali)
    for private in message_of(panel), night.dms(night.sara)[-1]:
        assert re.search(CARD, private.content)
        assert not re.search(EMOJI, private.content)
    assert re.search(EMOJI, night.table.content)


async def test_commands_are_mentions_whether_or_not_this_start_synced_them(night):
    for _start in range(2):
        refusal = message_of(await night.run(night.sara, "table")).content
        ids = {each.name: each.id for each in await night.env.bot.tree.fetch_commands()}
        assert f"</satti new:{ids['satti']}>" in refusal
        assert f"</help:{ids['help']}>" in refusal
        await night.restart()


@pytest.mark.parametrize(
    ("written", "dressed"),
    [
        ("Play 10♠, A♦ or a ♣.", "Play <:10S:1>, <:AD:1> or a <:clubs:1>."),
        ("**6♥ to 8♥**", "**<:6H:1> to <:8H:1>**"),
        ("`1` 6♥ `10♠`", "`1` <:6H:1> `10♠`"),
        ("```\n6♥ `/pass`\n``` 6♥", "```\n6♥ `/pass`\n``` <:6H:1>"),
        ("`/houserules show` `/pass`", "</houserules show:1> </pass:1>"),
        ("`/play 6♥`", "</play:1> `6♥`"),
        ("`/houserules` `/passing` `/`", "`/houserules` `/passing` `/`"),
        ("6♥ 7♥", "6♥ 7♥"),  # would be jumbo
    ],
)
async def test_what_is_dressed(renderer, written, dressed):
    assert await body(renderer, Private(written)) == dressed.replace(":1>", f":{ID}>")


@pytest.mark.parametrize("name", ["6♥", "♠", "`/pass`", "**6♥**", "\\♠", "`", "\\", "10"])
async def test_a_name_stays_text_and_disturbs_nothing_after_it(renderer, name):
    line = f"**{literal(name)}** {literal(name)} played "
    dressed = await body(renderer, Public(f"{line}7♥ `/pass`"))
    assert dressed == f"{line}<:7H:{ID}> </pass:{ID}>"


@pytest.mark.parametrize("embeds", [True, False])
async def test_a_title_and_a_footer_stay_plain(renderer, embeds):
    screen = Public("on 7♥", "6♥", "8♥", call=Call("`/pass`", ()))
    sent = await as_sent(await renderer.render(screen, embeds=embeds))
    everything = sent.content + "".join(str(embed.to_dict()) for embed in sent.embeds)
    assert re.findall(r"<[:/](\w+)", everything) == ["pass", "7H"]


@pytest.mark.parametrize(
    ("title", "footer", "most"), [("", "", 2000), ("t", "", 4096), ("t" * 256, "f" * 2048, 3696)]
)
async def test_dressing_never_costs_a_line(renderer, title, footer, most):
    hand, pack = f"Yours: {spaced(PACK[:13])}", spaced(PACK)
    dressed_counts = set()
    for spare in range(0, 1700, 17):
        written = paragraphs(pack, hand, "x").ljust(most - spare, "x")
        shown = await body(renderer, Public(written, title, footer))
        assert len(shown) <= most
        assert plain(shown) == written
        dressed_counts.add(len(re.findall(EMOJI, shown)))
    assert dressed_counts == {0, 13, 65}


@pytest.mark.parametrize("title", ["", "title"])
@pytest.mark.parametrize("lines", [1, 1000])
async def test_a_message_knows_its_own_copy_from_an_older_one(renderer, title, lines):
    message = await renderer.render(Public("played 6♥\n" * lines, title))
    older = await renderer.render(Public("played 7♥\n" * lines, title))
    assert message.is_shown_by(await as_sent(message))
    assert not message.is_shown_by(await as_sent(older))


async def test_text_serves_until_a_partly_uploaded_set_is_whole(night, caplog):
    emojis = night.env.backend.application_emojis
    for emoji in list(emojis)[:3]:
        del emojis[emoji]
    night.env.inject_error("POST", "/applications/*/emojis", status=403, code=50001, times=2)
    await night.restart()
    panel = await night.start(night.sara, night.ali)
    assert "**7♥**" in message_of(panel).embeds[0].description
    assert "Cards are text for now (50001)" in caplog.text

    await night.wait(60)
    assert len(emojis) == len(WRITTEN) - 3
    await night.wait(120)
    assert sorted(emoji.name for emoji in emojis.values()) == sorted(WRITTEN)
    assert re.search(EMOJI, message_of(await night.run(night.sara, "hand")).embeds[0].description)

    await night.restart()
    uploads = [r for r in night.requests() if r.method == "POST" and r.path.endswith("/emojis")]
    assert len(uploads) == 2 + 3
