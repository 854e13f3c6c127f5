"""What the page loads, and how soon a link shows a hand, in Chromium with an empty cache.

Chromium itself slows the line. It delays each request, but not the opening of a connection, and
the bot is reached directly, by HTTP/1.1 with no TLS.
"""

import shutil
import time
from statistics import median

from playwright.async_api import async_playwright

from benchmarks.load.pages import LONG_MATCHES, web
from benchmarks.load.rig import new_party, settle, unlimited_bot
from benchmarks.report import figure, heading
from benchmarks.seeding import SEATS
from tests.standin.page import ask_for_link

VISITS = 5
MEGABITS = 1.6
LATENCY_MS = 150
MOST_KB = 80
MOST_SECONDS = 2
PHONE = {"width": 360, "height": 640}


async def measure():
    heading(f"A first visit, at {MEGABITS} Mbit/s and {LATENCY_MS} ms ({VISITS} for each game)")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    loads = []
    async with unlimited_bot(**web()) as (discord, _bot), async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        for game, options in LONG_MATCHES.items():
            party = await new_party(discord, game, SEATS, {}, **options)
            person, times = party.people[0], []
            for _ in range(VISITS):
                await settle(discord, quiet=1)
                link = await ask_for_link(person, party.panels[person])
                seconds, sizes = await _visit(browser, link)
                times.append(seconds)
                loads.append(sizes)
            name, note = f"from the link to a hand of {game}, p50", f"slowest {max(times):.2f} s"
            figure(name, median(times), "s", at_most=MOST_SECONDS, digits=2, note=note)
    sizes = max(loads, key=sum)
    note = f"{len(sizes)} responses, without their headers"
    figure(
        "all that it loads, gzipped", sum(sizes) / 1000, "kB", at_most=MOST_KB, digits=1, note=note
    )


async def _visit(browser, link):
    """Returns the seconds until a card shows, and the bytes of each response's body as sent."""
    async with await browser.new_context(viewport=PHONE) as context:
        page, requests = await context.new_page(), []
        page.on("requestfinished", lambda request: requests.append(request))
        devtools, rate = await context.new_cdp_session(page), MEGABITS * 1_000_000 / 8
        await devtools.send("Network.enable")
        await devtools.send(
            "Network.emulateNetworkConditions",
            {
                "offline": False,
                "latency": LATENCY_MS,
                "downloadThroughput": rate,
                "uploadThroughput": rate,
            },
        )
        began = time.monotonic()
        await page.goto(link, wait_until="commit")
        # At every frame, where a locator would look at longer and longer intervals.
        await page.wait_for_function(
            "() => document.querySelector('#hand [data-card]')"
            "?.checkVisibility({opacityProperty: true, visibilityProperty: true})"
        )
        seconds = time.monotonic() - began
        await page.wait_for_load_state("networkidle")
        return seconds, [(await each.sizes())["responseBodySize"] for each in requests]
