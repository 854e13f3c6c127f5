"""A match's accuracy reaching its last panel, Practise, and /stats in the DM."""

import asyncio

from bot.tables.computer_pool import ComputerPool
from tests.night import buttons, message_of, moves_offered, refused, rest_of_the_deal, text
from tests.price_list import DECK


async def last_panel_of_a_solo(night, **options):
    """Sara makes every move herself, always the first on offer."""
    await night.run(night.admin, "houserules satti", deals=1)
    night.rng.decks.append(DECK)
    panel = await night.run(night.sara, "solo", computers=2, **options)
    while "Match over" not in text(panel):
        await night.tap(night.sara, moves_offered(panel)[0], panel)
    return panel


async def test_my_last_panel_gains_its_accuracy_and_practise_deals_the_mistake_back(night, graded):
    panel = await last_panel_of_a_solo(night)
    assert "Match accuracy **0%** · 1 mistake" in text(panel)
    assert "Next step" in text(panel)

    puzzle = await night.tap(night.sara, "Practise", panel)
    assert "Practise · 1 to go" in refused(puzzle)
    assert "Match over" in text(panel)
    await night.tap(night.sara, "7♣", puzzle)
    await night.tap(night.sara, "5♥", puzzle)
    assert "will come back" in text(puzzle)
    await night.tap(night.sara, "Next mistake", puzzle)
    await night.tap(night.sara, "Show answer", puzzle)
    assert "💡 **Play 5♥**" in text(puzzle)
    await night.tap(night.sara, "Next mistake", puzzle)
    assert "That was the last" in text(await night.run(night.sara, "play", card="5H"))
    assert "no mistakes to practise" in text(await night.tap(night.sara, "Practise", panel))


async def test_stats_in_the_dm_has_my_solo_record_and_trend(night, graded):
    assert "haven't finished" in text(await night.sara.user.slash("stats"))
    for _ in range(2):
        await last_panel_of_a_solo(night)
    stats = await night.sara.user.slash("stats")
    assert "Satti · Steady · won" in text(stats)
    assert "2 mistakes to practise" in text(stats)
    assert message_of(stats).attachments
    assert buttons(stats) == ["Practise", "Play solo"]


async def test_a_late_accuracy_does_not_overwrite_the_next_match(night, graded, monkeypatch):
    study = ComputerPool.study

    async def slowly(*job):
        await asyncio.sleep(30)
        return await study(*job)

    monkeypatch.setattr(ComputerPool, "study", slowly)
    panel = await last_panel_of_a_solo(night)
    assert "once it is worked out" in text(panel)
    await night.tap(night.sara, "New match", panel)
    await night.wait(120)
    assert "Your hand" in text(panel)
    assert "last match **0%**" in text(await night.run(night.sara, "stats"))


async def test_at_a_shared_table_it_reaches_each_panel_and_dm(night, graded):
    await night.start(night.sara, night.ali, night.khala, deck=DECK, deals=1)
    panel = await night.run(night.sara, "hand")
    await night.skip_match()
    for shown in panel, night.dms(night.sara)[-1]:
        assert "Match accuracy **0%**" in text(shown)
    assert "Too little was at stake" in text(night.dms(night.ali)[-1])
    assert "ccuracy" not in text(night.table)


async def test_a_dailys_result_gains_it_too(night, graded, quick_expert):
    await night.run(night.sara, "daily", game="satamataks")
    with night.env._bot_scope():
        table_id = await night.parts.stored.matches.private_of(night.sara.id, None)
        for _ in range(2):
            await night.parts.tables.change(table_id, rest_of_the_deal)
    panel = await night.run(night.sara, "daily", game="satamataks")
    while "Against the computer" not in text(panel):
        panel = await night.run(night.sara, "draw", source="stock")
        for choice in (await night.sara.autocomplete(night.channel, "discard", "card", ""))[:1]:
            panel = await night.run(night.sara, "discard", card=choice["value"])
    assert "Match accuracy" in text(panel)
