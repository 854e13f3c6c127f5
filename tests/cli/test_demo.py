"""A newcomer with no token plays in the browser."""

import re

from playwright.sync_api import expect

from tests.browser import PHONE, demo, page_at
from tests.night import CARD


def test_a_newcomer_starts_the_match_and_plays_by_taps_on_a_phone():
    with demo("--pace", "0.05") as (table, _dms), page_at(table, PHONE) as page:
        chat = page.locator("#channel-message-list")
        chat.get_by_role("button", name="Start").click()
        moves = chat.locator("button:enabled").filter(has_text=re.compile(f"{CARD}|Pass"))
        while (label := moves.first.inner_text()) == "Pass":
            moves.first.click()
            page.wait_for_timeout(1000)
        moves.first.click()

        expect(chat).to_contain_text("Guest · 12 cards", timeout=20_000)
        expect(moves.filter(has_text=label)).to_have_count(0, timeout=20_000)
        expect(chat.get_by_role("img", name=re.compile("The four lanes"))).to_have_count(2)
