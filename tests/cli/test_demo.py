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
        for _ in range(20):
            moves.first.click()
            page.wait_for_timeout(700)
            if "Guest · 13 cards" not in chat.inner_text():
                break

        expect(chat).to_contain_text(re.compile("Guest · 1[012] cards"), timeout=20_000)
        expect(chat.get_by_role("img", name="The four lanes.").last).to_be_visible(timeout=20_000)
